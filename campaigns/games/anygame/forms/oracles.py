"""The card that chooses a campaign's oracle, and the shared moves as they are once it has."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from django import forms

from campaigns.common.fields import LineField
from campaigns.common.folding import fold
from campaigns.games.anygame.forms.base import SheetForm, lines_field
from campaigns.games.anygame.rules import answering, consulting, grids
from campaigns.games.anygame.rules.consulting import (
    MAX_GRID,
    MAX_INSPIRATION,
    MAX_ODDS,
    Against,
    Consulting,
    Copied,
    Likelihood,
    SceneRoll,
    Source,
)
from campaigns.games.anygame.rules.parts import MAX_CARD, MAX_LINE, MAX_VALUE, CounterPart
from campaigns.games.anygame.rules.state import State
from campaigns.library import catalogue
from campaigns.play.forms import oracle, shared_moves
from campaigns.play.forms.base import MoveForm
from campaigns.play.forms.fields import Pick
from campaigns.play.rules import asking
from campaigns.play.rules.moves import MAX_NAME, IllegalMove, Move, same_name
from campaigns.rulesets import shelf
from oracle.dice.faces import quoted
from oracle.dice.notation import notation_or_none
from oracle.dice.terms import BadNotation
from oracle.tables.rolling import Lookup
from oracle.tables.table import MAX_DICE_TEXT, MAX_TITLE, Table, table_dice

# Any other is found by its whole name.
TABLES_SUGGESTED = 500
# So many lines for the odds' tables show before the fold.
ODDS_UNFOLDED = 5
NEW = "new"
# What the form calls the built-in choice, since an empty value cannot be picked.
USUAL = "usual"


def _chips(label: str, choices: dict[str, str]) -> Pick:
    return Pick(choices, labels=choices.__getitem__, label=label, widget=forms.RadioSelect)


def _line(label: str, limit: int, placeholder: str = "", **attrs: str) -> LineField:
    field = LineField(limit, required=False, label=label)
    field.widget.attrs |= attrs | ({"placeholder": placeholder} if placeholder else {})
    return field


def _table_field(label: str, placeholder: str = "") -> LineField:
    return _line(label, MAX_TITLE, placeholder, list="tables")


class ChooseOracleForm(SheetForm):
    card = "games/anygame/cards/oracle.html"

    grid = lines_field("The grid", MAX_GRID, 7)
    grid_dice = _line("Its dice", MAX_DICE_TEXT, "1d100")
    usual = _line("Enter asks at", MAX_NAME, "The middle odds")
    doubles = _line("What doubles mean", MAX_CARD, "A twist: [[Action]], [[Theme]]")
    doubles_under = forms.BooleanField(required=False, label="Doubles count only at or under the counter")
    level_at = forms.IntegerField(
        min_value=-MAX_VALUE, max_value=MAX_VALUE, required=False, label="The odds are as asked when it is at"
    )
    scene = _table_field("A table, or dice", "Nothing")
    over = _line("Over the counter", MAX_LINE, "As expected")
    odd = _line("At or under it, and odd", MAX_LINE, "Not as expected")
    even = _line("At or under it, and even", MAX_LINE, "The same")

    def prepare(self) -> None:
        asking.check_no_choice_waits(self.state)
        now = self.state.consulting

        def sources(usual: str, chosen: Source, ruleset: str) -> dict[str, str]:
            has_ruleset = self.state.packages or chosen is Source.RULESET
            return {USUAL: usual, **({"ruleset": ruleset} if has_ruleset else {}), "tables": "My tables"}

        answers = sources("Fate Solo’s oracle", now.source, "The ruleset’s oracle") | {"grid": "A grid that I paste"}
        self.fields["source"] = _chips("What answers a question", answers)
        self.fields["inspired_by"] = _chips(
            "What Inspire rolls", sources("Afterword’s words", now.inspired_by, "The ruleset’s tables")
        )
        uses = {USUAL: "By itself", "compared": "Against the counter", "added": "Plus the counter"}
        self.fields["against"] = _chips("How it is rolled", uses)
        self.fields["counter"] = self._counter_field()
        for at in range(MAX_ODDS):
            self.fields[f"table-{at}"] = _table_field(f"Table {at + 1}", "A table’s name")
            self.fields[f"name-{at}"] = _line(f"The odds of table {at + 1}", MAX_NAME, "Its button’s words")
        for at in range(MAX_INSPIRATION):
            self.fields[f"inspiration-{at}"] = _table_field(f"Table {at + 1} for Inspire", "A table’s name")
        self.fields["grid"].widget.attrs |= {
            "wrap": "off",
            "placeholder": "Chaos: 1 2 3\nUnlikely: 15 25 40\nEven: 35 50 65\nLikely: 60 75 85",
        }
        self.initial.update(self._as_it_is(now))

    def _counter_field(self) -> Pick:
        counters = list(self.state.every(CounterPart))
        names = {str(part.number): f"{part.name} ({sheet.name})" for sheet, part in counters}
        new = answering.NEW_COUNTER.name
        if not any(same_name(part.name, new) for sheet in self.state.worlds for part in sheet.parts):
            names[NEW] = f"A new one on the world’s sheet: {new}"
        return Pick(names, labels=names.__getitem__, blank="None", required=False, label="The counter to follow")

    def _as_it_is(self, now: Consulting) -> dict[str, Any]:
        fields: dict[str, Any] = {name: getattr(now, name) for name in ("grid", "usual", "doubles", "doubles_under")}
        fields |= {"source": now.source or USUAL, "inspired_by": now.inspired_by or USUAL, "against": USUAL}
        fields["counter"] = now.counter if answering.counter_of(self.state) else ""
        fields["level_at"] = now.level_at if now.counter else answering.NEW_COUNTER.value
        if now.source is Source.GRID:
            fields["grid_dice"] = now.odds[0].columns[0].dice
        for at, odds in enumerate(now.odds if now.source is Source.TABLES else ()):
            fields |= {f"table-{at}": odds.columns[0].name, f"name-{at}": odds.name}
        for at, table in enumerate(now.inspiration if now.inspired_by is Source.TABLES else ()):
            fields[f"inspiration-{at}"] = table.name
        if scene := now.scene:
            fields |= {"scene": scene.table.name, "against": scene.against or USUAL}
            fields |= {"over": scene.over, "odd": scene.odd, "even": scene.even}
        return fields

    def context(self) -> dict[str, Any]:
        own = catalogue.own_tables(self.played.owner_id).values_list("name", flat=True)[:TABLES_SUGGESTED]
        lines = [(self[f"table-{at}"], self[f"name-{at}"]) for at in range(MAX_ODDS)]
        return {
            "tables": dict.fromkeys([*own, *(each.name for each in catalogue.built_in_listings())]),
            "first_lines": lines[:ODDS_UNFOLDED],
            "more_lines": lines[ODDS_UNFOLDED:],
            "has_more_lines": any(field.value() for line in lines[ODDS_UNFOLDED:] for field in line),
            "inspiration": [self[f"inspiration-{at}"] for at in range(MAX_INSPIRATION)],
        }

    @cached_property
    def _lookup(self) -> Lookup:
        """The library's table of a name, or else the campaign's copy of one that has left the library."""
        now, in_library = self.state.consulting, catalogue.by_name(self.played.owner_id)
        copies = [*now.nested, *now.inspiration, *([now.scene.table] if now.scene else [])]
        copies += [each.columns[0] for each in now.odds if now.source is Source.TABLES]
        kept = {fold(each.name): each for each in copies if each.rows}

        def find(name: str) -> Table | None:
            return in_library(name) or (kept[fold(name)].table if fold(name) in kept else None)

        return find

    def _table(self, field: str) -> Copied:
        if table := self._lookup(self.cleaned_data[field]):
            return Copied.of(table)
        raise IllegalMove(f"Your library has no table called {quoted(self.cleaned_data[field], 40)}.", field)

    def _filled(self, stem: str, most: int) -> list[int]:
        if filled := [at for at in range(most) if self.cleaned_data[f"{stem}-{at}"]]:
            return filled
        raise IllegalMove("Name at least one table.", f"{stem}-0")

    @cached_property
    def _of_ruleset(self) -> Consulting:
        """With the campaign's own copies, if the ruleset has left the library."""
        if self.state.packages:
            try:
                return consulting.from_ruleset(shelf.load(self.played.owner_id, self.state.packages))
            except shelf.Missing:
                pass
        return self.state.consulting

    def _odds(self) -> Consulting:
        typed = self.cleaned_data
        match typed["source"]:
            case Source.RULESET:
                if self._of_ruleset.source is not Source.RULESET:
                    raise IllegalMove("The ruleset is gone from your library, or has no yes or no to give.", "source")
                return Consulting(Source.RULESET, self._of_ruleset.odds)
            case Source.TABLES:
                tables = {at: self._table(f"table-{at}") for at in self._filled("table", MAX_ODDS)}
                named = zip(tables, consulting.short_names([each.name for each in tables.values()]), strict=True)
                odds = tuple(Likelihood(typed[f"name-{at}"] or name, (tables[at],)) for at, name in named)
                return Consulting(Source.TABLES, odds)
            case Source.GRID:
                odds, steps = grids.read(typed["grid"], self._dice("grid_dice"))
                return Consulting(Source.GRID, odds, grid=typed["grid"], steps=steps)
        return Consulting()

    def _dice(self, field: str) -> str:
        try:
            return table_dice(self.cleaned_data[field] or "1d100")
        except BadNotation as error:
            raise IllegalMove(str(error), field) from error

    def _inspiration(self) -> Sequence[Copied]:
        match self.cleaned_data["inspired_by"]:
            case Source.RULESET:
                if self._of_ruleset.inspired_by is not Source.RULESET:
                    raise IllegalMove("The ruleset is gone from your library, or has no such tables.", "inspired_by")
                return self._of_ruleset.inspiration
            case Source.TABLES:
                return [self._table(f"inspiration-{at}") for at in self._filled("inspiration", MAX_INSPIRATION)]
        return ()

    def _scene(self) -> SceneRoll | None:
        typed = self.cleaned_data
        if not typed["scene"]:
            return None
        is_dice = not self._lookup(typed["scene"]) and notation_or_none(typed["scene"])
        table = Copied(self._dice("scene"), self._dice("scene")) if is_dice else self._table("scene")
        if typed["against"] != Against.COMPARED:
            return SceneRoll(table, Against.ADDED if typed["against"] == Against.ADDED else Against.NOTHING)
        return SceneRoll(table, Against.COMPARED, typed["over"], typed["odd"], typed["even"])

    def move(self) -> Move[State]:
        typed, chosen = self.cleaned_data, self._odds()
        # A field that the card hides for these choices may still hold what was typed for others.
        if chosen.odds:
            usual = next((each.name for each in chosen.odds if same_name(each.name, typed["usual"])), typed["usual"])
            level_at = typed["level_at"] if typed["counter"] and chosen.source is not Source.GRID else None
            under = typed["doubles_under"] and bool(typed["counter"])
            chosen = replace(chosen, usual=usual, level_at=level_at, doubles=typed["doubles"], doubles_under=under)
        if inspiration := tuple(self._inspiration()):
            chosen = replace(chosen, inspired_by=Source(typed["inspired_by"]), inspiration=inspiration)
        counter = 0 if typed["counter"] in (None, NEW) else int(typed["counter"])
        chosen = answering.with_nested(replace(chosen, scene=self._scene(), counter=counter), self._lookup)
        return partial(answering.choose, chosen=chosen, adds_counter=typed["counter"] == NEW)

    def refuse(self, error: IllegalMove) -> None:
        """The rules name a part of the oracle, which the card has several fields for."""
        beside = {"odds": "grid" if self.cleaned_data["source"] == Source.GRID else "source"}
        beside["inspiration"] = "inspired_by"
        super().refuse(IllegalMove(str(error), beside.get(error.field, error.field)))


class AskForm(oracle.AskForm):
    def prepare(self) -> None:
        super().prepare()
        if odds := self.state.consulting.odds:
            message = "The oracle has been changed, and no longer has those odds."
            self.fields["odds"] = Pick([each.name for each in odds], message, required=False)

    def followable(self) -> Sequence[Any]:
        return () if self.state.consulting.odds else super().followable()

    def move(self) -> Move[State]:
        typed, chosen = self.cleaned_data, self.state.consulting
        if typed["frame"]:
            return answering.inspire if chosen.inspiration else super().move()
        if chosen.odds:
            return partial(answering.ask, text=typed["question"], odds=typed["odds"] or "")
        return super().move()


class InspireForm(oracle.InspireForm):
    card = "games/anygame/cards/inspire.html"

    def move(self) -> Move[State]:
        is_own = self.state.consulting.inspiration and not self.cleaned_data["spark"]
        return answering.inspire if is_own else super().move()


class OfSurprises(MoveForm[Any]):
    def prepare(self) -> None:
        answering.check_has_surprises(self.state)
        super().prepare()


class FactorForm(OfSurprises, oracle.FactorForm):
    pass


class HouseRulesForm(OfSurprises, shared_moves.HouseRulesForm):
    """Any game has none but those of the surprises."""


MOVES: dict[str, type[MoveForm[State]]] = {
    "oracle": ChooseOracleForm,
    "ask": AskForm,
    "inspire": InspireForm,
    "surprise-factor": FactorForm,
    "house-rules": HouseRulesForm,
}
