"""What the journal records of a Post Factum campaign."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Self

from msgspec import Meta

from campaigns.common.wording import counted, listed, some_of
from campaigns.games.postfactum.rules import prompts
from campaigns.games.postfactum.rules.cover import Cover, CoverShift
from campaigns.games.postfactum.rules.damage import Blow
from campaigns.games.postfactum.rules.forecast.journey import Journey
from campaigns.games.postfactum.rules.state import Members
from campaigns.journal.facts import Fact, Gist, Remark
from oracle.dice import Roll

MAXIMUM_SP = "Maximum SP"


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
    # It follows a party that was lost.
    is_successor: bool = False

    bookkeeping = False
    gist = None

    @property
    def told_as(self) -> str:  # type: ignore[override]
        return "story" if self.is_successor else ""

    @property
    def prompt(self) -> str:
        return prompts.introduction(self.safe_place) if self.is_successor else ""

    @property
    def numbered(self) -> str:
        return "A new party" if self.is_successor else ""

    @property
    def chapter(self) -> str:
        return f"{self.numbered}: {self.party}" if self.is_successor else ""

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

    @property
    def gist(self) -> Gist:
        return Gist("", f"{self.name} retires")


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
    has_new_lore: bool = False

    @property
    def caption(self) -> str:
        parts = [f"Taken off the list of dangers: {listed(self.removed)}"] if self.removed else []
        if self.added:
            parts.append(f"Added to the list of dangers: {listed(self.added)}")
        if self.has_new_lore:
            parts.append("The setting’s reasons, safe places or names are changed")
        return ". ".join(parts)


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
    is_own_reason: bool = False
    # A new party's introduction has opened the chapter already.
    is_in_chapter: bool = False

    told_as = "story"
    bookkeeping = False
    has_brief = True

    @property
    def caption(self) -> str:
        return f"The call to expedition {self.ordinal}: {self.reason}"

    @property
    def chapter(self) -> str:
        return "" if self.is_in_chapter else f"{self.numbered}: {self.reason}"

    @property
    def scene_title(self) -> str:
        return f"{self.numbered}: {self.reason}" if self.is_in_chapter else ""

    @property
    def numbered(self) -> str:
        return f"Expedition {self.ordinal}"

    @property
    def prompt(self) -> str:
        reason = prompts.OWN_REASON if self.is_own_reason else self.roll.total
        return prompts.call(reason, self.ordinal, self.safe_place, self.adventurer, self.expertise)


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
        turn = self.expedition + self.position
        return prompts.encounter(self.name, self.expertise, self.met_before, self.cover, self.blow, turn)

    @property
    def gist(self) -> Gist:
        return Gist(self.name, self.result)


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
    is_aftermath = has_brief = True

    @property
    def caption(self) -> str:
        return f"{self.name} is dead"

    @property
    def section(self) -> str:
        return self.name

    @property
    def prompt(self) -> str:
        return prompts.epitaph(self.name, self.adventurer)

    @property
    def gist(self) -> Gist | None:
        """A danger's own gist says whom it killed."""
        return None if self.danger else Gist("", self.caption)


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
    is_aftermath = True

    @property
    def caption(self) -> str:
        return f"Nobody comes home: the end of {self.party}"

    @property
    def section(self) -> str:
        return f"The end of {self.party}"

    @property
    def prompt(self) -> str:
        return prompts.epilogue(self.safe_place)

    @property
    def gist(self) -> Gist:
        return Gist("", "Nobody comes home")


@dataclass(frozen=True)
class Arrived(Fact, kind="postfactum.arrived"):
    expedition: int
    ordinal: int
    # The face that the reason was rolled with, or 0 for one of the setting's own.
    reason: Annotated[int, Meta(ge=0, le=6)]
    safe_place: str
    # Someone for the prompt to start from.
    adventurer: str

    told_as = "story"
    bookkeeping = False
    gist = None

    @property
    def caption(self) -> str:
        return "They reach what they set out for"

    @property
    def section(self) -> str:
        return "Arrival"

    @property
    def prompt(self) -> str:
        return prompts.arrival(self.reason, self.ordinal, self.safe_place, self.adventurer)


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
        return prompts.homecoming(self.safe_place, [each.name for each in self.survivors], self.lost, self.expedition)

    @property
    def gist(self) -> Gist:
        return Gist("", f"{self.caption}, without {listed(self.lost)}" if self.lost else self.caption)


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

    told_as = "story"

    @property
    def expertise(self) -> str:
        """Empty if it was maximum SP that rose."""
        return "" if self.raised == MAXIMUM_SP else self.raised

    @property
    def prompt(self) -> str:
        return prompts.growth(self.name, self.expertise, self.adventurer + self.level)

    @property
    def gist(self) -> Gist:
        return Gist(
            "", f"{self.name} gets better at {self.expertise}" if self.expertise else f"{self.name} grows tougher"
        )

    @property
    def caption(self) -> str:
        bought = f"{self.raised} from {self.before} to {self.after}"
        return f"{self.name} reaches level {self.level}: {bought}, for {self.price} XP ({self.pool_after} left)"
