"""A Fate Solo campaign looked back on, from the facts in its journal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from campaigns.common.wording import listed, signed
from campaigns.games.fate.rules.facts.actions import Rolled
from campaigns.games.fate.rules.facts.hero import GoalEnded
from campaigns.games.fate.rules.facts.scenes import SceneBegan, SceneEnded
from campaigns.games.fate.rules.state import Aspect, State
from campaigns.journal.facts import Fact
from campaigns.journal.models import Entry
from campaigns.play import charts
from campaigns.play.charts import Columns, Datum
from campaigns.play.rules.asking import Answered
from oracle.dice import Roll
from oracle.rules.answers import FATE_DICE, ROLLS
from oracle.rules.surprises import MAX_FACTOR, Level, Surprise

SCENES_PER_PAGE = 20
MARKS = {Level.MINOR: "!", Level.MODERATE: "!!", Level.MAJOR: "!!!"}
FAIR_TOTALS = Counter(map(sum, product((-1, 0, 1), repeat=FATE_DICE)))


@dataclass(frozen=True)
class PastSurprise:
    entry: int
    question: str
    surprise: Surprise


@dataclass(frozen=True)
class PastScene:
    entry: int
    began: SceneBegan
    surprises: list[PastSurprise]
    # Between its end and the next scene. They count toward neither.
    afterwards: list[PastSurprise] = field(default_factory=list)

    @property
    def datum(self) -> Datum:
        levels = [each.surprise.level for each in self.surprises]
        greatest = max(levels, key=list(Level).index, default=None)
        note = listed(f"a {level} surprise" for level in levels)
        return Datum(str(self.began.ordinal), self.began.factor, MARKS[greatest] if greatest else "", note)


@dataclass(frozen=True)
class PastGoal:
    entry: int
    ended: GoalEnded
    scene: int


@dataclass(frozen=True)
class Fairness:
    rolls: int
    by_hand: int
    mean: float
    totals: Columns


@dataclass(frozen=True)
class Chronicle:
    page: Page[PastScene]
    scenes: list[PastScene]
    factor: Columns
    surprises: int
    # Before the first scene, on the page that has it.
    beforehand: list[PastSurprise]
    past_goals: list[PastGoal]
    open_goals: list[Aspect]
    fairness: Fairness


def chronicle(journal: QuerySet[Entry], state: State, page: str | None) -> Chronicle:
    scenes: list[PastScene] = []
    goals: list[PastGoal] = []
    rolls: list[Roll] = []
    beforehand: list[PastSurprise] = []
    stretch = beforehand
    surprises = 0
    kinds = [each.kind for each in (SceneBegan, SceneEnded, Answered, Rolled, GoalEnded)]
    for entry in journal.filter(kind__in=kinds):
        rolls += _fate_rolls(entry.fact)
        match fact := entry.fact:
            case SceneBegan():
                stretch = []
                scenes.append(PastScene(entry.number, replace(fact, title=entry.title or fact.title), stretch))
            case SceneEnded() if scenes:
                stretch = scenes[-1].afterwards
            case Answered():
                stretch += [PastSurprise(entry.number, fact.text, each) for each in fact.surprises]
                surprises += len(fact.surprises)
            case GoalEnded():
                goals.append(PastGoal(entry.number, fact, scenes[-1].began.ordinal if scenes else 0))
    shown = Paginator(scenes[::-1], SCENES_PER_PAGE).get_page(page)
    in_order = list(shown)[::-1]
    return Chronicle(
        shown,
        in_order,
        charts.columns("Surprise Factor", [scene.datum for scene in in_order], MAX_FACTOR),
        surprises,
        [] if shown.has_next() else beforehand,
        goals,
        [aspect for aspect in state.in_play if aspect.is_goal],
        _fairness(rolls),
    )


def _fate_rolls(fact: Fact) -> Iterator[Roll]:
    """Dice that a reroll replaced count too, or invokes would make the dice look kind."""
    if isinstance(fact, Answered):
        yield from (fact.roll, *(each.roll for each in fact.surprise_rolls))
    elif isinstance(fact, Rolled):
        for side in (fact.hero, fact.opposition):
            yield from (roll for roll in (*side.discarded, side.roll) if roll)


def _fairness(rolls: Sequence[Roll]) -> Fairness:
    seen = Counter(roll.total for roll in rolls)
    fair = {total: len(rolls) * FAIR_TOTALS[total] / ROLLS for total in sorted(FAIR_TOTALS)}
    data = [Datum(signed(total), seen[total], "", f"fair dice {each:.1f}", each) for total, each in fair.items()]
    mean = sum(roll.total for roll in rolls) / max(1, len(rolls))
    return Fairness(len(rolls), sum(roll.by_hand for roll in rolls), mean, charts.columns("Totals of 4dF", data))
