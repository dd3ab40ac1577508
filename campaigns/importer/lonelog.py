"""Lonelog's notation. Its rolls and tags are events; its consequences and speech are the story."""

import re
from collections.abc import Iterator
from dataclasses import replace

from campaigns.games.anygame.rules.recorded import Mechanic
from campaigns.importer.links import as_name, plain
from campaigns.importer.pieces import CastDetail, Event, Piece, Prose, Title

# A line that could hardly be anything else.
NOTATION = re.compile(
    r"(?m)^[ \t]*+(?:[-*] )?`?(@[ (]|\? ?\w|d:|tbl:|gen:|->|=>|S\d\S*+ [@?]|\[#?(?:N|L|PC|E|Thread|Clock|Track|Timer):)"
)
# Where a fight or a round of it begins or ends.
_MARKER = re.compile(r"\[/?([A-Z]{4,}+(?: [A-Z]++)?)\]|(Rd?\d++)")
_ROUND = re.compile(r"(Rd?\d++):? (?=[@?]|d:)")
_TAG = re.compile(r"(?<!\[)\[#?(?P<kind>[A-Z][A-Za-z]{0,11}): ?(?P<said>[^\[\]]{1,2000}+)\](?![(\]])")
_SYMBOL = re.compile(r"(?:^|(?<= ))(=>|->|→(?= )|d:|tbl:|gen:|@|\?(?= ?\w)|^>)")
_SPEECH = re.compile(r"^(?:N|PC) ?\(([^()\[\]|]{1,120})\):")
_SCENE = re.compile(r"^(?:T\d++-)?S(\d++[\w.]*+)[ :–—-]*+")
_STATES = r"(?i)\b(?:open|closed)\b(?: to |, )?"
_KINDS = {"N": "character", "PC": "character", "F": "character", "L": "place", "Thread": "thread"}
_ANSWERS = {
    "S": "Success",
    "F": "Fail",
    "Y": "Yes",
    "N": "No",
    "Ya": "Yes, and",
    "Na": "No, and",
    "Yb": "Yes, but",
    "Nb": "No, but",
}


def is_log(text: str) -> bool:
    rolls = re.search(
        r"(?m)^[ \t]*+(?:[-*] )?`?(?:d:|tbl:|gen:|=> |\[(?:N|L|PC|Thread):)|^(?:\?|@|S\d).*[ \n](?:->|d:)", text
    )
    is_backed = re.search(r"(?m)^(?:```|~~~|S\d.* d:)", text) or len(NOTATION.findall(text[:20_000])) > 1
    return bool(rolls and is_backed)


def is_notation(paragraph: str) -> bool:
    """Outside a fence, where a tag alone is part of the prose."""
    return any(line[0] != "[" for line in NOTATION.findall(paragraph)) or bool(NOTATION.match(paragraph))


def scene_title(heading: str) -> str:
    return _SCENE.sub(r"Scene \1: ", heading).removesuffix(": ")


def without_scene(heading: str) -> str:
    return _SCENE.sub("", heading)


def read_notation(source: str, *, tells_story: bool, begins_scenes: bool) -> Iterator[Piece]:
    """Afterword's own logs have captions after =>, and their story outside the notation."""
    # A tag may run over several lines.
    lines, is_narrative = _TAG.sub(lambda tag: " ".join(tag[0].split()), source).split("\n"), False
    for line in filter(None, map(str.strip, lines)):
        line = re.sub(r"^(?:[-*] )?`?|`$", "", line) if NOTATION.match(line) else line
        if line in ("\\---", "---\\", "---"):
            is_narrative = line == "\\---"
        elif is_narrative:
            yield Prose(line)
        elif marker := _MARKER.fullmatch(line):
            yield Event([Mechanic(detail=marker[2] or marker[1].capitalize() + (" ends" if "/" in line else ""))])
        elif opening := _ROUND.match(line):
            yield Event([Mechanic(detail=opening[1])])
            yield from _line(line[opening.end() :], tells_story)
        elif begins_scenes and _SCENE.match(line):
            title, *rest = _SYMBOL.split(line, maxsplit=1)
            yield Title("scene", scene_title(title.replace("*", "").strip())[:100])
            yield from _line("".join(rest) if len(title) < 90 else line, tells_story)
        else:
            yield from _line(line, tells_story)


def gathered(pieces: Iterator[Piece]) -> Iterator[Piece]:
    """Joins the lines of one action or question into one event, with its roll and its result on one line."""
    event: Event | None = None
    for piece in pieces:
        if isinstance(piece, CastDetail):
            yield piece
        elif isinstance(piece, Event) and event:
            last, (new,) = event.mechanics[-1], piece.mechanics
            if not (new.what or last.outcome or (new.detail and last.detail)):
                event.mechanics[-1] = replace(last, detail=last.detail or new.detail, outcome=new.outcome)
            elif not (new.detail or new.outcome):
                yield event
                event = piece
            else:
                event.mechanics.append(new)
        else:
            yield from _settled(event)
            event = piece if isinstance(piece, Event) else None
            if event is None:
                yield piece
    yield from _settled(event)


def _settled(event: Event | None) -> Iterator[Piece]:
    """An action that nothing was rolled for is simply told."""
    while event and event.mechanics and event.mechanics[0] == Mechanic(event.mechanics[0].what):
        yield Prose(event.mechanics.pop(0).what)
    yield from [event] if event and event.mechanics else []


def _parts(line: str) -> list[tuple[str, str]]:
    """Each symbol with its text. In speech, or in a consequence that no roll follows, a symbol is only a character."""
    is_rolled = re.match(r"[\w ]{1,40}:? ?\d*+d[\d%F][^\"]{0,40} ->", line)
    if not (_SYMBOL.match(line) or _SCENE.match(line) or line[:1] == "[" or is_rolled):
        return [("", line)]
    parts, start, symbol = [], 0, ""
    symbols = list(_SYMBOL.finditer(line))
    last_roll = max((each.start() for each in symbols if each[0] in ("d:", "tbl:", "?")), default=0)
    for found in symbols:
        if symbol != "=>" or found[0] == "=>" or found.start() <= last_roll:
            parts.append((symbol, line[start : found.start()]))
            start, symbol = found.end(), found[0]
    return [*parts, (symbol, line[start:])]


def _line(line: str, tells_story: bool) -> Iterator[Piece]:
    has_outcome = True
    for at, (symbol, text) in enumerate(parts := _parts(line)):
        words, tags = with_tags(text.strip())
        if not symbol and text.startswith("[") and words.startswith("("):
            yield from tags
            tags = []
        if symbol in ("d:", "tbl:", "gen:") or (not symbol and len(parts) > 1 and parts[1][0] == "->"):
            words, _, short = words.rpartition(" ") if words[-2:] in (" S", " F") else (words, "", "")
            has_outcome = bool(short)
            said = re.sub(r" ?(?<![<>])= ?", " = ", plain(words)).replace(" vs ", " against ")
            if said:
                yield Event([Mechanic(detail=said, outcome=_ANSWERS.get(short, ""))])
        elif symbol in ("->", "→") or (symbol == "=>" and not has_outcome):
            # Older logs give a roll's result after =>.
            has_outcome = True
            short, gap, rest = plain(words).partition(" (")
            if words:
                yield Event([Mechanic(outcome=_ANSWERS.get(short, short) + gap + rest)])
        elif symbol in ("@", ">", "?") and words:
            has_outcome = symbol != "?"
            yield Event([Mechanic(re.sub(r"^\(([^()]++)\) ?", r"\1: ", plain(words)))])
        elif words and (re.fullmatch(r"\(.*\)", words) or (symbol and not tells_story)):
            yield Event([Mechanic(detail=plain(words))])
        elif words:
            yield Prose(_SPEECH.sub(r"[[\1]]:", scene_title(words) if not at else words))
        yield from tags


def in_words(text: str) -> str:
    """For where a tag can be no event."""
    return _TAG.sub(lambda tag: f"({tag['said'].replace('|', ', ')})", text)


def with_tags(text: str) -> tuple[str, list[Piece]]:
    """A tag within a sentence is a link there. One at its end is only kept as what it says."""
    pieces: list[Piece] = []
    told = _TAG.sub(lambda tag: " " * len(tag[0]), text).rstrip()
    # A remark may follow the tags.
    end = len(re.sub(r"(?<=  ) ?\([^()]*+\)$", "", told).rstrip())

    def read(tag: re.Match[str]) -> str:
        name, *details = (each.strip() for each in tag["said"].split("|"))
        details = [re.sub(r":(?=\S)", ": ", each).replace(">", " to ") for each in details if each]
        kind, said = _KINDS.get(tag["kind"]), ", ".join(details)
        if kind:
            is_closed = (
                bool(re.search(r"(?i)(closed|abandoned|resolved)(?:,|$)", said)) if kind == "thread" and said else None
            )
            pieces.append(
                CastDetail(kind, as_name(name), re.sub(_STATES, "", said) if kind == "thread" else said, is_closed)
            )
        if said or not kind:
            counted = re.fullmatch(r"(.+?) ?([+-]\d++|(?<= )\d++(?:/\d++)?)", name[:200]) if not kind else None
            what, count = (counted[1], counted[2].replace("/", " of ")) if counted else (name, "")
            pieces.append(Event([Mechanic(what, ", ".join(filter(None, (count, said))) or "noted")]))
        is_in_sentence = tag.start() < end or (end and not told[:end].endswith((".", "!", "?", '"', "”", ")", "*")))
        return (f"[[{as_name(name)}]]" if kind else name) if is_in_sentence and (kind or tag.start() < end) else ""

    return _TAG.sub(read, text).strip(), pieces
