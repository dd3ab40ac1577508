"""Words to roll when the story needs a push."""

from dataclasses import dataclass
from functools import cache
from importlib import resources

from oracle.dice import Dice, Roll, Throw

TABLES = ("action", "theme", "descriptor", "place", "person", "motive", "name")
TROUBLES = ("complication", "minor-cost", "serious-cost", "twist", "foe-in-a-fight", "foe-in-a-quarrel")
NAMES = ("name", "fantasy-name", "modern-name", "spacefaring-name", "nickname")
EVERY_TABLE = (*TABLES, *TROUBLES, *NAMES[1:], "place-name")

# Tables that read well together, by the question that they answer.
SPARKS = {
    "event": ("What happens?", ("action", "theme")),
    "setting": ("Where is it?", ("descriptor", "place")),
    "stranger": ("Who is it?", ("name", "person", "motive")),
}


def title(table: str) -> str:
    return table.replace("-", " ").capitalize()


@cache
def words(table: str) -> tuple[str, ...]:
    return tuple((resources.files("oracle.tables") / "words" / f"{table}.txt").read_text("utf-8").splitlines())


@dataclass(frozen=True)
class Word:
    table: str
    roll: Roll
    text: str

    @property
    def title(self) -> str:
        return title(self.table)


def draw(table: str, dice: Dice) -> Word:
    roll = dice.roll(Throw(1, len(words(table)), f"the {title(table).lower()} table"))
    return Word(table, roll, words(table)[roll.total - 1])
