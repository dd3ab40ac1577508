"""A Post Factum campaign looked back on, from the facts in its journal."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from campaigns.common.wording import listed
from campaigns.games.postfactum import models
from campaigns.games.postfactum.rules.facts import Called, CameHome, Departed, Died, Encountered, Strength, Wiped
from campaigns.games.postfactum.rules.state import State
from campaigns.journal.markdown.parsing import as_typed
from campaigns.journal.markdown.prose import plain_text
from campaigns.journal.models import Entry, Note
from campaigns.journal.timeline.entries import to_read
from campaigns.play import charts
from campaigns.play.charts import Columns, Datum

# What a stone has room for, in notes and in characters. The journal has the rest.
MAX_EPITAPHS, LONGEST_EPITAPH = 5, 4000
EXPEDITIONS_PER_PAGE = 8
MAX_DANGERS = 12
MAX_DEPARTURES = 40


@dataclass
class Trip:
    """An expedition that has set out."""

    entry: int
    called: Called
    departure: Entry
    departed: Departed
    met: list[Encountered] = field(default_factory=list)
    end: CameHome | Wiped | None = None
    forecast: models.DepartureForecast | None = None

    @property
    def outcome(self) -> str:
        if isinstance(self.end, Wiped):
            return "Nobody came home."
        if self.end is None:
            return f"Still on the road, past {len(self.met)} of {self.departed.encounters}."
        who = f"They came home without {listed(self.end.lost)}" if self.end.lost else "Everyone came home"
        return f"{who}, with {self.end.xp.total}\u00a0XP."

    def sp_charts(self) -> list[Columns]:
        """One for each adventurer, all to one scale."""
        tolls = [{toll.adventurer: toll for toll in each.blow.tolls} for each in self.met]
        highest = max(toll.max_sp for each in tolls for toll in each.values())
        everyone = {number: toll for each in reversed(tolls) for number, toll in each.items()}
        drawn = []
        for number in {**tolls[0], **everyone}:
            data = [Datum("Start", everyone[number].before)]
            for met, each in zip(self.met, tolls, strict=True):
                toll, label = each.get(number), str(met.position)
                data.append(Datum(label, toll.after if toll else None, "†" if toll and toll.died else "", met.name))
            drawn.append(charts.columns(everyone[number].name, data, highest))
        return drawn


@dataclass
class Cost:
    name: str
    met: int = 0
    sp: int = 0
    resources: int = 0
    deaths: int = 0
    # Of the costliest danger's points.
    sp_share: float = 0
    share: float = 0


@dataclass(frozen=True)
class Grave:
    died: Died
    entry: int
    # The encounter in which they fell, or the death's own entry where it was a correction.
    fell_in: int
    epitaphs: list[Note]

    @property
    def fell(self) -> str:
        return f"Fell on expedition {self.died.ordinal}" + (f": {self.died.danger}" if self.died.danger else "")


@dataclass(frozen=True)
class Chronicle:
    page: Page[Trip]
    homecomings: int
    growth: list[Columns]
    costs: list[Cost]
    graves: list[Grave]


def chronicle(journal: QuerySet[Entry], state: State, page: str | None) -> Chronicle:
    kinds = [each.kind for each in (Called, Departed, Encountered, Died, CameHome, Wiped)]
    entries = list(journal.filter(kind__in=kinds))
    trips = _trips(entries)
    shown = Paginator(trips[::-1], EXPEDITIONS_PER_PAGE).get_page(page)
    stored = models.DepartureForecast.objects.in_bulk([trip.departure.pk for trip in shown])
    for trip in shown:
        trip.forecast = stored.get(trip.departure.pk)
    homecomings = sum(isinstance(trip.end, CameHome) for trip in trips)
    return Chronicle(shown, homecomings, _growth(trips, state), _costs(trips, state), graves(journal, entries))


def _trips(entries: Sequence[Entry]) -> list[Trip]:
    """One whose call or departure is hidden from these readers is left out."""
    trips: list[Trip] = []
    call, trip = None, None
    for entry in entries:
        match fact := entry.fact:
            case Called():
                call, trip = (entry.number, replace(fact, reason=entry.title or fact.reason)), None
            case Departed():
                call, trip = None, call and Trip(*call, entry, fact)
                trips += [trip] if trip else []
            case Encountered() if trip:
                trip.met.append(fact)
            case CameHome() | Wiped() if trip:
                trip.end, trip = fact, None
    return trips


def _growth(trips: Sequence[Trip], state: State) -> list[Columns]:
    moments = [(str(trip.called.ordinal), trip.departed.strength) for trip in trips[-MAX_DEPARTURES:]]
    if trips and state.party.formed and not state.departed:
        moments.append(("Now", Strength.of(state.party.members)))
    measures = {
        "adventurers": "Adventurers",
        "max_sp": "Maximum SP",
        "expertise": "Expertise",
        "resources": "Resources",
    }
    return [
        charts.columns(title, [Datum(label, getattr(strength, name)) for label, strength in moments])
        for name, title in measures.items()
    ]


def _costs(trips: Sequence[Trip], state: State) -> list[Cost]:
    names = {danger.number: danger.name for danger in state.dangers}
    costs: dict[int, Cost] = {}
    for met in (each for trip in trips for each in trip.met):
        cost = costs.setdefault(met.danger, Cost(names.get(met.danger, met.name)))
        cost.met += 1
        cost.sp += sum(toll.lost for toll in met.blow.tolls)
        cost.resources += met.blow.spent
        cost.deaths += len(met.blow.dead)
    felt = [cost for cost in costs.values() if cost.sp or cost.resources]
    dearest = sorted(felt, key=lambda cost: -cost.sp - cost.resources)[:MAX_DANGERS]
    for cost in dearest:
        most = dearest[0].sp + dearest[0].resources
        cost.sp_share, cost.share = cost.sp / most, (cost.sp + cost.resources) / most
    return dearest


def graves(journal: QuerySet[Entry], entries: Sequence[Entry]) -> list[Grave]:
    """Those of the dead among `entries`, with such epitaphs as `journal` holds."""
    deaths = {entry.pk: entry.fact for entry in entries if isinstance(entry.fact, Died)}
    if not deaths:
        return []
    # A correction can bring someone back, and they may die again.
    fallen = models.Adventurer.objects.filter(campaign=entries[0].campaign_id, sp=0)
    dead = set(
        fallen.filter(number__gte=min(each.adventurer for each in deaths.values())).values_list("number", flat=True)
    )
    epitaphs: dict[int | None, list[Note]] = {}
    telling = journal.filter(note__tells__kind=Died.kind, note__tells__gte=min(deaths), note__tells__lte=max(deaths))
    keys: dict[int, list[int]] = {}
    for told, key in telling.values_list("note__tells", "pk").iterator():
        keys.setdefault(told, []).append(key)
    for carved in to_read(
        journal.filter(pk__in=[key for each in keys.values() for key in each[:MAX_EPITAPHS]])
    ).iterator(20):
        html = carved.note.html
        html = html if len(html) <= LONGEST_EPITAPH else as_typed(f"{plain_text(html[:LONGEST_EPITAPH])}…")
        epitaphs.setdefault(carved.note.tells_id, []).append(Note(html=html, told_as="epitaph", private=carved.private))
    found, encounter = {}, 0
    for entry in entries:
        if isinstance(fact := entry.fact, Encountered):
            encounter = entry.number
        elif isinstance(fact, Died) and fact.adventurer in dead:
            fell_in = encounter if fact.danger else entry.number
            found[fact.adventurer] = Grave(fact, entry.number, fell_in, epitaphs.get(entry.pk, []))
    return sorted(found.values(), key=lambda grave: grave.entry)
