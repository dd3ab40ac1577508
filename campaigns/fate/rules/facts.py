"""What the journal records of a Fate Solo campaign."""

from dataclasses import dataclass

from campaigns.fate.rules.ladder import Action, Result, rung
from campaigns.fate.rules.state import Ending, Side, Track
from campaigns.journal.facts import Fact, Remark
from campaigns.journal.wording import counted, listed
from campaigns.play.rules.asking import FactorMoved


class Turn(Fact):
    """A turn of the story: a small heading, a line, and the bookkeeping that came with it."""

    template = "fate/facts/turn.html"
    bookkeeping = False

    @property
    def heading(self) -> str:
        raise NotImplementedError

    @property
    def line(self) -> str:
        raise NotImplementedError

    @property
    def detail(self) -> str:
        return ""

    @property
    def caption(self) -> str:
        return f"{self.heading}: {self.line}"


@dataclass(frozen=True)
class Points:
    before: int
    after: int

    def __str__(self) -> str:
        if self.before == self.after:
            return f"Fate points stay at {self.after}."
        return f"Fate points go from {self.before} to {self.after}."


@dataclass(frozen=True)
class Labelled:
    label: str
    text: str


@dataclass(frozen=True)
class Introduced(Fact, kind="fate.introduced"):
    name: str
    aspects: tuple[Labelled, ...]

    bookkeeping = False

    @property
    def searchable(self) -> str:
        return ". ".join((self.caption, *(each.text for each in self.aspects)))

    @property
    def caption(self) -> str:
        return f"The hero: {self.name}"


@dataclass(frozen=True)
class SheetChanged(Remark, kind="fate.sheet"):
    occasion: str
    changes: tuple[str, ...]

    @property
    def caption(self) -> str:
        return f"{self.occasion}: {'; '.join(self.changes)}"


@dataclass(frozen=True)
class ScenarioBegan(Fact, kind="fate.scenario"):
    ordinal: int
    title: str
    points: Points

    bookkeeping = False

    @property
    def caption(self) -> str:
        return f"Scenario {self.ordinal}: {self.title}" if self.title else f"Scenario {self.ordinal}"

    @property
    def chapter(self) -> str:
        return self.caption


@dataclass(frozen=True)
class SessionBegan(Remark, kind="fate.session"):
    ordinal: int
    points: Points

    @property
    def caption(self) -> str:
        return f"Game session {self.ordinal} begins. {self.points}"


@dataclass(frozen=True)
class PeriodEnded(Remark, kind="fate.period_ended"):
    period: str
    ordinal: int
    healed: tuple[str, ...]

    @property
    def caption(self) -> str:
        healed = f" Cleared: {listed(self.healed)}." if self.healed else ""
        return f"{self.period.capitalize()} {self.ordinal} ends.{healed}"


@dataclass(frozen=True)
class SceneBegan(Fact, kind="fate.scene"):
    scene: int
    ordinal: int
    title: str
    aspects: tuple[str, ...]
    factor: int
    hero: str
    goal: str

    told_as = "scene"
    bookkeeping = False

    @property
    def scene_title(self) -> str:
        return self.caption

    @property
    def searchable(self) -> str:
        return ". ".join((self.caption, *self.aspects))

    @property
    def caption(self) -> str:
        return f"Scene {self.ordinal}: {self.title}" if self.title else f"Scene {self.ordinal}"

    @property
    def prompt(self) -> str:
        want = f"How might it bring “{self.goal}” nearer" if self.goal else "What is to be had here"
        return f"Where is {self.hero}, and who else is there? {want}, and what is in the way?"


@dataclass(frozen=True)
class SceneEnded(Remark, kind="fate.scene_ended"):
    scene: int
    ordinal: int
    factor: FactorMoved
    kept: tuple[str, ...]
    healed: tuple[str, ...]
    points: Points

    @property
    def caption(self) -> str:
        parts = [f"Scene {self.ordinal} ends.", self.factor.caption]
        if self.kept:
            parts.append(f"Still in play: {listed(self.kept)}.")
        if self.healed:
            parts.append(f"Cleared: {listed(self.healed)}.")
        if self.points.before != self.points.after:
            parts.append(f"The opposition pays for the hero’s aspects. {self.points}")
        return " ".join(parts)


@dataclass(frozen=True)
class AspectPlaced(Remark, kind="fate.aspect"):
    text: str
    free: int
    foe_free: int
    # The oracle's answer that it explains.
    answer: str = ""

    @property
    def caption(self) -> str:
        source = f"The {self.answer} becomes an aspect" if self.answer else "A new aspect"
        invokes = [f"{counted(self.free, 'free invoke')} for the hero"] * bool(self.free)
        invokes += [f"{counted(self.foe_free, 'free invoke')} for the opposition"] * bool(self.foe_free)
        return f"{source}: “{self.text}”" + (f", with {listed(invokes)}" if invokes else "")


@dataclass(frozen=True)
class Compelled(Turn, kind="fate.compelled"):
    aspect: str
    accepted: bool
    by_oracle: bool
    points: Points

    @property
    def told_as(self) -> str:  # type: ignore[override]
        return "story" if self.accepted else ""

    @property
    def heading(self) -> str:
        return "A compel" if self.accepted else "A compel, refused"

    @property
    def line(self) -> str:
        return self.aspect

    @property
    def detail(self) -> str:
        return f"{'Offered by the oracle' if self.by_oracle else 'Your own'}. {self.points}"

    @property
    def prompt(self) -> str:
        return f"How does “{self.aspect}” make things worse, right now?" if self.accepted else ""


@dataclass(frozen=True)
class Declared(Turn, kind="fate.declared"):
    text: str
    points: Points

    heading = "A story detail"

    @property
    def line(self) -> str:
        return self.text

    @property
    def detail(self) -> str:
        return str(self.points)


@dataclass(frozen=True)
class GoalSet(Turn, kind="fate.goal_set"):
    goal: int
    text: str

    heading = "A new Goal"

    @property
    def line(self) -> str:
        return self.text


@dataclass(frozen=True)
class GoalEnded(Turn, kind="fate.goal_ended"):
    goal: int
    text: str
    ending: Ending

    told_as = "story"

    @property
    def heading(self) -> str:
        return f"A Goal {self.ending}"

    @property
    def line(self) -> str:
        return self.text

    @property
    def prompt(self) -> str:
        return {
            Ending.ACHIEVED: "It is done. What did it cost, and what does it leave unfinished?",
            Ending.FAILED: "It is too late now. Who pays for that?",
            Ending.ABANDONED: "What has come to matter more?",
        }[self.ending]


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
    def heading(self) -> str:
        return self.intent or f"{self.action.words} with {self.hero.skill}"

    @property
    def caption(self) -> str:
        return f"{self.heading}: {self.result.words.lower()}"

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
        parts = [f"{self.track} stress box {self.box}"] * bool(self.box)
        parts += [f"the {each.label} consequence “{each.text}”" for each in self.consequences]
        replaced = f", which replaces “{self.replaced}”" if self.replaced else ""
        return f"{self.name} absorbs a hit of {self.shifts} with {listed(parts)}{replaced}"


@dataclass(frozen=True)
class FoeMoved(Remark, kind="fate.foe"):
    name: str
    what: str

    @property
    def caption(self) -> str:
        return f"{self.name}: {self.what}"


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


_CONFLICT_ENDS = {
    "won": ("wins", "How does it end, and what becomes of the losers?"),
    "conceded": ("concedes", "They get what they were after. On what terms of your own do you get away?"),
    "taken_out": ("is taken out", "The other side decides your fate. What do they do with you?"),
    "called_off": ("breaks off", "What stops the fight?"),
}


@dataclass(frozen=True)
class ConflictEnded(Turn, kind="fate.conflict_ended"):
    hero: str
    how: str
    points: Points

    told_as = "story"
    heading = "The outcome"

    @property
    def line(self) -> str:
        return f"{self.hero} {_CONFLICT_ENDS[self.how][0]}"

    @property
    def detail(self) -> str:
        return f"Stress clears. {self.points}" if self.how == "conceded" else "Stress clears."

    @property
    def prompt(self) -> str:
        return _CONFLICT_ENDS[self.how][1]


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


@dataclass(frozen=True)
class MilestoneReached(Turn, kind="fate.milestone"):
    size: str
    hero: str
    gains: tuple[str, ...]

    told_as = "story"

    @property
    def heading(self) -> str:
        return f"A {self.size} milestone"

    @property
    def line(self) -> str:
        return f"{self.hero} takes stock"

    @property
    def detail(self) -> str:
        return " ".join(self.gains)

    @property
    def prompt(self) -> str:
        return f"How has all this changed {self.hero}?"
