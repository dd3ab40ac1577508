"""Pasted or uploaded text, made plain."""

import re

from oracle.unicode import normalized

_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_COLOURS = re.compile(r"\x1b\[[0-9;]{0,20}m")
_SURROGATES = re.compile(r"[\ud800-\udfff]")
# What a page's typesetting leaves in copied text.
_TYPESET = {"\ufeff": "", "\xad": "", "\u200b": "", "\u2060": "", "\xa0": " ", "\u2009": " ", "\u202f": " "}
_TYPESET |= {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}


def plain_lines(text: str) -> str:
    """With one kind of line end, and nothing that a database would refuse."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n")
    for end in "\r\f\x85\u2028\u2029":
        text = text.replace(end, "\n")
    return _plain(text.replace("\xad\n", "-\n"))


def _plain(text: str) -> str:
    if not text.isascii():
        for typeset, plain in _TYPESET.items():
            text = text.replace(typeset, plain)
        text = _SURROGATES.sub("\ufffd", text)
    return _CONTROLS.sub(" ", _COLOURS.sub("", text))


def one_line(text: str) -> str:
    return normalized("NFC", " ".join(_plain(text).split()))


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"
