"""The hero's sheet, Goals, fate points and milestones."""

from dataclasses import dataclass

from campaigns.games.fate.rules import prompts
from campaigns.games.fate.rules.facts.parts import Labelled, Points, Turn
from campaigns.games.fate.rules.state import Ending
from campaigns.journal.facts import Fact, Remark


@dataclass(frozen=True)
class Introduced(Fact, kind="fate.introduced"):
    name: str
    aspects: tuple[Labelled, ...]

    bookkeeping = False
    gist = None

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
        return prompts.compel(self.aspect, self.points.after) if self.accepted else ""

    @property
    def idea(self) -> str:
        return "complication" if self.accepted else ""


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
            Ending.ACHIEVED: f"“{self.text}” is done. Whose life does that change?",
            Ending.FAILED: f"It is too late now for “{self.text}”. Who pays for that?",
            Ending.ABANDONED: f"What has come to matter more than “{self.text}”?",
        }[self.ending]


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
        return prompts.milestone(self.size, self.hero)
