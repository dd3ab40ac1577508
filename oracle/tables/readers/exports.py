"""JSON from other programs: Foundry VTT's RollTables, Datasworn, and what `afterword table` prints."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from oracle.dice.faces import quoted
from oracle.dice.notation import MAX_NUMBER
from oracle.tables.readers.draft import Draft, Line, check_drafts, credit_in
from oracle.tables.readers.markup import from_html, from_markdown
from oracle.tables.readers.numbers import Numbers
from oracle.tables.readers.text import one_line
from oracle.tables.table import MAX_CREDIT, MAX_LINES, BadTable, check_lines, check_rows

# Between documents a line may hold a comment.
_SPACE = re.compile(r"(?:\s++|(?://|#).*+|/\*[^*]*+\*/)*+")
_START = re.compile(r'(?:\{\s*+["}]|\[\s*+(?:\{\s*+["}]|\]\s*+$|"[^"\n]*+"\s*+[,\]]|\[\s*+\[\s*+\[))')
_LINK = re.compile(r"@\w{1,30}\[([^\[\]]*+)\](?:\{([^{}]*+)\})?")
_INLINE = re.compile(r"\[\[(?:/\w++ )?+([^\[\]#]*+)(?:#[^\[\]]*+)?\]\](?:\{[^{}]*+\})?")


def is_json(text: str) -> bool:
    space = _SPACE.match(text)
    return bool(space and _START.match(text, space.end()))


def read_json(text: str) -> list[Draft]:
    documents = list(islice(_documents(text), MAX_LINES + 1))
    check_lines(len(documents))
    if len(documents) == 1 and isinstance(documents[0], list) and all(isinstance(each, str) for each in documents[0]):
        check_rows(len(documents[0]))
        lines = [Line(f"Row {at}", None, each) for at, each in enumerate(documents[0], 1) if each.strip()]
        return [Draft(lines=lines)] if lines else []
    found: list[tuple[Draft, str]] = []
    for table, credit, within in _tables(_latest(documents)):
        draft = _foundry(table) if "results" in table else _datasworn_or_ours(table, credit)
        if draft.lines:
            found.append((draft, within))
            check_drafts([each for each, _ in found])
    if not found:
        raise BadTable("This JSON holds no table: neither a Foundry RollTable’s results nor a Datasworn oracle’s rows.")
    names = Counter(draft.name for draft, _ in found)
    for draft, within in found:
        if names[draft.name] > 1 and within:
            draft.name = f"{within}: {draft.name}"
    return [draft for draft, _ in found]


def _documents(text: str) -> Iterator[Any]:
    """One document, or one on each line."""
    decoder = json.JSONDecoder(strict=False)
    at = 0
    while (space := _SPACE.match(text, at)) and (at := space.end()) < len(text):
        try:
            document, at = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            cause = error.msg.removesuffix(" at").removesuffix(" starting")
            raise BadTable(
                f"Line {error.lineno}, column {error.colno}: the JSON is broken or cut short ({cause})."
            ) from None
        except RecursionError:
            raise BadTable("This JSON is nested too deeply to be a table.") from None
        except ValueError:
            raise BadTable("This JSON holds a number of thousands of digits.") from None
        yield document


def _latest(documents: list[Any]) -> list[Any]:
    """A .db pack is a log: a later line replaces or deletes the table with the same id."""
    latest: dict[object, Any] = {}
    for at, document in enumerate(documents):
        key = _words(document, "_id") or at
        if isinstance(document, dict) and document.get("$$deleted"):
            latest.pop(key, None)
        else:
            latest[key] = document
    return list(latest.values())


def _tables(documents: list[Any]) -> Iterator[tuple[dict[str, Any], str, str]]:
    """Each table in the file's order, with the credit and the name of what holds it."""
    waiting: list[tuple[Any, str, str]] = [(documents, "", "")]
    while waiting:
        node, credit, within = waiting.pop()
        if isinstance(node, dict):
            credit = _credit(node.get("_source")) or _credit(node) or credit
            if isinstance(node.get("results"), list) or (isinstance(node.get("rows"), list) and "dice" in node):
                yield node, credit, within
                continue
            within = _words(node, "name")[:200] or within
            node = [node["oracles"]] if isinstance(node.get("oracles"), dict) else list(node.values())
        waiting += [(each, credit, within) for each in reversed(node) if each and isinstance(each, dict | list)]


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
    if isinstance(value, str) and re.fullmatch(r" ?-?[0-9]{1,9} ?", value):
        return int(value)
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < MAX_NUMBER and value % 1 == 0:
        return int(value)
    if value is None:
        raise BadTable(f"{place}: one end of its range is missing.")
    raise BadTable(f"{place}: {quoted(str(value))} is not a whole number below {MAX_NUMBER:,}.")


def _placed(draft: Draft, rows: list[Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    name = quoted(draft.name, 40) if draft.name else "the table"
    check_rows(len(rows))
    for at, row in enumerate(rows, 1):
        if not isinstance(row, dict):
            raise BadTable(f"Row {at} of {name} is not an object with a range and a text.")
        yield f"Row {at} of {name}", row


def _foundry_text(html: str) -> str:
    text = _LINK.sub(lambda link: link[2] or link[1].rpartition(".")[2], from_html(html))
    return one_line(_INLINE.sub(lambda inline: f"[[{inline[1].strip()}]]", text))


def _foundry(table: dict[str, Any]) -> Draft:
    draft = Draft(_words(table, "name"), _words(table, "formula").strip())
    description = _foundry_text(_words(table, "description"))
    if credit := credit_in(description):
        draft.credits.append(re.sub(r"(?i)^credits? ?: ?", "", credit))
    elif "http" in description:
        draft.credits.append(description)
    for place, result in _placed(draft, table["results"] if isinstance(table["results"], list) else []):
        name = one_line(_words(result, "name"))
        text = _foundry_text(_words(result, "description") or _words(result, "text"))
        kind = "".join(_words(result, key) for key in ("collection", "documentCollection", "documentUuid"))
        if "RollTable" in kind and _words(result, "type") not in ("0", "text"):
            name, text = f"[[{name or text}]]", text if name else ""
        line = Line(place, None, ": ".join(dict.fromkeys(filter(None, (name, text)))))
        match result.get("range"):
            case None | [] | [None, None]:
                line.weight = _whole(result.get("weight") or 1, place)
            case [low, high]:
                line.numbers = Numbers(_whole(low, place), _whole(high, place))
            case _:
                raise BadTable(f"{place}: its range is not two numbers.")
        draft.add(line)
    return draft


def _datasworn_or_ours(table: dict[str, Any], credit: str) -> Draft:
    draft = Draft(_words(table, "name"), _words(table, "dice"), [_words(table, "credit") or credit])
    for place, row in _placed(draft, table["rows"]):
        texts = [_words(row, key) for key in ("text", "text2", "text3")]
        if "low" in row:
            low, high = row["low"], row.get("high")
        else:
            bounds = row["roll"] if isinstance(row.get("roll"), dict) else row
            low, high = bounds.get("min"), bounds.get("max")
            texts = [from_markdown(text) for text in texts]
        # A row without bounds is a heading.
        if low is not None or high is not None:
            draft.add(Line(place, Numbers(_whole(low, place), _whole(high, place)), "; ".join(filter(None, texts))))
    return draft
