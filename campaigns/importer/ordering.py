"""The order of a journal's files: by their numbers, their dates, or a list of contents."""

import re
from collections.abc import Mapping, Sequence
from datetime import date

from campaigns.common.folding import fold
from campaigns.importer.documents import day_in
from campaigns.importer.links import target_key

_COUNTED = r"\b(?:session|chapter|part|book|day|episode|scene|act|entry|sitzung|kapitel|sesion|s(?=\d))[ _.#-]*+"
_WORDS = [
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
]
_ROMAN = [
    "x" * (number // 10) + ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"][number % 10]
    for number in range(40)
]
_SPELT = {word: str(number) for words in (_WORDS, _ROMAN) for number, word in enumerate(words)}
_MAYBE_SPELT = re.compile(rf"({_COUNTED}|^(?=[ivx]++(?:[.:] | - |$)))([a-z]++)\b")
# Where a part with such a name stands. Those with a number stand at 2.
_RANKS = {
    "prologue|prolog|prelude|intro|introduction": 1,
    "interlude": 3,
    "finale": 4,
    "epilogue|epilog|aftermath|afterword": 5,
}


def _with_digits(name: str) -> str:
    """“Chapter Four” and “IV. The ford” have a 4."""
    return _MAYBE_SPELT.sub(lambda found: found[1] + _SPELT.get(found[2], found[2]), fold(name))


def _rank(name: str) -> int:
    return next((rank for words, rank in _RANKS.items() if re.search(rf"\b(?:{words})\b", name)), 0)


def is_session(stem: str, *, surely: bool) -> bool:
    """Whether a name is that of a part of the story. “03 The ford” may be, and so may a room of a dungeon."""
    name = _with_digits(stem)
    if surely:
        return bool(re.search(rf"{_COUNTED}\d", name))
    return bool(name[:1].isdigit() or _rank(name) or day_in(stem))


def in_order(days: Mapping[str, date | None], story: Sequence[str], listed: Mapping[str, int]) -> dict[str, int]:
    """The position of each path in `days`. Dates decide where most of the story has them, and no number."""
    stems = {path: path.rpartition("/")[2].rpartition(".")[0] for path in story}
    dated = sum(
        bool(days[path] and (day_in(stem) or not re.search(r"\d", _with_digits(stem)))) for path, stem in stems.items()
    )
    paths = sorted(days, key=lambda path: _natural(path, listed))
    if 2 * dated > len(story):
        paths.sort(key=lambda path: days[path] or date.min)
    return {path: at for at, path in enumerate(paths)}


def _natural(path: str, listed: Mapping[str, int]) -> list[tuple[int, list[str]]]:
    """Notes without a number come first, so that play goes on under the last session."""
    *folders, stem = map(_with_digits, path.rpartition(".")[0].split("/"))
    rank = 2 if re.search(r"\d", stem) else _rank(stem)
    if not rank and target_key(path) in listed:
        rank, stem = 2, str(listed[target_key(path)])
    levels = [*((2, folder) for folder in folders), (rank, stem)]
    return [
        (at, [part.zfill(12) if part.isdigit() else part.strip(" _-") for part in re.split(r"(\d+)", name)])
        for at, name in levels
    ]
