"""Unicode's normal forms, in time that grows in step with the text."""

import re
import unicodedata
from typing import Literal

# The half-width voicing signs are letters by category, and marks once they are normalised.
_MARKS = "".join(mark for mark in map(chr, range(0x300, 0x1F000)) if unicodedata.category(mark)[0] == "M") + "ﾞﾟ"
# Python sorts a letter's marks in quadratic time. No script puts 30 on one letter (UAX 15, stream-safe text).
_PILE = re.compile(f"(?=[^\\x00-\\u02ff]{{30}})([{_MARKS}]{{30}})")


def normalized(form: Literal["NFC", "NFD", "NFKC", "NFKD"], text: str) -> str:
    if unicodedata.is_normalized(form, text):
        return text
    return "".join(unicodedata.normalize(form, piece) for piece in _PILE.split(text))
