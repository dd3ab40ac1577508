"""A campaign's private names: those of its private cast, and those that have outlasted their member."""

import json
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from django.db.models import TextField
from django.db.models.functions import Cast

from campaigns.journal import prose, secrets
from campaigns.journal.folding import fold
from campaigns.journal.models import Campaign, Subject
from campaigns.journal.names import Name, Names

# The kind of the fact that corrects a game's own people, and what it calls the things that they are named by.
CORRECTED, _NAMED_BY = "play.corrected", ("name", "safe place")
SOMETHING = "something"
USUAL_STAND_INS: dict[str, str] = {Subject.Kind.CHARACTER: "someone", Subject.Kind.PLACE: "somewhere"}
_REMEMBERED = 32


class _Row(NamedTuple):
    number: int
    kind: str
    name: str
    stand_in: str
    # These two are JSON, which is read only when the names have changed.
    former_keys: str
    other_uses: str


def usual_stand_in(kind: str) -> str:
    return USUAL_STAND_INS.get(kind, SOMETHING)


def renamings(campaign: Campaign) -> list[tuple[str, str]]:
    """The folded names before and after each correction of one of the game's people or places, in order."""
    corrections = campaign.entries.filter(kind=CORRECTED).order_by("number").values_list("data", flat=True)
    changes = (change for data in corrections.iterator() for change in data["changes"] if change["what"] in _NAMED_BY)
    return [(fold(change["before"]), fold(change["after"])) for change in changes]


class PrivateNames:
    """Read afresh for each request, so that none is ever out of date. Only their compiled form is cached."""

    def __init__(self, campaign: Campaign) -> None:
        columns = (
            "number",
            "kind",
            "name",
            "stand_in",
            Cast("former_keys", TextField()),
            Cast("other_uses", TextField()),
        )
        private, gone = campaign.subjects.filter(private=True), campaign.gone_names.all()
        self._rows = frozenset(private.values_list(*columns).union(gone.values_list(*columns), all=True))
        self._renamings = tuple(renamings(campaign)) if self._rows else ()
        public = campaign.subjects.filter(private=False).values_list("key", flat=True)
        # The names that others of the cast have now.
        self._others = frozenset(public) if self._rows else frozenset()

    def compiled(self, withheld: tuple[str, ...] = ()) -> Names:
        """`withheld` are further words to cover."""
        return _compiled(self._rows, self._renamings, self._others, withheld)


@lru_cache(_REMEMBERED)
def _compiled(
    rows: frozenset[_Row], renamed: tuple[tuple[str, str], ...], others: frozenset[str], withheld: tuple[str, ...]
) -> Names:
    if withheld:
        further = (Name(0, (fold(words),), SOMETHING) for words in withheld)
        return Names([*_compiled(rows, renamed, others, ()).every, *further], others)
    aliases: dict[str, set[str]] = defaultdict(set)
    for before, after in renamed:
        aliases[before].add(after)
        aliases[after].add(before)
    known = [_Row(*row) for row in sorted(rows)]
    spellings = [_spellings(row, aliases, others) for row in known]
    plain = Names(Name(0, each, "") for each in spellings)
    names = (
        Name(row.number, each, _stand_in(row, plain), frozenset(json.loads(row.other_uses)), row.kind == "character")
        for row, each in zip(known, spellings, strict=True)
    )
    return Names(names, others)


def _spellings(row: _Row, aliases: dict[str, set[str]], others: frozenset[str]) -> tuple[str, ...]:
    """Whoever has a name now comes before anyone who had it."""
    found: dict[str, None] = {}
    waiting = [*json.loads(row.former_keys), fold(row.name)]
    while waiting:
        if (key := waiting.pop()) not in found and key not in others:
            found[key] = None
            waiting += sorted(aliases.get(key, ()))
    return tuple(found)


def _stand_in(row: _Row, names: Names) -> str:
    """The player's words go out too, so they may hold neither a secret nor a private name."""
    words = " ".join(prose.with_links_as_words(secrets.removed(row.stand_in)).split())
    return words if words and not names.find(words) else usual_stand_in(row.kind)
