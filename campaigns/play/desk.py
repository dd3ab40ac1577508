"""The desk: the card at the foot of the journal on which the next move is made."""

from dataclasses import dataclass, replace
from typing import Any

from django.core.exceptions import TooManyFieldsSent
from django.http import QueryDict

from campaigns.journal.fields import storable
from campaigns.play.forms import MoveForm
from campaigns.play.rules.moves import IllegalMove
from campaigns.play.steps import Seat
from oracle.dice import Dice, DiceNeeded, HandDice, SystemDice


@dataclass(frozen=True)
class Desk:
    name: str
    form: MoveForm[Any]
    # The card was opened by choice, and can be put away again.
    aside: bool
    own_dice: bool
    notice: str = ""
    needed: DiceNeeded | None = None

    @property
    def typed_faces(self) -> str:
        return storable(self.needed.typed) if self.needed else ""

    @property
    def card(self) -> str:
        return "play/own_dice.html" if self.needed else self.form.card

    @property
    def carried(self) -> list[tuple[str, str]]:
        """What the card for real dice posts again, since the move is run from its start."""
        return [(name, storable(value)) for name, values in self.form.typed().lists() for value in values]

    @property
    def displaces(self) -> bool:
        return "resume" in self.form.fields


def lay(seat: Seat[Any], name: str = "", given: QueryDict | None = None, notice: str = "") -> Desk:
    """The named card, filled in with `given`; or the game's next one, where that card is not open now."""
    if name in seat.game.moves:
        try:
            return holding(seat, name, seat.form(name, given), notice=notice)
        except IllegalMove as error:
            notice = notice or str(error)
    name = seat.game.next_move(seat.state)
    return holding(seat, name, seat.form(name), notice=notice)


def resume(seat: Seat[Any], posted: QueryDict) -> Desk:
    """The card that was half filled in while a move was made from the margin, or else the next one."""
    name, _, filled = posted.get("resume", "").partition("?")
    try:
        return replace(lay(seat, name, QueryDict(filled)), notice="")
    except TooManyFieldsSent:
        return lay(seat)


def holding(
    seat: Seat[Any], name: str, form: MoveForm[Any], *, notice: str = "", needed: DiceNeeded | None = None
) -> Desk:
    aside = bool(needed) or form.card != seat.game.moves[seat.game.next_move(seat.state)].card
    own_dice = form.given["dice"] != "system" if "dice" in form.given else seat.campaign.own_dice
    return Desk(name, form, aside, own_dice, notice, needed)


def chosen_dice(posted: QueryDict) -> Dice:
    match posted.get("dice"):
        case "own":
            return HandDice([*posted.getlist("rolled"), *posted.getlist("faces")])
        case "rest":
            return HandDice(posted.getlist("rolled"), then=SystemDice())
        case _:
            return SystemDice()
