"""What the journal records of a Post Factum campaign."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from campaigns.common.wording import counted, listed, some_of
from campaigns.games.postfactum.rules import prompts
from campaigns.games.postfactum.rules.cover import Cover, CoverShift
from campaigns.games.postfactum.rules.damage import Blow
from campaigns.games.postfactum.rules.forecast.journey import Journey
from campaigns.games.postfactum.rules.state import Members
from campaigns.journal.facts import Fact, Remark
from oracle.dice import Roll


@dataclass(frozen=True)
class Newcomer:
    name: str
    expertise: tuple[str, ...]
    resources: Roll


@dataclass(frozen=True)
class Formed(Fact, kind="postfactum.formed"):
    party: str
    safe_place: str
    members: tuple[Newcomer, ...]

    bookkeeping = False

    @property
    def searchable(self) -> str:
        return f"{self.caption}. {self.safe_place}"

    @property
    def caption(self) -> str:
        return f"{self.party}: {listed(each.name for each in self.members)}"


@dataclass(frozen=True)
class Recruited(Fact, kind="postfactum.recruited"):
    recruit: Newcomer

    bookkeeping = False
    has_brief = True

    @property
    def caption(self) -> str:
        return f"{self.recruit.name} joins the party"


@dataclass(frozen=True)
class Retired(Remark, kind="postfactum.retired"):
    adventurer: int
    name: str
    level: int

    bookkeeping = False

    @property
    def caption(self) -> str:
        return f"{self.name} retires at level {self.level}"


@dataclass(frozen=True)
class Marched(Remark, kind="postfactum.marched"):
    order: tuple[str, ...]

    @property
    def caption(self) -> str:
        return f"New marching order, from the front: {', '.join(self.order)}"


@dataclass(frozen=True)
class DangersChanged(Remark, kind="postfactum.dangers"):
    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()

    @property
    def caption(self) -> str:
        if self.removed:
            return f"Taken off the list of dangers: {listed(self.removed)}"
        return f"Added to the list of dangers: {listed(self.added)}"


@dataclass(frozen=True)
class Called(Fact, kind="postfactum.called"):
    expedition: int
    ordinal: int
    roll: Roll
    reason: str
    safe_place: str
    # Someone and something for the prompt to start from.
    adventurer: str
    expertise: str

    told_as = "story"
    bookkeeping = False

    @property
    def caption(self) -> str:
        return f"The call to expedition {self.ordinal}: {self.reason}"

    @property
    def chapter(self) -> str:
        return f"{self.numbered}: {self.reason}"

    @property
    def numbered(self) -> str:
        return f"Expedition {self.ordinal}"

    @property
    def prompt(self) -> str:
        return prompts.call(self.roll.total, self.safe_place, self.adventurer, self.expertise)


@dataclass(frozen=True)
class Counted(Fact, kind="postfactum.counted"):
    roll: Roll
    multiplier: int

    has_brief = True

    @property
    def caption(self) -> str:
        return f"{self.roll} risked: {counted(self.roll.total, 'danger')} ahead"


@dataclass(frozen=True)
class Row:
    danger: str
    cover: int
    uncovered: bool


@dataclass(frozen=True)
class Waypoint:
    danger: str
    row: Roll
    dice: Roll


@dataclass(frozen=True)
class Strength:
    adventurers: int
    max_sp: int
    expertise: int
    resources: int

    @classmethod
    def of(cls, members: Members) -> "Strength":
        levels = sum(each.level for member in members for each in member.expertise)
        return cls(len(members), sum(m.max_sp for m in members), levels, sum(m.resources for m in members))


@dataclass(frozen=True)
class Departed(Fact, kind="postfactum.departed"):
    expedition: int
    order: tuple[str, ...]
    table: tuple[Row, ...]
    encounters: int
    # Empty for a hidden route, which no entry can then give away.
    route: tuple[Waypoint, ...]
    by_hand: bool
    xp_lost: int
    # For the chronicle: the party as it left, and what its forecast is worked out from.
    strength: Strength
    journey: Journey

    has_brief = True

    @property
    def caption(self) -> str:
        return f"The party sets out, with {self.order[0]} at the front"


@dataclass(frozen=True)
class Encountered(Fact, kind="postfactum.encountered"):
    expedition: int
    position: int
    encounters: int
    danger: int
    name: str
    expertise: str
    met_before: int
    roll: Roll
    cover: Cover
    loss: int
    blow: Blow

    told_as = "story"
    bookkeeping = False
    is_roll = has_brief = True
    repeats = ("postfactum.died",)

    @property
    def heading(self) -> str:
        return f"Danger {self.position} of {self.encounters}"

    @property
    def result(self) -> str:
        if dead := self.blow.dead:
            return f"{some_of(dead)} {'dies' if len(dead) == 1 else 'die'}"
        hurt = [toll.name for toll in self.blow.tolls if toll.lost]
        return f"{some_of(hurt)} {'is' if len(hurt) == 1 else 'are'} hurt" if hurt else "Nobody is hurt"

    @property
    def caption(self) -> str:
        return f"{self.heading}: {self.name}. {self.result}"

    @property
    def section(self) -> str:
        return self.name

    @property
    def spoken(self) -> str:
        return f"{self.caption}. Rolled {self.roll.total} against a cover of {self.cover.total}: a loss of {self.loss}"

    @property
    def prompt(self) -> str:
        return prompts.encounter(self.name, self.expertise, self.met_before, self.cover, self.blow)


@dataclass(frozen=True)
class Died(Fact, kind="postfactum.died"):
    adventurer: int
    name: str
    level: int
    ordinal: int
    # Empty for a death by correction.
    danger: str
    cover_lost: tuple[CoverShift, ...]
    resources_lost: int
    # Only where the one who died was at the front, and someone is left.
    new_front: str

    told_as = "epitaph"
    bookkeeping = False

    @property
    def caption(self) -> str:
        return f"{self.name} is dead"

    @property
    def section(self) -> str:
        return self.name

    @property
    def prompt(self) -> str:
        return f"A line to remember {self.name} by. What would be cut on the stone, if there were one?"


@dataclass(frozen=True)
class Wiped(Fact, kind="postfactum.wiped"):
    expedition: int
    party: str
    safe_place: str
    position: int
    encounters: int
    xp_lost: int

    told_as = "epilogue"
    bookkeeping = False

    @property
    def caption(self) -> str:
        return f"Nobody comes home: the end of {self.party}"

    @property
    def section(self) -> str:
        return f"The end of {self.party}"

    @property
    def prompt(self) -> str:
        return f"{self.safe_place}: how long do they wait? What becomes of the task that was left undone?"


@dataclass(frozen=True)
class Experience:
    base: int
    risk: int
    multiplier: int
    uncovered_rows: int
    encounters: int
    party_size: int
    beyond_size: int
    total: int


@dataclass(frozen=True)
class Supplied:
    name: str
    roll: Roll
    before: int
    after: int


@dataclass(frozen=True)
class CameHome(Fact, kind="postfactum.home"):
    expedition: int
    safe_place: str
    survivors: tuple[Supplied, ...]
    lost: tuple[str, ...]
    xp: Experience
    pool_before: int
    pool_after: int

    told_as = "story"
    bookkeeping = False
    has_brief = True
    repeats = (Died.kind,)

    def without(self, hidden: Sequence[Fact]) -> Self:
        unknown = {each.name for each in hidden if isinstance(each, Died)}
        return replace(self, lost=tuple(name for name in self.lost if name not in unknown))

    @property
    def caption(self) -> str:
        return f"Homecoming: {self.safe_place}"

    @property
    def section(self) -> str:
        return "Homecoming"

    @property
    def spoken(self) -> str:
        return f"{self.caption}. {self.xp.total} XP earned"

    @property
    def prompt(self) -> str:
        return prompts.homecoming(self.safe_place, [each.name for each in self.survivors], self.lost)


@dataclass(frozen=True)
class Levelled(Remark, kind="postfactum.levelled"):
    adventurer: int
    name: str
    level: int
    raised: str
    before: int
    after: int
    price: int
    pool_after: int

    @property
    def caption(self) -> str:
        bought = f"{self.raised} from {self.before} to {self.after}"
        return f"{self.name} reaches level {self.level}: {bought}, for {self.price} XP ({self.pool_after} left)"
