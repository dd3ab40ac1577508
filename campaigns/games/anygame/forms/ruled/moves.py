"""The cards and buttons of a ruleset's moves: browsing them, making one, and acting on its outcome."""

from functools import cached_property, partial
from typing import Any

from django import forms

from campaigns.common.fields import CountField
from campaigns.common.requests import read_number
from campaigns.games.anygame.forms.ruled.base import RuledForm
from campaigns.games.anygame.rules.parts import NumberPart
from campaigns.games.anygame.rules.ruled import effects, making, scores, sites
from campaigns.games.anygame.rules.ruled.latest import Latest
from campaigns.games.anygame.rules.ruled.ways import PLAIN, Aid, Mover, Way, track_kinds
from campaigns.games.anygame.rules.state import State
from campaigns.journal.models import Step
from campaigns.play.forms.fields import Picks
from campaigns.play.rules.moves import IllegalMove, Move, Unchanged
from campaigns.rulesets.rules.contents import Method, RollType, Table

MAX_ADD, MAX_TABLES = 20, 6


class BrowseForm(RuledForm):
    card = "games/anygame/ruled/moves.html"

    def prepare(self) -> None:
        self.check_has_ruleset()
        self.shown, self.loss = self.named("at"), self.named("lose")

    def move(self) -> Move[State]:
        raise Unchanged("Choose a move.")


class MakeForm(RuledForm):
    """Of `move`; or without one, a plain roll of the number `stat`."""

    card = "games/anygame/ruled/make.html"
    previews = True
    undrawn = ("way", "stat", "aids", "unrolled")

    way = forms.IntegerField(required=False)
    stat = forms.IntegerField(required=False)
    unrolled = forms.BooleanField(required=False)
    add = CountField(-MAX_ADD, MAX_ADD, label="Add")

    def prepare(self) -> None:
        self.chosen = making.move_called(self.ruleset, self.named("move"))
        self.mover = self.chosen_mover()
        if stat := read_number(self.given.get("stat")):
            sheet = self.state.find(stat, NumberPart)[0]
            self.mover = Mover(self.ruleset, self.state, sheet)
        self.rolls = self.chosen.roll_type is not RollType.NONE
        self.ways, self.offered = self.mover.ways(self.chosen), self.mover.aids(self.chosen)
        self.fields["aids"] = Picks(range(len(self.offered)))
        # A phone's number pad has no minus.
        self.fields["add"].widget.attrs.pop("inputmode", None)
        ways: list[Way | None] = [*self.ways] or [None]
        prices = dict.fromkeys(effects.price_of(self.mover, self.chosen, way) for way in ways)
        self.prices = [each for each in prices if each]
        if self.prices:
            self.fields["lose"] = CountField(
                0, MAX_ADD, label=f"Lose {self.prices[0].name.lower() if len(self.prices) == 1 else 'first'}"
            )

    def _ticked(self, places: list[int]) -> list[Aid]:
        return [self.offered[at] for at in places]

    def odds(self) -> list[tuple[Way, list[float]]]:
        add = self.so_far("add", 0) + sum(each.add for each in self._ticked(self.so_far("aids", [])))
        is_action, face = self.chosen.roll_type is RollType.ACTION, making.cancelled_face(self.mover)
        rolled = [way for way in making.after_loss(self.mover, self.chosen, self._lost) if way.fixed is None]
        return [(way, [*map(float, scores.odds(way.value, add, face, is_action=is_action))]) for way in rolled]

    @property
    def _lost(self) -> int:
        return int(self.so_far("lose", 0)) if self.prices else 0

    def context(self) -> dict[str, Any]:
        move, lead = self.chosen, effects.lead_of(self.chosen)
        ticked = self["aids"].value() or ()
        tables = (
            [] if self.rolls else [table for id in move.tables[:MAX_TABLES] if (table := self.ruleset.get(id, Table))]
        )
        begins_track = move.roll_type is not RollType.PROGRESS and "rank" in lead
        return super().context() | {
            "owner": self.mover.sheet,
            "move": move,
            "lead": lead,
            "outcomes": move.text[len(lead) :],
            "aids": [(at, aid, str(at) in ticked) for at, aid in enumerate(self.offered)],
            "tables": tables,
            "sites": [
                each
                for each in self.mover.tracks
                if each.site and any(sites.is_completed_by(self.ruleset, table, each.site) for table in tables)
            ],
            "in_turn": any(each.method is Method.ALL for each in move.conditions),
            "kinds": track_kinds(self.ruleset, move)
            if begins_track
            else [move.track_kind] * (not self.ways and bool(move.track_kind)),
            "others": [each for each in self.state.characters if each.number != self.mover.sheet.number],
        }

    def move(self) -> Move[State]:
        typed, way = self.cleaned_data, self.cleaned_data["way"]
        if self.chosen is PLAIN and typed["stat"]:
            way = next(
                (at for at, each in enumerate(self.ways) if each.part and each.part.number == typed["stat"]), None
            )
        elif way is None and len(self.ways) == 1:
            way = 0
        return partial(
            making.make,
            ruleset=self.ruleset,
            sheet=self.mover.sheet.number,
            move=self.chosen,
            way=way,
            add=typed["add"],
            aids=[] if typed["unrolled"] else self._ticked(typed["aids"]),
            lose=typed.get("lose", 0),
            rolls=not typed["unrolled"],
        )


class _AfterMove(RuledForm):
    """It acts on the latest move."""

    @property
    def latest(self) -> Latest:
        if not self.state.latest:
            raise IllegalMove("There is no move to act on just now.")
        return self.state.latest

    @cached_property
    def _last_step(self) -> Step:
        """The step that last touched the move."""
        return self.played.steps.filter(number__lt=self.latest.touched).only("number", "private").latest("number")

    @property
    def is_secret(self) -> bool:
        if not self.state.latest:
            return False
        return (
            self.latest.made.whose.private
            or self._last_step.private
            or self._last_step.entries.filter(hidden=True).exists()
        )


class _OnOpenRoll(_AfterMove):
    def prepare(self) -> None:
        self.roll = making.open_roll(self.state)[1]
        if self.played.steps.filter(number__gt=self.latest.touched).exists():
            raise IllegalMove("A roll can be acted on only until the next step.")


class BurnForm(_OnOpenRoll):
    card = "games/anygame/ruled/press.html"

    def move(self) -> Move[State]:
        return partial(making.burn, ruleset=self.ruleset)


class RerollForm(_OnOpenRoll):
    card = "games/anygame/ruled/reroll.html"
    rolls = True
    undrawn = ("again",)

    again = Picks(making.DICE)

    def move(self) -> Move[State]:
        return partial(making.reroll, dice=self.cleaned_data["again"])


class EffectForm(_AfterMove):
    card = "games/anygame/ruled/press.html"

    def prepare(self) -> None:
        # One that cannot be applied gets a line in the dock, and no card.
        self.code = self.named("effect")
        effects.offered(self.ruleset, self.state, self.code)

    def move(self) -> Move[State]:
        return partial(effects.apply, ruleset=self.ruleset, code=self.code)


class OutcomeTableForm(_AfterMove):
    card = "games/anygame/ruled/press.html"

    def prepare(self) -> None:
        if not (table := self.ruleset.get(self.named("table"), Table)):
            raise IllegalMove("This campaign’s ruleset has no such table.")
        self.table = table

    def move(self) -> Move[State]:
        return partial(making.roll_table, ruleset=self.ruleset, table=self.table)
