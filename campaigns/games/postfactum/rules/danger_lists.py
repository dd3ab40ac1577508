"""Reads the lists that a player pastes into a setting: dangers, each as "Danger (expertise)", and names."""

import re

from campaigns.games.postfactum.rules.state import MAX_SUGGESTIONS
from campaigns.play.rules.moves import MAX_NAME, IllegalMove
from oracle.dice.faces import quoted
from oracle.dice.notation import notation_or_none
from oracle.tables.readers.markup import from_markdown
from oracle.text import one_line, plain_lines

_LEAD = re.compile(r"(?:[-*+–—] |[•◦▪·] ?)?(?:\d{1,3}(?:[-–]\d{1,3})?(?:[.):] ?|\t))?")
_DANGER = re.compile(r"(?P<name>.+?) ?[(（](?P<expertise>(?:[^()（）]|\([^()]*\))*)[)）][.,;]?")
_BARE_NUMBER = re.compile(r"(\d{1,3})(?:[-–]\d{1,3})? (?:[-–—] )?")
_BETWEEN = re.compile(r"(?<=[)）])[,;]\s(?=\s*+\S)")
_LONGEST = 2 * MAX_NAME + 20


def read_dangers(text: str) -> list[tuple[str, str]]:
    lines = [(number, line) for number, line in enumerate(plain_lines(text).split("\n"), 1) if line.strip()]
    if len(lines) > 1 and _is_title(lines[0], lines[1]):
        del lines[0]
    if not lines:
        raise IllegalMove("Paste a list with one danger a line, such as “Drowning (Swimming)”.", "pasted")
    dangers: dict[str, tuple[str, str]] = {}
    for number, words in _entries(lines):
        name, expertise = _danger(number, words)
        if dangers.setdefault(name.casefold(), (name, expertise))[1].casefold() != expertise.casefold():
            raise IllegalMove(f"Line {number}: {name} is listed twice, with different expertise.", "pasted")
    return list(dangers.values())


def read_names(text: str, field: str) -> tuple[str, ...]:
    lines = [(number, line) for number, line in enumerate(plain_lines(text).split("\n"), 1) if line.strip()]
    if len(lines) > MAX_SUGGESTIONS:
        raise IllegalMove(f"List at most {MAX_SUGGESTIONS}; that is {len(lines):,}.", field)
    names = tuple(one_line(from_markdown(_without_lead(line))) for _, line in lines)
    for name in names:
        if len(name) > MAX_NAME:
            raise IllegalMove(f"{quoted(name, 40)} is longer than {MAX_NAME} characters.", field)
    return names


def _entries(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A number without a mark is a row's only where every line has one, from 1: "3 wolves (Hunting)" keeps its own."""
    texts = [one_line(from_markdown(_without_lead(line))) for _, line in lines]
    heads = [head for text in texts if (head := _BARE_NUMBER.match(text))]
    if len(heads) == len(texts) > 1 and int(heads[0][1]) == 1 < int(heads[1][1]):
        texts = [head.string[head.end() :] for head in heads]
    return [(number, part) for (number, _), text in zip(lines, texts, strict=True) for part in _BETWEEN.split(text)]


def _without_lead(line: str) -> str:
    return _LEAD.sub("", line.strip(), count=1)


def _is_title(first: tuple[int, str], second: tuple[int, str]) -> bool:
    """A first line without an expertise is a title only where something sets it apart."""
    (number, line), (next_number, next_line) = first, second
    bracketed = line.rpartition("(")[2].strip(" ):")
    if one_line(line).casefold() == "danger (expertise)" or line.startswith("# ") or notation_or_none(bracketed):
        return True
    apart = next_number > number + 1 or line.rstrip().endswith(":") or _without_lead(next_line) != next_line.strip()
    return "(" not in line and _without_lead(line) == line.strip() and (apart or line.startswith("#"))


def _danger(number: int, words: str) -> tuple[str, str]:
    found = _DANGER.fullmatch(words) if len(words) <= _LONGEST else None
    name, expertise = (found["name"].strip(), found["expertise"].strip()) if found else ("", "")
    if len(words) > _LONGEST or max(len(name), len(expertise)) > MAX_NAME:
        raise IllegalMove(
            f"Line {number}: a danger and its expertise have at most {MAX_NAME} characters each.", "pasted"
        )
    if not (name and expertise):
        raise IllegalMove(
            f"Line {number}: {quoted(words, 40)} must end with its expertise, as in “Drowning (Swimming)”.",
            "pasted",
        )
    return name, expertise
