"""Turns a move's form into a step, whether it comes from the play screen or from a device's outbox."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from campaigns.journal.models import Entry
from campaigns.journal.privacy import open_secrets
from campaigns.journal.timeline import entries
from campaigns.journal.writing import notes
from campaigns.play.desk import Desk
from campaigns.play.engine import steps
from campaigns.play.engine.steps import LoadedGame
from campaigns.play.forms.shared_moves import SHARED_MOVES
from campaigns.play.rules.moves import Move
from oracle.dice import Dice


@dataclass(frozen=True)
class Submission:
    dice: Dice
    # The text box was private when the player made the move.
    in_private: bool
    # The key of the receipt by which the sender can check whether the move has arrived.
    key: UUID | None = None
    # Wraps the form's move, for a sender that has thrown some of the dice itself.
    wrap: Callable[[Move[Any]], Move[Any]] = lambda move: move


@dataclass(frozen=True)
class Made:
    added: list[Entry]
    # The end of the journal afterwards, from its last entry back.
    newest: list[Entry]


def submit(loaded: LoadedGame[Any], desk: Desk, sent: Submission) -> Made:
    """Make the move of a desk whose form is valid. If the move raises, nothing is written."""
    campaign, earlier, waited = loaded.campaign, entries.newest(loaded.campaign), loaded.campaign.waiting
    has_waited = loaded.state.roll_waits
    private = sent.in_private or desk.form.is_secret or must_be_private(loaded, desk.name, earlier)
    typed = urlencode(desk.carried) if desk.retyped else ""
    move = sent.wrap(desk.form.move())
    added = steps.play(
        loaded, campaign.revision, move, sent.dice, name=desk.name, typed=typed, private=private, key=sent.key
    )
    newest = [*reversed(added), *earlier]
    # If `waiting` is unchanged, the step was only a question or a side roll, and settled no pending roll.
    has_moved = bool(added) and campaign.waiting != waited and notes.follow_roll(added, newest, has_waited=has_waited)
    if has_waited and not loaded.state.roll_waits:
        has_moved |= notes.follow_reopened(added)
    return Made(added, entries.newest(campaign) if has_moved else newest)


def must_be_private(loaded: LoadedGame[Any], name: str, newest: list[Entry]) -> bool:
    """Return whether the named move would fall inside an open secret, or continue a pending private roll."""
    if open_secrets.at_end(newest):
        return True
    if name != "choose" and (name in SHARED_MOVES or not loaded.may_wait_privately):
        return False
    steps = loaded.campaign.steps
    alike = steps.filter(move="ask") if name == "choose" else steps.exclude(move__in=SHARED_MOVES)
    last, is_private = next(iter(alike.order_by("-number").values_list("pk", "private")[:1]), (0, False))
    return is_private and (
        (name != "choose" and loaded.state.roll_waits) or not Entry.objects.filter(step=last).exists()
    )
