"""Reads the faces of real dice as a player types them."""

import re

from oracle.dice.roll import FATE, Roll, Throw
from oracle.unicode import normalized

# A thousand faces of the largest die, with room between them.
MAX_FACES_TEXT = 20_000

_SEPARATORS = re.compile(r"[\s,;、،]+")
_FATE_FACES = {"+": 1, "0": 0, "o": 0, "O": 0, "_": 0, "-": -1, "−": -1, "–": -1, "—": -1}


class BadFaces(ValueError):
    """Its message says what would be right."""


def face_words(text: str) -> list[str]:
    if len(text) > MAX_FACES_TEXT:
        raise BadFaces(f"Faces are typed in at most {MAX_FACES_TEXT:,} characters; that is {len(text):,}.")
    return [word for word in _SEPARATORS.split(normalized("NFKC", text)) if word]


def fate_marks(word: str) -> str:
    """One mark for each Fate die in a word, which may also be one die's value: 1, +1 or -1."""
    return {"1": "+", "+1": "+", "-1": "-", "−1": "-"}.get(word, word)


def read_faces(text: str, throw: Throw) -> tuple[int, ...]:
    words = face_words(text)
    if throw.sides == FATE:
        marks = "".join(map(fate_marks, words))
        # A phone's keyboard turns two hyphens into one long dash.
        faces = tuple(map(_fate_face, marks.replace("—", "--") if len(marks) < throw.count else marks))
    else:
        # A phone's number pad has no space, and "345" is unambiguous for three small dice.
        if throw.sides < 10 and len(words) == 1 and len(words[0]) == throw.count:
            words = list(words[0])
        faces = tuple(_numbered_face(word, throw.sides) for word in words)
    if len(faces) != throw.count:
        wanted = "one face" if throw.count == 1 else f"{throw.count} faces, one for each die"
        raise BadFaces(f"{throw} needs {wanted}; that is {len(faces)}.")
    return faces


def _fate_face(mark: str) -> int:
    if mark not in _FATE_FACES:
        raise BadFaces(f"A Fate die shows +, - or 0 (blank), not {quoted(mark)}.")
    return _FATE_FACES[mark]


def _numbered_face(word: str, sides: int) -> int:
    if (sides, word) in ((10, "0"), (100, "00")):
        return sides
    if not (word.isdecimal() and len(word) < 12 and 1 <= int(word) <= sides):
        raise BadFaces(f"A d{sides} shows 1 to {sides}, not {quoted(word)}.")
    return int(word)


def quoted(word: str, most: int = 12) -> str:
    """The start of something typed, safe to show in a message of one line."""
    shown = "".join(letter if letter.isprintable() else "\ufffd" for letter in word[:most])
    return f"“{shown}…”" if len(word) > most else f"“{shown}”"


def write_faces(roll: Roll) -> str:
    """As read_faces() takes them."""
    if roll.sides == FATE:
        return "".join("-0+"[face + 1] for face in roll.faces)
    return ",".join(map(str, roll.faces))
