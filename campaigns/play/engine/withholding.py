"""Words typed in a private step, such as an aspect or a foe, would show in the sheet and in later events.

So they are stored with the step, and the veil hides them from readers until the player shows the step.
"""

import re
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl

from campaigns.journal.privacy.names import written_words
from campaigns.journal.privacy.veil import lines_in
from oracle.unicode import normalized

_DICE = re.compile(r"(?i)\b\d*d[\dF%]\w*")
_PHRASE = re.compile(r"\b[^\W\d]+(?: [^\W\d]+)*\b")


def brought_in(before: Any, after: Any, typed: str) -> str:
    """The texts that are new in the state and were typed for the step, a line each. `typed` is its query string."""
    if not typed or (old := replace(before, oracle=None)) == (new := replace(after, oracle=None)):
        return ""
    # Compare with case, which tells a player's word from the key of a choice that the rules turned into words.
    values = [_spaced(value) for _, value in parse_qsl(typed)]
    had = {line.strip() for text in lines_in(old) for line in text.split("\n")}
    lines = {line.strip() for text in lines_in(new) for line in text.split("\n")} - had
    # A roll shows each label of its dice notation separately, so withhold those too.
    labels = {label for line in lines if _DICE.search(line) for label in _PHRASE.findall(_DICE.sub("+", line))}
    known = {line.casefold() for line in had}
    lines |= {label for label in labels if label.casefold() not in known}
    return "\n".join(sorted(line for line in lines if _is_among(line, values)))


def _is_among(line: str, values: list[str]) -> bool:
    words = _spaced(line)
    return any(map(str.isalpha, words)) and any(words in value for value in values)


def _spaced(text: str) -> str:
    return f" {' '.join(written_words(normalized('NFKC', text)))} "
