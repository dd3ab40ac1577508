"""Rolls, conflicts and contests."""

from dataclasses import dataclass
from typing import Literal

from campaigns.common.wording import counted, listed
from campaigns.games.fate.rules import prompts
from campaigns.games.fate.rules.facts.parts import Labelled, Points, Turn
from campaigns.games.fate.rules.ladder import IDEAS, MINOR_COST, SERIOUS_COST, Action, Result, rung
from campaigns.games.fate.rules.state import Side, Track
from campaigns.journal.facts import Fact, Gist, Remark

# These are stored in facts, whose gists go by them.
ENTERS, RETURNS, LEAVES, TAKEN_OUT = "now in the scene", "back in the scene", "leaves the scene", "taken out"
# The names of an opposition that is nobody in particular.
OPPOSITION, DIFFICULTY = "The opposition", "Difficulty"
# What the hero does, to somebody and to nobody.
_DEEDS = {
    Action.OVERCOME: ("tries to get the better of {}", "takes on an obstacle"),
    Action.ADVANTAGE: ("seeks an advantage over {}", "seeks an advantage"),
    Action.ATTACK: ("attacks {}", "attacks"),
    Action.DEFEND: ("defends against {}", "defends"),
}


@dataclass(frozen=True)
class Rolled(Fact, kind="fate.rolled"):
    action: Action
    intent: str
    hero: Side
    opposition: Side
    total: int
    against: int
    shifts: int
    result: Result
    effect: str
    # What it made, changed or cost, a line each.
    aftermath: tuple[str, ...]
    # A cost or a twist, which the player has to invent.
    question: str

    bookkeeping = False
    is_roll = has_brief = True

    @property
    def searchable(self) -> str:
        return ". ".join((self.caption, f"Against {self.opposition.name}", *self.aftermath))

    @property
    def told_as(self) -> str:  # type: ignore[override]
        return "story" if self.question else ""

    @property
    def prompt(self) -> str:
        return self.question

    @property
    def idea(self) -> str:
        return IDEAS.get(self.effect, "")

    @property
    def upshot(self) -> str:
        costs = {SERIOUS_COST.words: "Success at a serious cost", MINOR_COST.words: "Success at a minor cost"}
        return costs.get(self.effect, self.result.words)

    @property
    def heading(self) -> str:
        return self.intent or f"{self.action.words} with {self.hero.skill}"

    @property
    def caption(self) -> str:
        return f"{self.heading}: {self.upshot.lower()}"

    @property
    def gist(self) -> Gist:
        is_nobody = self.opposition.name in (OPPOSITION, DIFFICULTY)
        deed = f"{self.hero.name} {_DEEDS[self.action][is_nobody].format(self.opposition.name)}"
        if not self.intent:
            tried = f"{deed} with {self.hero.skill}"
        else:
            tried = self.intent if is_nobody else f"{self.intent} ({deed})"
        fallen = [line.removesuffix(f": {TAKEN_OUT}") for line in self.aftermath if line.endswith(f": {TAKEN_OUT}")]
        return Gist(tried, f"{self.upshot}, which takes out {listed(fallen)}" if fallen else self.upshot)

    @property
    def spoken(self) -> str:
        return ". ".join(
            [self.caption, f"{rung(self.total)} against {rung(self.against)}", self.effect, *self.aftermath]
        )


@dataclass(frozen=True)
class Absorbed(Remark, kind="fate.absorbed"):
    name: str
    shifts: int
    track: Track
    box: int
    consequences: tuple[Labelled, ...]
    # The aspect that an extreme consequence took the place of.
    replaced: str

    @property
    def caption(self) -> str:
        parts = [f"{self.track} stress box {self.box}"] if self.box else []
        parts += [f"the {each.label} consequence “{each.text}”" for each in self.consequences]
        replaced = f", which replaces “{self.replaced}”" if self.replaced else ""
        return f"{self.name} absorbs a hit of {self.shifts} with {listed(parts)}{replaced}"

    @property
    def gist(self) -> Gist | None:
        suffered = listed(f"“{each.text}”" for each in self.consequences)
        return Gist("", f"{self.name} is left with {suffered}") if suffered else None


@dataclass(frozen=True)
class FoeMoved(Remark, kind="fate.foe"):
    name: str
    what: str

    @property
    def caption(self) -> str:
        return f"{self.name}: {self.what}"

    @property
    def gist(self) -> Gist | None:
        """Worded as a stage direction, which fits one foe and a mob alike."""
        lines = {ENTERS: "Enter {}", RETURNS: "Enter {}, once more", LEAVES: "Exit {}", TAKEN_OUT: "Taken out: {}"}
        return next(
            (Gist("", line.format(self.name)) for how, line in lines.items() if self.what.startswith(how)), None
        )


@dataclass(frozen=True)
class FoeConceded(Remark, kind="fate.foe_conceded"):
    name: str
    earned: int

    @property
    def caption(self) -> str:
        return f"{self.name}: concedes, which gives the opposition {counted(self.earned, 'fate point')} more next scene"

    @property
    def gist(self) -> Gist:
        return Gist("", f"{self.name} concedes")


@dataclass(frozen=True)
class ConflictBegan(Turn, kind="fate.conflict"):
    track: Track
    foes: tuple[str, ...]

    @property
    def heading(self) -> str:
        return f"A {self.track} conflict"

    @property
    def line(self) -> str:
        return f"Against {listed(self.foes)}"


ConflictEnd = Literal["won", "conceded", "taken_out", "called_off"]
_CONFLICT_ENDS = {"won": "wins", "conceded": "concedes", "taken_out": "is taken out", "called_off": "breaks off"}


@dataclass(frozen=True)
class ConflictEnded(Turn, kind="fate.conflict_ended"):
    hero: str
    how: ConflictEnd
    points: Points
    # The foe whom the hero faced last, and any others who were still standing.
    foe: str = ""
    others: tuple[str, ...] = ()

    told_as = "story"
    heading = "The outcome"

    @property
    def line(self) -> str:
        return f"{self.hero} {_CONFLICT_ENDS[self.how]}"

    @property
    def detail(self) -> str:
        return f"Stress clears. {self.points}" if self.how == "conceded" else "Stress clears."

    @property
    def prompt(self) -> str:
        return prompts.conflict_end(self.how, self.hero, self.foe or "the other side", self.points.before)


@dataclass(frozen=True)
class ContestBegan(Turn, kind="fate.contest"):
    stake: str
    rival: str

    heading = "A contest"

    @property
    def line(self) -> str:
        return f"{self.stake}, against {self.rival}"


@dataclass(frozen=True)
class ContestEnded(Turn, kind="fate.contest_ended"):
    stake: str
    # Empty where it was called off.
    winner: str
    victories: int
    rival_victories: int

    told_as = "story"
    heading = "The contest ends"

    @property
    def line(self) -> str:
        return f"{self.winner} wins" if self.winner else "It is called off"

    @property
    def detail(self) -> str:
        return f"{self.victories} to {self.rival_victories}."

    @property
    def prompt(self) -> str:
        return f"{self.stake}: how is it decided, at the very last?"
