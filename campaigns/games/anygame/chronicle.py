"""An Any game campaign looked back on: each counter and track over time, from the facts in its journal."""

from collections import deque
from dataclasses import dataclass, field

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from campaigns.games.anygame.rules.facts import Counted, SceneOpened
from campaigns.games.anygame.rules.parts import Shape, how_full
from campaigns.games.anygame.rules.state import State
from campaigns.journal.models import Entry
from campaigns.play import charts
from campaigns.play.charts import Columns, Datum

CHARTS_PER_PAGE = 40
MAX_COLUMNS = 40
# A higher bound than this, such as a purse's, would flatten its chart.
MAX_SCALE = 100


@dataclass
class History:
    """Of one counter or track. Presses that read as one line are one change."""

    latest: Counted
    entry: int = 0
    changes: int = 0
    # Each value, with the scene in which it was reached.
    values: deque[tuple[int, int]] = field(default_factory=lambda: deque(maxlen=MAX_COLUMNS))

    @property
    def now(self) -> str:
        fact = self.latest
        return how_full(fact.after, fact.high or 0, fact.shape) if fact.shape else str(fact.after)

    @property
    def chart(self) -> Columns:
        data, last = [], 0
        for value, scene in self.values:
            data.append(Datum(f"S{scene}" if scene != last else "", value, note=f"scene {scene}" if scene else ""))
            last = scene
        high = self.latest.high or 0
        title = self.latest.whose.name + (", in ticks" if self.latest.shape is Shape.PROGRESS else "")
        return charts.columns(title, data, high if high <= MAX_SCALE else 0)


@dataclass(frozen=True)
class Chronicle:
    page: Page[History]


def chronicle(journal: QuerySet[Entry], state: State, page: str | None) -> Chronicle:
    histories: dict[int, History] = {}
    scene = 0
    places = list(journal.values_list("number", flat=True))
    before = dict(zip(places[1:], places, strict=False))
    for entry in journal.filter(kind__in=(SceneOpened.kind, Counted.kind)).defer("folded").iterator(500):
        match fact := entry.fact:
            case SceneOpened():
                scene = fact.ordinal
            case Counted(high=int()):
                history = histories.setdefault(fact.whose.part, History(fact))
                if not history.values:
                    history.values.append((fact.before, scene))
                elif before.get(entry.number) == history.entry and history.latest.joined(fact):
                    history.values.pop()
                    history.changes -= 1
                history.values.append((fact.after, scene))
                history.latest, history.entry, history.changes = fact, entry.number, history.changes + 1
    ordered = sorted(histories.values(), key=lambda each: (each.latest.whose.sheet, each.latest.whose.part))
    return Chronicle(Paginator(ordered, CHARTS_PER_PAGE).get_page(page))
