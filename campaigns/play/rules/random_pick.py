"""Letting the dice pick one of the campaign's characters, places or threads."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.journal.facts import Fact, Gist
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome, S
from oracle.dice import Roll


@dataclass(frozen=True)
class Lot:
    subject: int
    name: str
    private: bool


@dataclass(frozen=True)
class Drawn(Fact, kind="play.drawn"):
    what: str
    roll: Roll
    subject: int
    name: str
    hidden: bool

    is_roll = has_brief = True

    @property
    def caption(self) -> str:
        return f"A random {self.what}: {self.name}"

    @property
    def gist(self) -> Gist:
        return Gist(f"A random {self.what}", self.name)

    @property
    def private(self) -> bool:
        return self.hidden


def draw(state: S, kit: Kit, *, what: str, lots: Sequence[Lot]) -> Outcome[S]:
    if not lots:
        raise IllegalMove(f"There is no open {what} to roll for. Add one to the cast first.")
    listing = ", ".join(f"{face} {lot.name}" for face, lot in enumerate(lots, 1))
    roll = kit.roll(1, len(lots), f"a {what}: {listing}")
    lot = lots[roll.total - 1]
    return Outcome(state, f"the roll for a {what}", (Drawn(what, roll, lot.subject, lot.name, lot.private),))
