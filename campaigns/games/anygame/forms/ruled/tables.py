"""The card of a ruleset's tables: to browse and search them, and to roll one or a whole collection."""

from functools import partial
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.common.fields import LineField
from campaigns.common.folding import fold
from campaigns.games.anygame.forms.ruled.base import RuledForm
from campaigns.games.anygame.rulebook import ruleset_of
from campaigns.games.anygame.rules.parts import MAX_KEY, MAX_LINE
from campaigns.games.anygame.rules.ruled import oracles
from campaigns.games.anygame.rules.state import State
from campaigns.play.forms.fields import Picks
from campaigns.play.forms.tray import TABLES_ON_A_CARD, TableForm
from campaigns.play.rules.moves import IllegalMove, Move, Unchanged
from campaigns.rulesets.rules.contents import Collection, Kind, Table
from campaigns.rulesets.rules.ruleset import Ruleset
from oracle.storable import storable


def tables_called(ruleset: Ruleset, words: str) -> list[Table]:
    """The one that has just that name, or else all that have those words in theirs."""
    wanted, tables = fold(words), ruleset.every(Table)
    exact = [each for each in tables if fold(each.full_name) == wanted] or [
        each for each in tables if fold(each.name) == wanted
    ]
    found = (
        exact
        if len(exact) == 1
        else [each for each in tables if all(word in fold(each.full_name) for word in wanted.split())]
    )
    return found if wanted else []


class OraclesForm(RuledForm):
    card = "games/anygame/ruled/oracles.html"
    rolls = previews = True
    undrawn = ("table", "tables", "all")
    # Set when the words are not those of one table, so the card lists what they find instead.
    is_searching = False

    q = LineField(MAX_LINE, required=False, label="Find a table", widget=forms.SearchInput)
    table = LineField(MAX_KEY, required=False)
    all = forms.BooleanField(required=False)

    def prepare(self) -> None:
        self.check_has_ruleset()
        self.collection = self.ruleset.get(self.named("at"), Collection)
        self.held = oracles.tables_in(self.ruleset, self.collection) if self.collection else []
        usual = oracles.usual_tables(self.ruleset, self.collection) if self.collection else []
        self.fields["tables"] = Picks([table.id for table, _ in self.held], initial=[each.id for each in usual])
        self.fields["q"].widget.attrs["autocomplete"] = "off"

    def context(self) -> dict[str, Any]:
        ruleset, words, here = self.ruleset, self.so_far("q", ""), self.collection
        shown = {group.id for _, group in self.held if group}
        inside = (
            [ruleset.get(id, Collection) for id in here.contents if id not in shown]
            if here
            else ruleset.shelved(Kind.TABLES)
        )
        named = (
            each for each in ruleset.every(Collection) if each.kind is Kind.TABLES and fold(words) in fold(each.name)
        )
        ticked = self["tables"].value() or ()
        return super().context() | {
            "collection": here,
            "words": words,
            "collections": list(named)[:TABLES_ON_A_CARD] if words else list(filter(None, inside)),
            "found": tables_called(ruleset, words)[:TABLES_ON_A_CARD],
            "held": [(table, group, table.id in ticked) for table, group in self.held],
        }

    def move(self) -> Move[State]:
        typed = self.cleaned_data
        if typed["all"] and self.collection:
            tables = [table for table, _ in self.held if table.id in typed["tables"]]
            return partial(oracles.generate, ruleset=self.ruleset, collection=self.collection, tables=tables)
        found = [self.ruleset.get(typed["table"], Table)] if typed["table"] else tables_called(self.ruleset, typed["q"])
        if len(found) != 1:
            self.is_searching = True
            raise Unchanged("No one table has that name.")
        if not found[0]:
            raise IllegalMove("This campaign’s ruleset has no such table.")
        return partial(oracles.consult, ruleset=self.ruleset, table=found[0])

    def stays_open(self, after: State) -> QueryDict | None:
        return self.typed() if self.is_searching else None


class AnyTableForm(TableForm):
    """A name that none of the player's own tables has may be that of one of the ruleset's."""

    def move(self) -> Move[State]:
        try:
            return super().move()
        except Unchanged:
            ruleset = ruleset_of(self.played.owner_id, self.state.packages)
            self.found = tables_called(ruleset, storable(self.cleaned_data["q"]))
            if len(self.found) != 1:
                raise
        self.is_searching = False
        return partial(oracles.consult, ruleset=ruleset, table=self.found[0])

    def leads_to(self, after: State) -> str:
        return "oracles" if self.is_searching and self.found else ""
