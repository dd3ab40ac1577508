"""A player's file as text."""

import json
import logging
from typing import NamedTuple

from bs4 import UnicodeDammit

GUESSED = (
    "The file is not in UTF-8, so it was read as Windows-1252 (Western European). "
    "If any letters look wrong, save it as UTF-8."
)

# It warns of an empty file, and of what is refused below.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


class NotText(ValueError):
    """Its message is one line for the player."""


class Decoded(NamedTuple):
    text: str
    # Nearly any bytes are Windows-1252, so another alphabet comes out wrong without an error.
    is_guessed: bool


def decoded(data: bytes) -> Decoded:
    # The first is UTF-8, but for a file that begins as UTF-16 or UTF-32 does.
    encodings = [json.detect_encoding(data), "windows-1252"]
    found = UnicodeDammit(data, user_encodings=encodings)
    marked = found.detector.sniffed_encoding
    is_damaged = found.contains_replacement_characters and found.unicode_markup
    if is_damaged or found.original_encoding not in ([marked] if marked else encodings):
        raise NotText("The file is damaged, or is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8.")
    text = found.unicode_markup or ""
    # JSON has its own way of naming the place.
    if "\0" in text.rstrip("\0") and not text.lstrip("\ufeff \r\n").startswith(("{", "[")):
        line = text.count("\n", 0, text.index("\0")) + 1
        raise NotText(f"This is not a text file: line {line} holds a zero byte.")
    return Decoded(text, found.original_encoding == "windows-1252")
