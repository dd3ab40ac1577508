"""The sheet or part that an event is about, by its number and by the name of its day."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from campaigns.games.anygame.rules.parts import BasePart
from campaigns.journal.facts import Fact
from campaigns.play.rules.moves import Name

if TYPE_CHECKING:
    from campaigns.games.anygame.rules.state import Sheet


@dataclass(frozen=True)
class Whose:
    """A part, or with no `part` its whole sheet."""

    sheet: int
    owner: Name
    part: int = 0
    name: Name = ""
    private: bool = False

    @classmethod
    def of(cls, sheet: "Sheet", part: BasePart | None = None, *, private: bool = False) -> "Whose":
        number, name = (part.number, part.name) if part else (0, "")
        return cls(sheet.number, sheet.name, number, name, private or sheet.private or bool(part and part.private))

    def __str__(self) -> str:
        return f"{self.owner}: {self.name}" if self.name else self.owner


class OfASheet(Fact):
    whose: Whose

    @property
    def private(self) -> bool:
        return self.backstage or self.whose.private
