"""The desk: the part of the play screen that shows one move, in the dock or on its card."""

import zlib
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import msgspec
from django.http import QueryDict
from django.urls import reverse

from campaigns.common.fields import CountField, LineField, ProseField
from campaigns.play.engine.steps import LoadedGame
from campaigns.play.forms.base import DRAFT, MoveForm
from campaigns.play.rules.moves import IllegalMove
from oracle.dice import Dice, DiceNeeded, HandDice, SystemDice
from oracle.dice.stand_ins import how_to_throw
from oracle.storable import storable


@dataclass
class Desk:
    name: str
    form: MoveForm[Any]
    docked: bool
    notice: str = ""
    # Set while the move is waiting for the player to throw real dice.
    needed: DiceNeeded | None = None
    # Whether the full character sheet is shown instead of the move.
    shows_sheet: bool = False

    @property
    def template(self) -> str:
        if self.shows_sheet:
            return "play/sheet.html"
        if self.needed:
            return "play/own_dice.html"
        return (self.form.dock or "play/dock.html") if self.docked else self.form.card

    @property
    def is_at_rest(self) -> bool:
        """Return whether this is the default dock for the game's state, with no input, notice, throw or sheet."""
        return self.docked and not (self.notice or self.needed or self.shows_sheet or self.form.given)

    @property
    def own_dice(self) -> bool:
        given = self.form.given
        return given["dice"] != "system" if "dice" in given else self.form.played.own_dice

    @property
    def key(self) -> str:
        """Return the key under which the browser keeps this form's unsaved input."""
        return ":".join(map(str, (self.form.played.code, self.name, *self.form.subjects.values())))

    @property
    def occasion(self) -> int:
        """Return a checksum that tells pending choices apart, so that the browser restores no earlier answer."""
        return zlib.crc32(msgspec.json.encode(replace(self.form.state, oracle=None))) if self.form.dock else 0

    @property
    def throw_key(self) -> str:
        """Return the key under which the browser keeps typed dice faces, unique to one throw of one step."""
        return f"{self.key}:{self.form.played.revision}:{len(self.needed.accepted) if self.needed else 0}"

    @property
    def is_whole(self) -> bool:
        """Return whether the request supplied the whole form, which overrides any input that the browser kept."""
        return self.form.is_bound or DRAFT in self.form.given

    @property
    def filled_in(self) -> list[str]:
        """Return the fields that the browser must not overwrite with input that it kept."""
        return self.retyped if self.is_whole else [name for name in self.form.fields if name in self.form.given]

    @cached_property
    def retyped(self) -> list[str]:
        return self.form.retyped() if self.form.given else []

    @property
    def has_typing(self) -> bool:
        typed_in = CountField | LineField | ProseField
        return any(isinstance(self.form.fields[name], typed_in) for name in self.retyped)

    @property
    def carried(self) -> list[tuple[str, str]]:
        """Return the form's input as (name, value) pairs, for another form to post again."""
        fields = [(name, storable(value)) for name, values in self.form.typed().lists() for value in values]
        return fields + ([("docked", "1")] if self.docked else [])

    @property
    def way_back(self) -> str:
        """Return the URL that leads from the dice prompt back to the move as it was filled in."""
        campaign = self.form.played
        if self.docked:
            return reverse("play", args=[campaign.code], query=self.carried)
        return reverse("move", args=[campaign.code, self.name], query=[*self.carried, ("dice", "own")])

    @property
    def address(self) -> str:
        """Return the URL that shows this desk again on a reload."""
        campaign = self.form.played
        query: list[tuple[str, Any]] = list(self.form.place().items())
        if self.shows_sheet:
            return reverse("sheet", args=[campaign.code])
        if self.needed:
            rolled = [("rolled", faces) for faces in self.needed.accepted]
            query = [*self.carried, ("dice", "own"), ("revision", campaign.revision), *rolled]
        elif self.docked:
            return campaign.get_absolute_url()
        return reverse("move", args=[campaign.code, self.name], query=query)

    @property
    def typed_faces(self) -> str:
        return storable(self.needed.typed) if self.needed else ""

    @property
    def how_to_throw(self) -> str:
        return how_to_throw(self.needed.throw.sides) if self.needed else ""


def next_move(loaded: LoadedGame[Any]) -> str:
    return "choose" if loaded.state.oracle.waiting else loaded.game.next_move(loaded.state)


def dock(loaded: LoadedGame[Any], given: QueryDict | None = None, notice: str = "") -> Desk:
    name = next_move(loaded)
    return Desk(name, loaded.form(name, given), True, notice)


def desk_for(loaded: LoadedGame[Any], name: str, form: MoveForm[Any]) -> Desk:
    """Return a desk for the form: in the dock if it came from there or has no separate card, or else on its card."""
    is_next = name == next_move(loaded)
    return Desk(name, form, form.card == form.dock or (is_next and "docked" in form.given))


def card(loaded: LoadedGame[Any], name: str, given: QueryDict | None = None) -> Desk:
    """Return the named move's desk, filled in with `given`, or the dock if that move is not allowed now."""
    try:
        return desk_for(loaded, name, loaded.form(name, given))
    except IllegalMove as error:
        return dock(loaded, notice=str(error))


def chosen_dice(posted: QueryDict) -> Dice:
    match posted.get("dice"):
        case "own":
            return HandDice([*posted.getlist("rolled"), *posted.getlist("faces")])
        case "rest":
            return HandDice(posted.getlist("rolled"), then=SystemDice())
        case _:
            return SystemDice()
