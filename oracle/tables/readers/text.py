"""From a file's bytes to lines of plain text."""

import re

from oracle.decoding import Decoded, NotText, decoded
from oracle.tables.table import MAX_FILE, BadTable
from oracle.unicode import normalized

_NOT_TEXT = {
    b"PK\x03\x04": "a zip, spreadsheet or word processor file. Save the table as CSV, or copy and paste it",
    b"\xd0\xcf\x11\xe0": "an Office file. Save the table as CSV, or copy and paste it",
    b"%PDF-": "a PDF. Copy the table from it and paste that",
    b"{\\rtf": "rich text. Copy the table from it and paste that",
    b"\x1f\x8b": "compressed. Unpack it first",
}
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_COLOURS = re.compile(r"\x1b\[[0-9;]{0,20}m")
_SURROGATES = re.compile(r"[\ud800-\udfff]")
# What a page's typesetting leaves in copied text.
_TYPESET = {"\ufeff": "", "\xad": "", "\u200b": "", "\u2060": "", "\xa0": " ", "\u2009": " ", "\u202f": " "}
_TYPESET |= {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}


def check_size(size: int) -> None:
    if size > MAX_FILE:
        raise BadTable(f"A file is at most {MAX_FILE // 2**20} MB, and this one is larger. Split it in two.")


def decode(data: bytes) -> Decoded:
    check_size(len(data))
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            raise BadTable(f"This is {what}.")
    try:
        text, is_guessed = decoded(data)
    except NotText as error:
        raise BadTable(str(error)) from None
    if "\0" in text.rstrip("\0") and not text.lstrip("\ufeff \r\n").startswith(("{", "[")):
        line = text.count("\n", 0, text.index("\0")) + 1
        raise BadTable(f"This is not a text file: line {line} holds a zero byte.")
    return Decoded(text, is_guessed)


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
