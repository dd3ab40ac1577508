"""The only writers of game state, an import aside: begin(), play(), undo() and redo()."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from typing import Any, Generic
from uuid import UUID

from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest, QueryDict
from django.utils import timezone

from campaigns.accounts.models import User
from campaigns.common.folding import fold
from campaigns.common.transactions import read_snapshot
from campaigns.journal import quota
from campaigns.journal.access import lock, own_campaign, refresh
from campaigns.journal.cast import subjects
from campaigns.journal.models import MAX_CAMPAIGNS, UNTITLED, Campaign, Entry, Mention, Step
from campaigns.journal.packing import Packer
from campaigns.journal.privacy import open_secrets
from campaigns.journal.timeline import entries
from campaigns.journal.writing import notes
from campaigns.journal.writing.editors import NoteEditor
from campaigns.play.engine import games, privacy, recent_states, redo_stack, rewording, snapshots, withholding
from campaigns.play.engine.games import Game
from campaigns.play.forms.base import MoveForm
from campaigns.play.forms.shared_moves import SHARED_MOVES
from campaigns.play.models import CampaignOracle, Receipt
from campaigns.play.rules.moves import IllegalMove, Kit, Move, Numbers
from campaigns.play.rules.state import G
from oracle import store as oracle_store
from oracle.dice import Dice, SystemDice


class Stale(Exception):
    """The form was made for an earlier revision of the game."""


@dataclass
class LoadedGame(Generic[G]):
    """A campaign with its live state, which play(), undo() and redo() keep up to date. read_game() does not lock it."""

    campaign: Campaign
    game: Game[G]
    oracle: CampaignOracle
    state: G
    # The packer for the next step's snapshot, if it is known without a query.
    packer: Packer | None = None
    # False when it is known, without a query, that no private roll of the game is pending.
    may_wait_privately: bool = True
    # The step that was made under this lock, and the state before it.
    made: tuple[Step, G] | None = None

    def form(self, name: str, given: QueryDict | None = None, *, bound: bool = False) -> MoveForm[G]:
        return self.game.moves[name](self.state, given, bound=bound, campaign=self.campaign)

    def check(self, revision: int | None) -> None:
        if revision != self.campaign.revision:
            raise Stale


def read_game(campaign: Campaign) -> LoadedGame[Any]:
    """Load the game for display only. This takes no lock, so waits for no writer. It may refresh `campaign`."""
    if known := recent_states.recall(campaign):
        return LoadedGame(campaign, games.named(campaign.game), *known)
    with read_snapshot():
        refresh(campaign)
        with _loaded(campaign) as loaded:
            return loaded


def read_state(campaign: Campaign) -> Any:
    return read_game(campaign).state


@contextmanager
def lock_game(campaign: Campaign) -> Iterator[LoadedGame[Any]]:
    """Load the game in a transaction that holds the campaign's lock."""
    with transaction.atomic():
        lock(campaign)
        with _loaded(campaign) as locked:
            yield locked


@contextmanager
def lock_own_game(request: HttpRequest, code: UUID) -> Iterator[LoadedGame[Any]]:
    """Do what lock_game() does, finding and locking the user's campaign in one query."""
    with transaction.atomic(), _loaded(own_campaign(request, code, locked=True)) as locked:
        yield locked


@contextmanager
def _loaded(campaign: Campaign) -> Iterator[LoadedGame[Any]]:
    game = games.named(campaign.game)
    if known := recent_states.recall(campaign):
        locked = LoadedGame(campaign, game, *known)
    else:
        oracle = CampaignOracle.objects.get(campaign=campaign)
        locked = LoadedGame(campaign, game, oracle, game.load(campaign, oracle_store.load(oracle)))
    yield locked
    recent_states.remember(campaign, (locked.oracle, locked.state, locked.packer, locked.may_wait_privately))


@transaction.atomic
def begin(
    owner: User,
    game: Game[G],
    title: str,
    first_state: Callable[[Numbers], G],
    opening: Move[G] | None = None,
) -> Campaign:
    if owner.campaigns.count() >= MAX_CAMPAIGNS:
        raise IllegalMove(f"An account holds at most {MAX_CAMPAIGNS:,} campaigns. Delete one for good first.")
    campaign = Campaign(owner=owner, game=game.key, title=title)
    _charge(campaign, [campaign])
    campaign.save()
    state = first_state(campaign.take_number)
    oracle = CampaignOracle.objects.create(campaign=campaign, **oracle_store.columns(state.oracle))
    locked = LoadedGame(campaign, game, oracle, state)
    game.save(campaign, None, locked.state)
    _advance(locked, locked.state)
    if opening:
        play(locked, campaign.revision, opening, SystemDice())
    return campaign


def play(
    locked: LoadedGame[G],
    revision: int | None,
    move: Move[G],
    dice: Dice,
    *,
    name: str = "",
    typed: str = "",
    private: bool = False,
    key: UUID | None = None,
) -> list[Entry]:
    """Makes one step and returns its entries. Nothing is written before the move has succeeded.

    With a `key` it leaves a receipt, unless there is one under that key.
    """
    locked.check(revision)
    campaign = locked.campaign
    number = campaign.take_number()
    outcome = move(locked.state, Kit(dice, campaign.take_number))
    private = private or any(open_secrets.is_secret(fact.asked) for fact in outcome.facts)
    withheld = withholding.brought_in(locked.state, outcome.state, typed) if private else ""
    step = _new_step(
        locked, number=number, label=outcome.label, move=name, typed=typed, private=private, withheld=withheld
    )
    written = [entries.entry_for(step, fact, campaign.take_number()) for fact in outcome.facts]
    for entry in written:
        entry.hidden = private
    rewording.quote_afresh(campaign, written)
    receipts = [Receipt(campaign=campaign, key=key, number=number)] if key else []
    _charge(campaign, [*_rows(step, written), *receipts])
    Receipt.objects.bulk_create(receipts, ignore_conflicts=True)
    redo_stack.end(campaign)
    _append(locked, step, written, outcome.state)
    return written


def undo(locked: LoadedGame[G], revision: int | None, *, is_one_of_many: bool = False) -> Step:
    """Undo the newest step and return it. With `is_one_of_many`, nothing private is made public again."""
    locked.check(revision)
    campaign = locked.campaign
    step = campaign.steps.order_by("number").last()
    if step is None:
        raise IllegalMove("There is nothing to undo.")
    before = _read(locked.game, step.before, "before")
    written = list(step.entries.all())
    if locked.game.secrecy.kinds:
        facts = () if is_one_of_many else [entry.fact for entry in written]
        before = locked.game.secrecy.read(campaign).kept(before, facts)
    undone = redo_stack.undone(step, written, locked.state)
    notes.mark_undone(written)
    # Neither this nor a redo is refused in a full account, since each gives back what the other took.
    quota.add(campaign.owner_id, quota.weight([undone]) - quota.weight(_rows(step, written)))
    undone.save()
    step.delete()
    campaign.redoable += 1
    locked.made, locked.packer = None, None if step.is_base else locked.packer
    # A public step never follows a pending private one, so undoing it cannot leave one pending.
    locked.may_wait_privately = locked.may_wait_privately if step.move in SHARED_MOVES else step.private
    after = locked.state
    _advance(locked, before)
    locked.game.forget(campaign, step.number)
    privacy.follow_step(campaign, after, before, [])
    privacy.follow_names(campaign, written)
    oracle_store.forget(locked.oracle, step.number)
    return step


def redo(locked: LoadedGame[G], revision: int | None) -> Step:
    """Brings back the step that was undone last, as it was, and returns it. No rule runs and no die is thrown."""
    locked.check(revision)
    campaign = locked.campaign
    undone = campaign.undone_steps.order_by("number").first()
    if undone is None:
        raise IllegalMove("There is nothing to redo.")
    after = _read(locked.game, undone.after, "after")
    step = _new_step(locked, **undone.particulars())
    written = redo_stack.entries_again(undone, step)
    subjects.follow_privacy(campaign, written)
    rewording.quote_afresh(campaign, written)
    quota.add(campaign.owner_id, quota.weight(_rows(step, written)) - quota.weight([undone]))
    undone.delete()
    campaign.redoable -= 1
    _append(locked, step, written, after)
    notes.tell_again(step, written)
    return step


def _read(game: Game[G], snapshot: Any, when: str) -> G:
    try:
        return snapshots.load(snapshot, game.key, game.state_type)
    except snapshots.UnreadableSnapshot as error:
        raise IllegalMove(f"The state {when} this step cannot be read. {error}") from error


def _new_step(locked: LoadedGame[G], **particulars: Any) -> Step:
    packer = copy(locked.packer or locked.campaign.packer())
    packed, is_base = packer.pack(snapshots.dump(locked.state))
    # A new base is not stored yet, and may never be.
    locked.packer = None if is_base else packer
    return Step(campaign=locked.campaign, packed=packed, is_base=is_base, **particulars)


def _rows(step: Step, written: list[Entry]) -> list[Model]:
    return [step, *written, *(mention for entry in written for mention in Mention.of_fact(entry))]


def _append(locked: LoadedGame[G], step: Step, written: list[Entry], state: G) -> None:
    before = locked.state
    step.save()
    Entry.objects.bulk_create(written)
    Mention.objects.bulk_create(mention for entry in written for mention in Mention.of_fact(entry))
    locked.made = step, before
    if step.move not in SHARED_MOVES:
        locked.may_wait_privately = step.private and not written
    _advance(locked, state)
    privacy.follow_step(locked.campaign, before, state, written)
    privacy.follow_names(locked.campaign, written)


def last_step(campaign: Campaign) -> Step | None:
    return campaign.steps.order_by("number").only("campaign", "number", "label", "move").last()


def writer_at_end(campaign: Campaign) -> NoteEditor:
    last = last_step(campaign)
    return NoteEditor.at_end(campaign, entries.newest(campaign), last.number if last else 0)


def waiting(game: Game[G], state: G) -> str:
    return "Four blanks: choose the oracle’s answer" if state.oracle.waiting else game.waiting(state)


def _charge(campaign: Campaign, rows: list[Model]) -> None:
    try:
        quota.charge(campaign.owner_id, quota.weight(rows))
    except quota.Full as full:
        raise IllegalMove(str(full)) from full


def _advance(locked: LoadedGame[G], state: G) -> None:
    campaign = locked.campaign
    locked.game.save(campaign, locked.state, state)
    oracle_store.save(locked.oracle, locked.state.oracle, state.oracle)
    campaign.title = _title(campaign, locked.game, locked.game.name(locked.state), locked.game.name(state))
    locked.state = state
    campaign.revision += 1
    campaign.waiting = waiting(locked.game, state)
    campaign.played_at = timezone.now()
    campaign.save(update_fields=["title", "revision", "last_number", "redoable", "waiting", "own_dice", "played_at"])


def _title(campaign: Campaign, game: Game[G], old_name: str, name: str) -> str:
    """Return the campaign's title, which follows the party's or hero's name unless the player has chosen another.

    If the name disappears after the story has begun, it stays as the title, unless it is private.
    """
    if campaign.title not in (UNTITLED, old_name):
        return campaign.title
    if name or not (old_name and campaign.entries.exists()):
        return name or UNTITLED
    return UNTITLED if fold(old_name) in game.secrecy.read(campaign).cast else campaign.title
