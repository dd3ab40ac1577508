"""A book of prompts: a table that remembers its place, and has other words for each visit."""

import re
from collections.abc import Iterable

from msgspec.structs import replace as changed

from campaigns.games.anygame.rules.facts import Turned
from campaigns.games.anygame.rules.parts import MAX_CARD, MAX_CARDS, MAX_VISITS, BookPart, Page
from campaigns.games.anygame.rules.state import State
from campaigns.games.anygame.rules.whose import Whose
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome
from oracle.dice.notation import read_notation
from oracle.dice.results import CountedDice, roll_notation
from oracle.dice.terms import BadNotation
from oracle.tables.table import Table

_NUMBERED = re.compile(r"(?P<number>[0-9]{1,3})(?:[a-z][.):]?|[.):]|\t)\s*(?P<text>\S.*)", re.IGNORECASE)


def _pages(numbered: Iterable[tuple[object, str]], field: str) -> tuple[Page, ...]:
    """Texts under one number are one prompt's visits, and so are those with a bar between them."""
    pages: dict[object, list[str]] = {}
    for number, text in numbered:
        pages.setdefault(number, []).extend(" ".join(each.split()) for each in text.split("|") if each.strip())
    found = [visits for visits in pages.values() if visits]
    if not 1 <= len(found) <= MAX_CARDS:
        raise IllegalMove(f"A book has 1 to {MAX_CARDS} prompts, and that has {len(found):,}.", field)
    for at, visits in enumerate(found, 1):
        if len(visits) > MAX_VISITS or max(map(len, visits)) > MAX_CARD:
            limits = f"{MAX_VISITS} visits, each of at most {MAX_CARD:,} characters"
            raise IllegalMove(f"A prompt has at most {limits}, and prompt {at} has more.", field)
    return tuple(Page(tuple(visits)) for visits in found)


def pages_from_lines(typed: str) -> tuple[Page, ...]:
    """If the first line has a number, as in “1a. …”, they go by those, and a line without one continues the last."""
    lines = [line.strip() for line in typed.splitlines() if line.strip()]
    if not (lines and _NUMBERED.fullmatch(lines[0])):
        return _pages(enumerate(lines), "pages")
    numbered: list[tuple[int, str]] = []
    for line in lines:
        if found := _NUMBERED.fullmatch(line):
            numbered.append((int(found["number"]), found["text"]))
        else:
            numbered[-1] = numbered[-1][0], f"{numbered[-1][1]} {line}"[: MAX_VISITS * (MAX_CARD + 4)]
    numbers = {number for number, _ in numbered}
    if missing := set(range(1, len(numbers) + 1)) - numbers:
        raise IllegalMove(f"Number the prompts from 1 without a gap: there is no {min(missing)}.", "pages")
    numbered.sort(key=lambda each: each[0])
    return _pages(numbered, "pages")


def as_lines(book: BookPart) -> str:
    return "\n".join(f"{at}. {' | '.join(page.texts)}" for at, page in enumerate(book.pages, 1))


def pages_from_table(table: Table) -> tuple[Page, ...]:
    return _pages(((row.low, row.text) for row in table.rows), "table")


def turn(state: State, kit: Kit, *, part: int) -> Outcome[State]:
    """The first turn opens the first prompt. One whose words are used up passes on to the next."""
    sheet, book = state.find(part, BookPart)
    result, place = None, 1
    if book.place:
        try:
            result = roll_notation(read_notation(book.dice), CountedDice(kit.dice), f"“{book.name}”")
        except BadNotation as error:
            raise IllegalMove(str(error)) from error
        place = max(1, min(book.place + result.total, len(book.pages)))
    while place < len(book.pages) and book.pages[place - 1].is_used_up:
        place += 1
    page = book.pages[place - 1]
    page = changed(page, visited=min(page.visited + 1, len(page.texts)))
    book = changed(book, place=place, pages=(*book.pages[: place - 1], page, *book.pages[place:]))
    fact = Turned(Whose.of(sheet, book), result, place, page.visited, page.texts[page.visited - 1], book.credit)
    return Outcome(state.using(sheet, book), f"turning {book.name}", (fact,))
