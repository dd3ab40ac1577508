"""From a file's bytes to lines of plain text."""

import codecs
import re
import unicodedata

from oracle.tables.table import MAX_FILE, BadTable

_MARKED = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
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


def decode(data: bytes) -> str:
    check_size(len(data))
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            raise BadTable(f"This is {what}.")
    encoding = next((name for mark, name in _MARKED if data.startswith(mark)), None) or _unmarked(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise BadTable(f"Line {line} is damaged, or is not in the file’s encoding. Save it again as UTF-8.") from None
    if "\0" in text.rstrip("\0") and not text.lstrip("\ufeff \r\n").startswith(("{", "[")):
        line = text.count("\n", 0, text.index("\0")) + 1
        raise BadTable(f"This is not a text file: line {line} holds a zero byte.")
    return text


def _unmarked(data: bytes) -> str:
    even, odd = data[:4000:2].count(0), data[1:4000:2].count(0)
    if len(data) % 2 == 0 and max(even, odd) > max(min(len(data), 4000) // 20, 4 * min(even, odd), 1):
        return "utf-16-be" if even > odd else "utf-16-le"
    lenient = data.decode("utf-8", "ignore")
    # Where much of it is good UTF-8 the rest is damage, which another encoding would only hide.
    good = len(lenient.encode()) - len(lenient)
    if good >= len(data) - len(lenient.encode()):
        return "utf-8"
    # Western text has an accent here and there; other alphabets have whole words outside ASCII.
    if len(re.findall(rb"[\x80-\xff]{4}", data[:4000])) > 1:
        raise BadTable("This is neither UTF-8, UTF-16 nor Windows-1252, so its letters are unknown. Save it as UTF-8.")
    return "cp1252"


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
    line = " ".join(_plain(text).split())
    # Normalising takes quadratic time over a pile of accents, which no word has.
    return line if line.isascii() or re.search(r"[^\w\s]{200}", line) else unicodedata.normalize("NFC", line)


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"
