"""The card on which a ruleset's tables are browsed by their collections, and a whole collection is rolled."""

from functools import partial
from typing import Any

from campaigns.games.anygame.forms.ruled.base import RuledForm
from campaigns.games.anygame.rules.ruled import oracles
from campaigns.games.anygame.rules.state import State
from campaigns.play.forms.fields import Picks
from campaigns.play.rules.moves import Move, Unchanged
from campaigns.rulesets.rules.contents import Collection, Kind


class OraclesForm(RuledForm):
    card = "games/anygame/ruled/oracles.html"
    undrawn = ("tables",)

    def prepare(self) -> None:
        self.check_has_ruleset()
        self.collection = self.ruleset.get(self.named("at"), Collection)
        self.held = oracles.tables_in(self.ruleset, self.collection) if self.collection else []
        usual = oracles.usual_tables(self.ruleset, self.collection) if self.collection else []
        self.fields["tables"] = Picks([table.id for table, _ in self.held], initial=[each.id for each in usual])
        self.rolls = len(self.held) > 1

    def context(self) -> dict[str, Any]:
        shown, ticked = {group.id for _, group in self.held if group}, self["tables"].value() or ()
        inside = (
            self.collection.contents if self.collection else [each.id for each in self.ruleset.shelved(Kind.TABLES)]
        )
        return super().context() | {
            "collection": self.collection,
            "collections": [found for id in inside if id not in shown and (found := self.ruleset.get(id, Collection))],
            "held": [(table, group, table.id in ticked) for table, group in self.held],
        }

    def move(self) -> Move[State]:
        if not self.collection:
            raise Unchanged("Choose a collection.")
        tables = [table for table, _ in self.held if table.id in self.cleaned_data["tables"]]
        return partial(oracles.generate, ruleset=self.ruleset, collection=self.collection, tables=tables)
