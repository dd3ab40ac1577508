"""Scenes, game sessions and scenarios."""

from dataclasses import dataclass
from enum import StrEnum

from campaigns.fate.rules import prompts
from campaigns.fate.rules.facts.parts import Points
from campaigns.fate.rules.prompts import Cue
from campaigns.fate.rules.state import SCENARIO
from campaigns.journal.facts import Fact, Keepsake, Remark
from campaigns.journal.wording import counted, listed
from campaigns.play.rules.asking import FactorMoved
from oracle.dice import Roll


@dataclass(frozen=True)
class ScenarioBegan(Fact, kind="fate.scenario"):
    ordinal: int
    title: str
    points: Points

    bookkeeping = False

    @property
    def caption(self) -> str:
        return f"{self.numbered}: {self.title}" if self.title else self.numbered

    @property
    def numbered(self) -> str:
        return f"Scenario {self.ordinal}"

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

    @property
    def told_as(self) -> str:  # type: ignore[override]
        return "epilogue" if self.period == SCENARIO else ""

    @property
    def prompt(self) -> str:
        return "What is settled, what has changed for good, and what is left hanging?" if self.told_as else ""


@dataclass(frozen=True)
class SceneBegan(Fact, kind="fate.scene"):
    scene: int
    ordinal: int
    title: str
    aspects: tuple[str, ...]
    factor: int
    hero: str
    goal: str
    cue: Cue | None = None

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
        return f"{self.numbered}: {self.title}" if self.title else self.numbered

    @property
    def numbered(self) -> str:
        return f"Scene {self.ordinal}"

    @property
    def prompt(self) -> str:
        return prompts.scene(self.ordinal, self.hero, self.aspects, self.goal, self.cue)


class Part(StrEnum):
    AIM = "aim"
    PLACE = "place"
    PERSON = "person"
    ASPECT = "aspect"
    COMPLICATION = "complication"

    @property
    def words(self) -> str:
        return {
            "aim": "It is about",
            "place": "Where",
            "person": "With",
            "aspect": "It touches on",
            "complication": "In the way",
        }[self]


@dataclass(frozen=True)
class Strand:
    part: Part
    text: str
    rolls: tuple[Roll, ...]
    # It is from a table, and not from the story so far.
    is_new: bool = False


@dataclass(frozen=True)
class SceneSuggested(Fact, kind="fate.suggested"):
    strands: tuple[Strand, ...]

    has_brief = True

    @property
    def keepsakes(self) -> list[Keepsake]:
        kinds = {Part.PERSON: "character", Part.PLACE: "place"}
        return [Keepsake(kinds[each.part], each.text) for each in self.strands if each.part in kinds and each.is_new]

    @property
    def caption(self) -> str:
        return f"A scene is suggested: {'; '.join(each.text for each in self.strands)}"

    @property
    def private(self) -> bool:
        """It can name any of the cast, and may never be played."""
        return True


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
