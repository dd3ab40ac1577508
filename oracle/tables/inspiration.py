"""Words to roll when the story needs a push."""

from dataclasses import dataclass
from functools import cache
from importlib import resources

from oracle.dice import Dice, Roll, Throw

TABLES = ("action", "theme", "descriptor", "place", "person", "motive", "name")

# Tables that read well together, by the question that they answer.
SPARKS = {
    "event": ("What happens?", ("action", "theme")),
    "setting": ("Where is it?", ("descriptor", "place")),
    "stranger": ("Who is it?", ("name", "person", "motive")),
}


@cache
def words(table: str) -> tuple[str, ...]:
    return tuple((resources.files("oracle.tables") / "words" / f"{table}.txt").read_text("utf-8").splitlines())


@dataclass(frozen=True)
class Word:
    table: str
    roll: Roll
    text: str


def draw(table: str, dice: Dice) -> Word:
    roll = dice.roll(Throw(1, len(words(table)), f"the {table} table"))
    return Word(table, roll, words(table)[roll.total - 1])
