"""JSON from other programs: Foundry VTT's RollTables, Datasworn, named lists, and what `afterword table` prints."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from oracle.dice.faces import quoted
from oracle.dice.notation import MAX_NUMBER
from oracle.tables.readers.draft import CREDIT, Line, TableDraft, attempt, reference
from oracle.tables.readers.markup import from_html, from_markdown
from oracle.tables.readers.numbers import Numbers
from oracle.tables.table import MAX_CREDIT, MAX_LINES, BadTable, check_lines, check_marks, check_rows, check_sizes
from oracle.text import one_line

# Between documents a line may hold a comment.
_SPACE = re.compile(r"(?:\s++|(?://|#).*+|/\*[^*]*+\*/)*+")
_START = re.compile(r'(?:\{\s*+["}]|\[\s*+(?:\{\s*+["}]|\]\s*+$|"[^"\n]*+"\s*+[,\]]|\[\s*+\[\s*+\[))')
_INSIDE = r"((?:[^\[\]]++|(?<=[\d)])\[[\w ,]*+\])*+)"
_ENRICHED = re.compile(rf"(?:([@&])\w{{1,30}}\[{_INSIDE}\]|\[\[(?:/(\w++) )?+{_INSIDE}\]\])(?:\{{([^{{}}]*+)\}})?")
_EXPLODING = re.compile(r"(d\d++)x(?!o)")
_TRACERY = re.compile(r"#(\w++)[\w.]*+#")
_TEMPLATE = re.compile(r"\{\{\w++[:>]([^{}]++)\}\}")
_MAX_FURTHER = 10

# A table or a list, with its credit and the names of what holds it.
Held = tuple[Any, str, tuple[str, ...]]


def is_json(text: str) -> bool:
    return bool((space := _SPACE.match(text)) and _START.match(text, space.end()))


def read_json(text: str) -> list[TableDraft]:
    check_marks(text)
    documents = list(islice(_documents(text), MAX_LINES + 1))
    check_lines(len(documents))
    held = list(_tables(_latest(documents)))
    drafts: list[TableDraft] = []
    for node, credit, within in [each for each in held if isinstance(each[0], dict)] or held:
        read = _listed if isinstance(node, list) else _foundry if "results" in node else _datasworn_or_ours
        name = _words(node, "name") if isinstance(node, dict) else "".join(within[-1:])
        draft = TableDraft(name, credits=[_words(node, "credit") or credit], key=_words(node, "_id"), within=within)
        draft.fault = attempt(read, draft, node)[0].fault
        if draft.lines or draft.fault:
            drafts.append(draft)
        check_sizes([each.lines for each in drafts])
    if not drafts:
        raise BadTable("This JSON holds no table: no RollTable’s results, no oracle’s rows and no list of texts.")
    return drafts


def _documents(text: str) -> Iterator[Any]:
    """One document, or one on each line."""
    decoder, at = json.JSONDecoder(strict=False), 0
    while (space := _SPACE.match(text, at)) and (at := space.end()) < len(text):
        try:
            document, at = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            place, cause = f"Line {error.lineno}, column {error.colno}", re.sub("( starting)? at$", "", error.msg)
            raise BadTable(f"{place}: the JSON is broken or cut short ({cause}).") from None
        except RecursionError:
            raise BadTable("This JSON is nested too deeply to be a table.") from None
        except ValueError:
            raise BadTable("This JSON holds a number of thousands of digits.") from None
        yield document


def _latest(documents: list[Any]) -> list[Any]:
    """A .db pack is a log: a later line replaces or deletes the table with the same id."""
    latest = {_words(document, "_id") or at: document for at, document in enumerate(documents)}
    return [each for each in latest.values() if isinstance(each, dict | list) and "$$deleted" not in each]


def _tables(documents: list[Any]) -> Iterator[Held]:
    """In the file's order."""
    waiting: list[Held] = [(each, "", ()) for each in reversed(documents)]
    while waiting:
        node, credit, within = waiting.pop()
        if isinstance(node, dict):
            credit = _credit(node.get("_source")) or _credit(node) or credit
        rows = node if isinstance(node, list) else node.get("results", node.get("rows") if "dice" in node else None)
        if isinstance(rows, list) and rows and all(isinstance(each, str) for each in rows) == (rows is node):
            yield node, credit, within
            continue
        name = _words(node, "name")[:200]
        inner = enumerate(node) if isinstance(node, list) else node.items()
        inner = [("oracles", node["oracles"])] if isinstance(node, dict) and "oracles" in node else inner
        for key, each in reversed(list(inner)):
            each = [each] if isinstance(each, str) and _TRACERY.search(each) else each
            named = name or (key if isinstance(each, list) and isinstance(key, str) else "")
            if each and isinstance(each, dict | list):
                waiting.append((each, credit, (*within[-3:], named) if named else within))


def _words(node: Any, key: str) -> str:
    value = node.get(key) if isinstance(node, dict) else None
    return str(value) if isinstance(value, str | int | float) and not isinstance(value, bool) else ""


def _credit(source: Any) -> str:
    if not isinstance(source, dict) or not (source.get("license") or source.get("authors")):
        return ""
    authors = source["authors"] if isinstance(source.get("authors"), list) else []
    names = ", ".join(filter(None, (each if isinstance(each, str) else _words(each, "name") for each in authors)))
    work = " by ".join(filter(None, (_words(source, "title"), names)))
    licence = _words(source, "license")
    return " · ".join(filter(None, (work, _words(source, "url"), licence and f"Licence: {licence}")))[:MAX_CREDIT]


def _whole(value: Any, place: str) -> int:
    if isinstance(value, str | int | float) and re.fullmatch(r" ?-?[0-9]{1,9}(?:\.0)? ?", str(value)):
        return int(float(value))
    if value is None:
        raise BadTable(f"{place}: one end of its range is missing.")
    raise BadTable(f"{place}: {quoted(str(value))} is not a whole number below {MAX_NUMBER:,}.")


def _placed(draft: TableDraft, rows: list[Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    name = quoted(draft.name, 40) if draft.name else "the table"
    check_rows(len(rows))
    for at, row in enumerate(rows, 1):
        if not isinstance(row, dict):
            raise BadTable(f"Row {at} of {name} is not an object with a range and a text.")
        yield f"Row {at} of {name}", row


def _listed(draft: TableDraft, texts: list[str]) -> list[TableDraft]:
    check_rows(len(texts))
    linked = (_TRACERY.sub(lambda found: reference(found[1], found[0]), text) for text in texts if text.strip())
    return [draft.add(Line(f"Row {at}", None, text) for at, text in enumerate(linked, 1))]


def _foundry_text(html: str) -> str:
    return one_line(_ENRICHED.sub(_enriched, from_html(html)))


def _enriched(found: re.Match[str]) -> str:
    """A roll stays one. A link, a save, damage or a reference to the rules becomes its label, or else its words."""
    mark, target, command, given, label = found.groups()
    if not mark and command in (None, "r", "roll", "gmr", "gmroll", "br", "blindroll", "sr", "selfroll"):
        return "[[" + _EXPLODING.sub(r"\1!", given.partition("#")[0].strip()) + "]]"
    words = re.sub(
        r"\b(?:format|average|apply)(?:=\w+)?|\b\w+[=:]", "", re.sub(r"\|?dc[=:]", " DC ", target or given or "")
    )
    return label or (words.rpartition(".")[2] if mark == "@" else f"{words} {command if command == 'save' else ''}")


def _foundry(draft: TableDraft, table: dict[str, Any]) -> list[TableDraft]:
    draft.dice = _EXPLODING.sub(r"\1!", _words(table, "formula").strip())
    description = _foundry_text(_words(table, "description"))
    if credit := CREDIT.search(description):
        draft.credits.append(re.sub(r"(?i)^credits? ?: ?", "", description[credit.start() :]))
    elif "http" in description:
        draft.credits.append(description)
    for place, result in _placed(draft, table["results"]):
        name = one_line(_words(result, "name"))
        text = _foundry_text(_words(result, "description") or _words(result, "text"))
        kind = "".join(_words(result, key) for key in ("collection", "documentCollection", "documentUuid"))
        if kind and _words(result, "type") not in ("0", "text"):
            # A compendium's name is all that says what it holds, unless the table is in this file too.
            name, text = name or text, text if name else ""
            name = f"[[{name}]]" if "table" in kind.lower() else reference(name, name) if "." in kind else name
        line = Line(place, None, ": ".join(dict.fromkeys(filter(None, (name, text)))))
        match result.get("range"):
            case None | [] | [None, None]:
                line.weight = _whole(result.get("weight") or 1, place)
            case [low, high]:
                line.numbers = Numbers(_whole(low, place), _whole(high, place))
            case _:
                raise BadTable(f"{place}: its range is not two numbers.")
        draft.add([line])
    return [draft]


def _datasworn_or_ours(draft: TableDraft, table: dict[str, Any]) -> list[TableDraft]:
    draft.dice = _words(table, "dice")
    for place, row in _placed(draft, table["rows"]):
        texts = [_words(row, key) for key in ("text", "text2", "text3")]
        if "low" in row:
            low, high = row["low"], row.get("high")
        else:
            bounds = row["roll"] if isinstance(row.get("roll"), dict) else row
            low, high = bounds.get("min"), bounds.get("max")
            texts = [from_markdown(text) for text in texts]
            template, further = _words(row.get("template"), "text"), "; ".join(_further(draft, row))
            if template or further:
                texts[0] = _TEMPLATE.sub(lambda found: _oracle(found[1]), template) or f"{texts[0]} ({further})"
        # A row without bounds is a heading.
        if low is not None or high is not None:
            draft.add([Line(place, Numbers(_whole(low, place), _whole(high, place)), "; ".join(filter(None, texts)))])
    return [draft]


def _further(draft: TableDraft, row: dict[str, Any]) -> Iterator[str]:
    rolls = row.get("oracle_rolls")
    for roll in rolls[:_MAX_FURTHER] if isinstance(rolls, list) else ():
        if isinstance(roll, dict) and roll.get("auto", True):
            oracle = _oracle(_words(roll, "oracle") or draft.key[:300] or draft.name[:200])
            yield from [oracle] * min(_whole(roll.get("number_of_rolls", 1), "A further roll"), _MAX_FURTHER)


def _oracle(key: str) -> str:
    return reference(key, f"[[{key.rpartition('/')[2].replace('_', ' ').capitalize()}]]")
