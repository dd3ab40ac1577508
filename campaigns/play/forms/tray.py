"""The cards for the dice tray and the library's tables, which every game has."""

from functools import cached_property, partial
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.common.fields import LineField
from campaigns.journal.models import Campaign
from campaigns.library import catalogue, collections
from campaigns.play.forms.base import MoveForm
from campaigns.play.forms.fields import name_field
from campaigns.play.rules import tray
from campaigns.play.rules.moves import IllegalMove, Move, Unchanged
from campaigns.play.rules.tray import Rolled
from campaigns.rulesets import shelf
from campaigns.rulesets.rules import contents, searching
from campaigns.rulesets.rules.limits import MAX_ID
from campaigns.rulesets.rules.ruleset import Ruleset
from oracle.dice.notation import MAX_NOTATION, read_several
from oracle.dice.terms import BadNotation
from oracle.storable import storable
from oracle.tables.table import MAX_TITLE, Table

COMMON_DICE = ("d4", "d6", "d8", "d10", "d12", "d20", "d100", "2d6", "d66", "4dF")
RECENT = 5
TABLES_ON_A_CARD = 30


def recent_rolls(campaign: Campaign) -> dict[int, Rolled]:
    """Return the newest distinct rolls by entry number, except common ones that have a button already."""
    recent: dict[tuple[str, str], tuple[int, Rolled]] = {}
    entries = campaign.entries.filter(kind=Rolled.kind).only("campaign", "number", "kind", "data", "format")
    for entry in entries.order_by("-number")[: 4 * RECENT]:
        fact = entry.fact
        if isinstance(fact, Rolled) and (fact.label or fact.notation.removeprefix("1") not in COMMON_DICE):
            recent.setdefault((fact.notation, fact.label), (entry.number, fact))
    return dict(list(recent.values())[:RECENT])


class DiceForm(MoveForm[Any]):
    card = "play/cards/dice.html"
    rolls = True
    undrawn = ("quick", "again", "tray")

    notation = LineField(MAX_NOTATION, required=False, label="Dice")
    label = name_field("What for (optional)")
    quick = LineField(10, required=False)
    again = forms.IntegerField(required=False)
    # Set when the roll is made from the card, which then stays open, since another roll often follows.
    tray = forms.BooleanField(required=False)

    def prepare(self) -> None:
        self.fields["notation"].widget.attrs |= {"placeholder": "4d6kh3, d20+2", "autocapitalize": "off", "dir": "ltr"}

    def context(self) -> dict[str, Any]:
        return {"common": COMMON_DICE, "recent": self.recent}

    def stays_open(self, after: Any) -> QueryDict | None:
        return QueryDict() if self.cleaned_data["tray"] else None

    @cached_property
    def recent(self) -> dict[int, Rolled]:
        return recent_rolls(self.played)

    def move(self) -> Move[Any]:
        typed = self.cleaned_data
        notation, label = typed["quick"] or typed["notation"], typed["label"]
        if typed["again"]:
            if typed["again"] not in self.recent:
                raise IllegalMove("That roll is no longer among the recent ones.")
            notation, label = self.recent[typed["again"]].notation, self.recent[typed["again"]].label
        try:
            return partial(tray.roll_dice, rolls=read_several(notation), label=label)
        except BadNotation as error:
            raise IllegalMove(str(error), "notation") from error


class TableForm(MoveForm[Any]):
    card = "play/cards/table.html"
    rolls = previews = True
    undrawn = ("table",)
    # Set when the query is not a table's exact name, so the card lists the matching tables instead.
    is_searching = False

    q = forms.Field(required=False, label="Find a table, by its name or any row", widget=forms.SearchInput)
    table = LineField(MAX_ID, required=False)

    def prepare(self) -> None:
        self.fields["q"].widget.attrs |= {"autocomplete": "off", "dir": "auto"}

    @cached_property
    def ruleset(self) -> Ruleset | None:
        return shelf.played_by(self.played)

    def context(self) -> dict[str, Any]:
        owner, words = self.played.owner_id, storable(self.given.get("q", "")).strip()
        own = list(
            catalogue.own_tables(owner, words).filter(collections.offered_in(self.played))[: TABLES_ON_A_CARD + 1]
        )
        ruled = searching.search(self.ruleset, words, contents.Table) if self.ruleset else []
        return {
            "offered": [
                *map(catalogue.ruleset_listing, ruled[:TABLES_ON_A_CARD]),
                *map(catalogue.listing, own[:TABLES_ON_A_CARD]),
                *catalogue.built_in_listings(words),
            ],
            "has_more": max(len(own), len(ruled)) > TABLES_ON_A_CARD,
            "has_collections": collections.own(owner).exists,
            "pins": catalogue.pinned(self.played),
        }

    def _keyed(self, key: str) -> Table | contents.Table | None:
        if ":" in key:
            return self.ruleset.get(key, contents.Table) if self.ruleset else None
        return catalogue.find(self.played.owner_id, key)

    def _called(self, name: str) -> Table | contents.Table | None:
        """The player's own comes first, then the ruleset's, then a built-in one."""
        if own := catalogue.offered_by_name(self.played, name):
            return own
        if self.ruleset and (ruled := searching.tables_called(self.ruleset, name)):
            return ruled[0] if len(ruled) == 1 else None
        return catalogue.built_in_by_name(name)

    def move(self) -> Move[Any]:
        key, words = self.cleaned_data["table"], storable(self.cleaned_data["q"] or "").strip()
        table = self._keyed(key) if key else self._called(words[:MAX_TITLE])
        if not table and words and not key:
            self.is_searching = True
            raise Unchanged("No table has just that name.")
        if not table:
            raise IllegalMove("That table is no longer in your library." if key else "Choose a table to roll on.")
        if isinstance(table, Table):
            return partial(tray.roll_on_table, table=table, lookup=catalogue.by_name(self.played.owner_id))
        assert self.ruleset
        return partial(tray.roll_on_ruleset_table, ruleset=self.ruleset, table=table)

    def stays_open(self, after: Any) -> QueryDict | None:
        return self.typed() if self.is_searching else None
