"""Scenes, game sessions and scenarios."""

from dataclasses import dataclass

from campaigns.common.wording import counted, listed
from campaigns.games.fate.rules import prompts
from campaigns.games.fate.rules.facts.parts import Points
from campaigns.games.fate.rules.prompts import Cue
from campaigns.games.fate.rules.state import SCENARIO
from campaigns.journal.facts import Remark
from campaigns.play.rules.asking import FactorMoved
from campaigns.play.rules.scenes import ChapterHeading, SceneHeading


@dataclass(frozen=True)
class ScenarioBegan(ChapterHeading, kind="fate.scenario"):
    ordinal: int
    title: str
    points: Points

    called = "Scenario"
    template = "games/fate/facts/scenario.html"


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
        return prompts.epilogue(self.ordinal) if self.told_as else ""


@dataclass(frozen=True)
class SceneBegan(SceneHeading, kind="fate.scene"):
    scene: int
    ordinal: int
    title: str
    aspects: tuple[str, ...]
    factor: int
    hero: str
    goal: str
    cue: Cue | None = None

    template = "games/fate/facts/scene.html"

    @property
    def searchable(self) -> str:
        return ". ".join((self.caption, *self.aspects))

    @property
    def prompt(self) -> str:
        return prompts.scene(self.ordinal, self.hero, self.aspects, self.goal, self.cue)


@dataclass(frozen=True)
class SceneEnded(Remark, kind="fate.scene_ended"):
    scene: int
    ordinal: int
    factor: FactorMoved
    kept: tuple[str, ...]
    healed: tuple[str, ...]
    points: Points
    # The named foes who leave with it.
    left: tuple[str, ...] = ()

    @property
    def caption(self) -> str:
        parts = [f"Scene {self.ordinal} ends."]
        if self.factor.before != self.factor.after:
            parts.append(self.factor.caption)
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
        invokes = [f"{counted(self.free, 'free invoke')} for the hero"] if self.free else []
        if self.foe_free:
            invokes.append(f"{counted(self.foe_free, 'free invoke')} for the opposition")
        return f"{source}: “{self.text}”" + (f", with {listed(invokes)}" if invokes else "")
