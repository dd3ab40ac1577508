"""What is private in an Any game campaign. Its rows are read, and not its state, since they outlast a removal."""

from collections import defaultdict
from typing import Any

from django.apps import apps as present_apps
from django.db.models import Q
from django.db.models.fields.json import KT

from campaigns.common.folding import fold
from campaigns.games.anygame.rules import concealing
from campaigns.games.anygame.rules.concealing import A_SHEET, Concealed
from campaigns.games.anygame.rules.facts import Built
from campaigns.games.anygame.rules.whose import OfASheet
from campaigns.journal import facts
from campaigns.play.engine.games import Secrecy
from campaigns.play.rules.changes import Corrected
from campaigns.play.rules.tray import Rolled

_VALUES = ("number", "counter", "track")
KINDS = (
    *(kind for kind, fact in facts.kinds("anygame").items() if issubclass(fact, OfASheet) and not fact.backstage),
    Rolled.kind,
    Corrected.kind,
)


def read(campaign: Any, apps: Any = present_apps) -> Concealed:
    """A migration passes its own `apps`."""

    def rows(label: str) -> Any:
        return apps.get_model(label).objects.filter(campaign=campaign.pk)

    sheets = {row["number"]: row for row in rows("anygame.Sheet").values("number", "name", "private", "is_world")}
    parts = list(
        rows("anygame.Part").values("number", "sheet", "kind", "name", "private", thread=KT("details__thread"))
    )
    threads: set[str] = set()
    if tied_to := {fold(part["thread"]) for part in parts if part["thread"]}:
        private = rows("journal.Subject").filter(Q(key__in=tied_to) | ~Q(former_keys=[]), private=True)
        for named in (private, rows("journal.GoneName")):
            for name, former in named.values_list("name", "former_keys"):
                threads.update((fold(name), *former))
    ticked = {row["number"] for row in (*sheets.values(), *parts) if row["private"]}
    tied = {part["number"] for part in parts if part["sheet"] in ticked or fold(part["thread"] or "") in threads}
    if not (numbers := ticked | tied):
        return Concealed()
    names = _names(rows("journal.Entry"), [*sheets.values(), *parts])
    values = [part for part in parts if part["kind"] in _VALUES]
    public = {part["name"].casefold() for part in values if part["number"] not in numbers}
    return Concealed(
        frozenset(numbers),
        frozenset(ticked),
        frozenset(name for number in sheets.keys() & ticked for name in names[number]),
        frozenset(
            (part["sheet"] if name in public and not sheets[part["sheet"]]["is_world"] else 0, name)
            for part in values
            if part["number"] in numbers
            for name in names[part["number"]]
        ),
        frozenset(
            [
                *(fold(part["thread"]) for part in parts if part["thread"] and part["number"] in numbers),
                *(fold(sheets[number]["name"]) for number in sheets.keys() & ticked),
            ]
        ),
    )


def _names(entries: Any, things: list[dict[str, Any]]) -> dict[int, set[str]]:
    """Every name that each sheet and part has had, without case."""
    names: dict[int, set[str]] = defaultdict(set, {each["number"]: {each["name"].casefold()} for each in things})
    for built in entries.filter(kind=Built.kind).values_list("data", flat=True).iterator():
        whose = built["whose"]
        names[whose["sheet"]].add(whose["owner"].casefold())
        names[whose["part"] or whose["sheet"]].update(
            filter(None, (whose["name"].casefold(), built["former"].casefold()))
        )
    corrections = entries.filter(kind=Corrected.kind, data__subject=A_SHEET).order_by("-number")
    for corrected in corrections.values_list("data", flat=True):
        for change in corrected["changes"]:
            for known in (each for each in names.values() if change["after"].casefold() in each):
                known.add(change["before"].casefold())
    return names


SECRECY = Secrecy(KINDS, concealing.marked, read)
