"""Finds private names in a text, however they are cased, accented, hyphenated or wrapped, in one pass for all."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, compress, count
from typing import Any

from campaigns.common.folding import fold

# Chinese, Japanese and the scripts of South-East Asia have no spaces, and Korean joins its particles to a name.
WITHOUT_WORD_BREAKS = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff"
_SYMBOLS = "\u2190-\u2bff\U0001f000-\U0001faff"
# Accents that are typed after their letter, vowel signs, and invisible joiners.
_MARKS = "\u00ad\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u0652\u0900-\u0963\u0981-\u0dff\u200b-\u200f"
_APOSTROPHES = "ʼʻʹʽ"
WORD = re.compile(rf"[{WITHOUT_WORD_BREAKS}{_SYMBOLS}]|(?:[^\W_{WITHOUT_WORD_BREAKS}{_APOSTROPHES}]++|[{_MARKS}]++)++")
# Callers put this between two blocks, so that no name matches across them.
BREAK = "\x05"
_TOKEN = re.compile(f"({WORD.pattern}|{BREAK})")
# Arabic and Hebrew write “and”, “to” and the like as a letter before the name.
_JOINED = {re.compile("[\u0621-\u064a]"): "وفبلك", re.compile("[\u05d0-\u05ea]"): "ובלכמשה"}
# The shortest name that also matches with an s added. A shorter one too often becomes another word.
_LEAST_WITH_S = 4
# How many letters of each neighbouring word are kept to tell one use of a name from another.
_NEIGHBOUR = 20
_ARTICLES = ("the", "a", "an")
_TAKES_NO_ARTICLE = re.compile(r"(?i)(?:the|an?|some(?:one|body|where|thing))\b")
_SENTENCE_START = re.compile(rf"(?:^|[.!?…][\"”’')]*\s|{BREAK})[\s\"“‘(¿¡]*$|“$")

# A full stop between two words of a name ends a sentence, unless it follows a short title or an initial.
_FULL_STOP = re.compile(r"\w{4}[.!?]\s")

_folded = lru_cache(2**16)(fold)


@dataclass(frozen=True)
class Name:
    """The current and former names of one private cast member."""

    number: int
    # Every spelling, folded.
    spellings: tuple[str, ...]
    stand_in: str
    # The `Found.use` of each place where, as the player has said, these words are not the name.
    other_uses: frozenset[str] = frozenset()
    is_character: bool = False


@dataclass(frozen=True)
class Found:
    start: int
    end: int
    name: Name
    # Identifies this use of the name: "word before|the name as written|word after".
    use: str


def written_words(text: str) -> list[str]:
    return WORD.findall(text)


def words_of(text: str) -> list[str]:
    return [_folded(word) for word in written_words(text)]


def _spellings(words: list[str]) -> Iterator[list[str]]:
    yield words
    if len(words[-1]) >= _LEAST_WITH_S:
        yield [*words[:-1], f"{words[-1]}s"]
    for script, letters in _JOINED.items():
        if script.match(words[0]):
            yield from ([letter + words[0], *words[1:]] for letter in letters)


class Names:
    def __init__(self, names: Iterable[Name], others: Container[str] = ()) -> None:
        """`others` are the folded names that the rest of the cast has."""
        self.others = others
        # A trie of words. The key None holds the name that ends at that node.
        self._tree: dict[str | None, Any] = {}
        # Each spelling's longest word. Most texts have none of them, and need no closer look.
        self._telltales: set[str] = set()
        self._by_link: dict[str, Name] = {}
        self._by_part: dict[str, Name] = {}
        self.every = list(names)
        for name in self.every:
            for spelling in name.spellings:
                self._add(name, spelling)

    def __bool__(self) -> bool:
        return bool(self._by_link)

    def _add(self, name: Name, spelling: str) -> None:
        self._by_link.setdefault(spelling, name)
        words = words_of(spelling)
        if name.is_character:
            self._by_part.update(dict.fromkeys(spelling.split(), name))
        for each in _spellings(words) if words else ():
            self._telltales.add(max(each, key=len))
            branch = self._tree
            for word in each:
                branch = branch.setdefault(word, {})
            branch.setdefault(None, name)

    def linked(self, key: str) -> Name | None:
        """Return the private name that a link means. [[Ida]] means Ida Marchetti, unless the cast has another Ida."""
        return self._by_link.get(key) or (None if key in self.others else self._by_part.get(key))

    def find(self, text: str) -> list[Found]:
        """Return the private names in the text, in order. Of two that start together, take the longer."""
        # Every other piece is a word, and the rest lie between them.
        pieces = _TOKEN.split(text) if self._tree else []
        words = list(map(_folded, pieces[1::2]))
        if self._telltales.isdisjoint(words):
            return []
        ends = list(accumulate(map(len, pieces)))
        found: list[Found] = []
        for first in compress(count(), map(self._tree.__contains__, words)):
            for last, name in reversed(list(self._beginning_at(words, first))):
                start, end = ends[2 * first], ends[2 * last + 1]
                if _FULL_STOP.search(text, start, end) and not any(map(_FULL_STOP.search, name.spellings)):
                    continue
                use = _use(text[start:end], words[max(0, first - 1) : first], words[last + 1 : last + 2])
                if name.other_uses.isdisjoint((use, written(use))):
                    found.append(Found(start, end, name, use))
                    break
        return apart(found)

    def _beginning_at(self, words: Sequence[str], first: int) -> Iterator[tuple[int, Name]]:
        branch = self._tree
        for at in range(first, len(words)):
            if words[at] not in branch:
                return
            branch = branch[words[at]]
            if None in branch:
                yield at, branch[None]


def _use(words: str, before: list[str], after: list[str]) -> str:
    parts = ("".join(before)[:_NEIGHBOUR], " ".join(WORD.findall(words)), "".join(after)[:_NEIGHBOUR])
    return "|".join(part.replace(BREAK, "") for part in parts)


def written(use: str) -> str:
    """Return the name as it was written, from a `Found.use`."""
    return use.partition("|")[2].partition("|")[0]


def apart(found: Iterable[Found]) -> list[Found]:
    """Merge overlapping matches, which must be given in order."""
    joined: list[Found] = []
    for each in found:
        if not joined or each.start >= joined[-1].end:
            joined.append(each)
        elif each.end > joined[-1].end:
            joined[-1] = replace(joined[-1], end=each.end)
    return joined


def standing_in(text: str, found: Found) -> tuple[int, str]:
    """Return the stand-in's start and text. It can replace a preceding article, and is capitalised if need be."""
    start, words = found.start, found.name.stand_in
    article = re.search(rf"(?i)\b(?:{'|'.join(_ARTICLES)}) $", text[max(0, start - 5) : start])
    if article and _TAKES_NO_ARTICLE.match(words):
        start -= len(article[0])
    before = text[start - 10 : start] if start > 10 else text[:start]
    return start, words[:1].upper() + words[1:] if _SENTENCE_START.search(before) else words
