"""What a file is read into, in the order of the story."""

from dataclasses import dataclass
from datetime import date

from campaigns.games.anygame.rules.recorded import Mechanic


@dataclass
class Prose:
    markdown: str
    private: bool = False
    # It finishes the sentence that the event before it broke off.
    continues: bool = False


@dataclass
class Event:
    mechanics: list[Mechanic]
    private: bool = False


@dataclass
class Title:
    # "chapter" or "scene".
    level: str
    text: str
    private: bool = False
    day: date | None = None


@dataclass
class CastDetail:
    """Something that the text says of one of the cast."""

    kind: str
    name: str
    description: str = ""
    closed: bool | None = None
    # Only Afterword's own files say so.
    is_listed: bool = False
    stand_in: str = ""
    # Its very name is private, and not just this passage.
    is_secret: bool = False
    private: bool = False


@dataclass
class Skipped:
    why: str
    private: bool = False


Piece = Prose | Event | Title | CastDetail | Skipped
