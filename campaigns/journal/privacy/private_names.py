"""A campaign's private names: those of its private subjects, and those left by deleted or renamed ones."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple
from uuid import UUID

from campaigns.common.folding import fold
from campaigns.journal.markdown import prose, secrets
from campaigns.journal.models import Campaign, Subject
from campaigns.journal.privacy.names import Name, Names

# The kind of fact that records a correction by hand, and the `what` of those of its changes that are renamings.
CORRECTED, _NAMED_BY = "play.corrected", ("name", "safe place")
SOMETHING = "something"
USUAL_STAND_INS: dict[str, str] = {Subject.Kind.CHARACTER: "someone", Subject.Kind.PLACE: "somewhere"}
_REMEMBERED = 64


class _Row(NamedTuple):
    number: int
    kind: str
    name: str
    stand_in: str
    former_keys: list[str]
    other_uses: list[str]


@dataclass(frozen=True)
class Held:
    """Names to treat as private whatever their current standing. `namings` is read only when `key` is not cached."""

    key: int = 0
    # Lists of `Named.naming()`.
    namings: Iterable[list[dict[str, Any]]] = field(default=(), compare=False)


NONE_HELD = Held()


def usual_stand_in(kind: str) -> str:
    return USUAL_STAND_INS.get(kind, SOMETHING)


class Renaming(NamedTuple):
    """A correction of the name of one of the game's people or places. The names are folded."""

    entry: int
    before: str
    after: str


def renamings(campaign: Campaign) -> list[Renaming]:
    """In order of play."""
    corrections = campaign.entries.filter(kind=CORRECTED).order_by("number").values_list("number", "data")
    return [
        Renaming(number, fold(change["before"]), fold(change["after"]))
        for number, data in corrections.iterator()
        for change in data["changes"]
        if change["what"] in _NAMED_BY
    ]


def private_names(campaign: Campaign, held: Held = NONE_HELD, withheld: tuple[str, ...] = ()) -> Names:
    """Return the private names, at least as fresh as the campaign's row. `withheld` are further words to cover."""
    return _compiled(campaign.pk, campaign.names_stamp, held, withheld)


@lru_cache(_REMEMBERED)
def _compiled(key: int, stamp: UUID, held: Held, withheld: tuple[str, ...]) -> Names:
    if withheld:
        plain = _compiled(key, stamp, held, ())
        return Names([*plain.every, *(Name(0, (fold(words),), SOMETHING) for words in withheld)], plain.others)
    campaign = Campaign(pk=key)
    private, gone = campaign.subjects.filter(private=True), campaign.gone_names.order_by("pk")
    known = [_Row(*row) for rows in (private.order_by("number"), gone) for row in rows.values_list(*_Row._fields)]
    if not (known := _with_held(known, held)):
        return Names(())
    renamed = renamings(campaign)
    # The names that others of the cast have now.
    public = campaign.subjects.filter(private=False).exclude(number__in=[row.number for row in known if held.key])
    others = frozenset(public.values_list("key", flat=True))
    aliases: dict[str, set[str]] = defaultdict(set)
    for _, before, after in renamed:
        aliases[before].add(after)
        aliases[after].add(before)
    spellings = [_spellings(row, aliases, others) for row in known]
    plain = Names(Name(0, each, "") for each in spellings)
    names = (
        Name(row.number, each, _stand_in(row, plain), frozenset(row.other_uses), row.kind == "character")
        for row, each in zip(known, spellings, strict=True)
    )
    return Names(names, others)


def _with_held(rows: list[_Row], held: Held) -> list[_Row]:
    """Add the held names. A stand-in reworded since is dropped, as one wording is new and the other withdrawn."""
    now = {(row.number, row.name): row.stand_in for row in rows}
    then = [_Row(**naming) for namings in held.namings for naming in namings]
    reworded = {row.number for row in then if now.get((row.number, row.name), row.stand_in) != row.stand_in}
    return [row._replace(stand_in="") if row.number in reworded else row for row in (*then, *rows)]


def _spellings(row: _Row, aliases: dict[str, set[str]], others: frozenset[str]) -> tuple[str, ...]:
    """Return the row's current, former and corrected names, except any that another cast member has now."""
    found: dict[str, None] = {}
    waiting = [*row.former_keys, fold(row.name)]
    while waiting:
        if (key := waiting.pop()) not in found and key not in others:
            found[key] = None
            waiting += sorted(aliases.get(key, ()))
    return tuple(found)


def _stand_in(row: _Row, names: Names) -> str:
    """Return a stand-in without secrets or private names, since readers see it. Fall back on the usual one."""
    words = " ".join(prose.with_links_as_words(secrets.removed(row.stand_in)).split())
    return words if words and not names.find(words) else usual_stand_in(row.kind)
