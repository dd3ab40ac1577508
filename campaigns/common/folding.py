"""Folding: removing case and accents from text, so that SQLite and PostgreSQL match it the same way."""

import re
import unicodedata
from collections.abc import Container
from itertools import chain, count

from oracle.unicode import normalized

# Accents of Latin, Greek and Cyrillic, the optional points of Hebrew and Arabic, and invisible joiners.
# Other scripts' marks are letters in their own right.
_IGNORED = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0652\u0640\u00ad\u200b-\u200f]")
_ALEFS, _APOSTROPHES = "أإآٱ", "ʼʻʹʽ‛′`՚׳ꞌ"
# Release 1.0 did not fold these, so it may have told two names apart by them.
FOLDED_LATER = f"[{_ALEFS}{_APOSTROPHES}´]"
# Letters that Unicode does not decompose, and punctuation that keyboards type in more than one way.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys(_ALEFS, "ا")
    | dict.fromkeys("‘’" + _APOSTROPHES, "'")
    | dict.fromkeys("“”", '"')
    | dict.fromkeys("−–—", "-")
)
# Half-width katakana write a voiced letter as two, which only make sense together.
_HALF_WIDTH = re.compile("[\uff66-\uff9f]+")


class _Folds(dict[int, str]):
    def __missing__(self, code: int) -> str:
        bare = _IGNORED.sub("", unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", chr(code)).casefold()))
        self[code] = unicodedata.normalize("NFC", bare).translate(_PLAIN)
        return self[code]


# NFKD would turn ´ into a space and an accent, so map it to an apostrophe directly.
_FOLDS = _Folds({ord("´"): "'"})


def tidied(text: str) -> str:
    text = _HALF_WIDTH.sub(lambda run: normalized("NFKC", run[0]), text)
    return " ".join(normalized("NFC", text).split())


def fold(text: str) -> str:
    return tidied(text).translate(_FOLDS)


def fold_as_released(name: str) -> str:
    return name if re.search(FOLDED_LATER, name) else fold(name)


def told_apart(name: str, taken: Container[str]) -> str:
    """Add a number to the name if its folded form is taken, as can happen to a name from an earlier release."""
    names = chain([name], (f"{name[:110]} ({number})" for number in count(2)))
    return next(each for each in names if fold(each) not in taken)


def fold_with_places(tidy: str) -> tuple[str, list[int]]:
    """Fold a tidied text, and also return each folded character's index in the original."""
    folds = [_FOLDS[ord(letter)] for letter in tidy]
    return "".join(folds), [place for place, each in enumerate(folds) for _ in each]


def roughly_at(tidy: str, terms: list[str], reach: int) -> int:
    """Return an index in a tidied text that is at most twice `reach` before the first match of a folded term."""
    starts = range(0, len(tidy), reach)
    stretches = ((start, tidy[start : start + 2 * reach].translate(_FOLDS)) for start in starts)
    return next((start for start, folded in stretches if any(term in folded for term in terms)), 0)
