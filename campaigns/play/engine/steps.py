"""The only writers of game state, an import aside: begin(), play(), undo(), redo() and reopen()."""

from collections.abc import Callable, Iterator, Sequence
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
from campaigns.play.rules import limits
from campaigns.play.rules.moves import IllegalMove, Kit, Move, Numbers, Outcome
from campaigns.play.rules.soundness import Unsound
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
        with _loaded(campaign) as loaded:
            yield loaded


@contextmanager
def lock_own_game(request: HttpRequest, code: UUID) -> Iterator[LoadedGame[Any]]:
    """Do what lock_game() does, finding and locking the user's campaign in one query."""
    with transaction.atomic(), _loaded(own_campaign(request, code, locked=True)) as loaded:
        yield loaded


@contextmanager
def _loaded(campaign: Campaign) -> Iterator[LoadedGame[Any]]:
    game = games.named(campaign.game)
    if known := recent_states.recall(campaign):
        loaded = LoadedGame(campaign, game, *known)
    else:
        oracle = CampaignOracle.objects.get(campaign=campaign)
        loaded = LoadedGame(campaign, game, oracle, game.load(campaign, oracle_store.load(oracle)))
    yield loaded
    recent_states.remember(campaign, (loaded.oracle, loaded.state, loaded.packer, loaded.may_wait_privately))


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
    loaded = LoadedGame(campaign, game, oracle, state)
    game.save(campaign, None, loaded.state)
    _advance(loaded, loaded.state)
    if opening:
        play(loaded, campaign.revision, opening, SystemDice())
    return campaign


def play(
    loaded: LoadedGame[G],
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
    loaded.check(revision)
    campaign = loaded.campaign
    number = campaign.take_number()
    outcome = move(loaded.state, Kit(dice, campaign.take_number))
    _check_limits(loaded, outcome)
    private = private or any(open_secrets.is_secret(fact.asked) for fact in outcome.facts)
    withheld = withholding.brought_in(loaded.state, outcome.state, typed) if private else ""
    step, packer = _new_step(
        loaded, number=number, label=outcome.label, move=name, typed=typed, private=private, withheld=withheld
    )
    written = [entries.entry_for(step, fact, campaign.take_number()) for fact in outcome.facts]
    for entry in written:
        entry.hidden = private
    rewording.quote_afresh(campaign, written)
    receipts = [Receipt(campaign=campaign, key=key, number=number)] if key else []
    _charge(campaign, [*_rows(step, written), *receipts])
    Receipt.objects.bulk_create(receipts, ignore_conflicts=True)
    redo_stack.end(campaign)
    _append(loaded, step, written, outcome.state)
    loaded.packer = packer
    return written


def undo(loaded: LoadedGame[G], revision: int | None, *, is_one_of_many: bool = False) -> Step:
    """Undo the newest step and return it. With `is_one_of_many`, nothing private is made public again."""
    loaded.check(revision)
    campaign = loaded.campaign
    step = campaign.steps.order_by("number").last()
    if step is None:
        raise IllegalMove("There is nothing to undo.")
    packer = campaign.packer(step.number)
    before = _read(loaded.game, copy(packer).unpack(bytes(step.packed), is_base=step.is_base), "before")
    written = list(step.entries.all())
    if loaded.game.secrecy.kinds:
        facts = () if is_one_of_many else [entry.fact for entry in written]
        before = loaded.game.secrecy.read(campaign).kept(before, facts)
    undone = redo_stack.undone(step, written, loaded.state, redo_stack.packer(campaign))
    notes.mark_undone(written)
    if loaded.state.roll_waits:
        notes.mark_loose(step, undone=True)
    # Neither this nor a redo is refused in a full account, since each gives back what the other took.
    quota.add(campaign.owner_id, quota.weight([undone]) - quota.weight(_rows(step, written)))
    undone.save()
    step.delete()
    campaign.redoable += 1
    loaded.made, loaded.packer = None, packer
    # A public step never follows a pending private one, so undoing it cannot leave one pending.
    loaded.may_wait_privately = loaded.may_wait_privately if step.move in SHARED_MOVES else step.private
    after = loaded.state
    _advance(loaded, before)
    loaded.game.forget(campaign, step.number)
    privacy.follow_step(campaign, after, before, [])
    privacy.follow_names(campaign, written)
    oracle_store.forget(loaded.oracle, step.number)
    return step


def redo(loaded: LoadedGame[G], revision: int | None) -> Step:
    """Brings back the step that was undone last, as it was, and returns it. No rule runs and no die is thrown."""
    loaded.check(revision)
    campaign = loaded.campaign
    undone = campaign.undone_steps.order_by("number").first()
    if undone is None:
        raise IllegalMove("There is nothing to redo.")
    after = _read(loaded.game, undone.after, "after")
    step, packer = _new_step(loaded, **undone.particulars())
    written = redo_stack.entries_again(undone, step)
    subjects.follow_privacy(campaign, written)
    rewording.quote_afresh(campaign, written)
    quota.add(campaign.owner_id, quota.weight(_rows(step, written)) - quota.weight([undone]))
    undone.delete()
    campaign.redoable -= 1
    _append(loaded, step, written, after)
    loaded.packer = packer
    notes.tell_again(step, written)
    if after.roll_waits:
        notes.mark_loose(step, undone=False)
    return step


def reopened(loaded: LoadedGame[G], step: Step | None, newest: Sequence[Entry]) -> tuple[Entry, G] | None:
    """If the newest step settled a roll that may be reopened, return its entry and the state with it waiting."""
    entry = next((each for each in newest if not each.is_note), None)
    if not (step and entry and entry.step_id == step.pk) or entry.title:
        return None
    state = loaded.game.reopened(loaded.state, step.move, entry.fact)
    return (entry, state) if state else None


def reopen(loaded: LoadedGame[G], revision: int | None) -> None:
    """Cut the newest step short, so that its roll waits. Its dice stay, and its notes follow it once it is settled."""
    loaded.check(revision)
    campaign = loaded.campaign
    step = last_step(campaign)
    if not (step and (found := reopened(loaded, step, entries.newest(campaign)))):
        raise IllegalMove("There is no roll to reopen just now.")
    entry, state = found
    entry = campaign.entries.get(pk=entry.pk)
    quota.add(campaign.owner_id, -quota.weight([entry, *Mention.of_fact(entry)]))
    notes.set_loose(entry, step)
    entry.delete()
    redo_stack.end(campaign)
    loaded.may_wait_privately = True
    _advance(loaded, state)


def _check_limits(loaded: LoadedGame[G], outcome: Outcome[G]) -> None:
    try:
        limits.check_step(outcome.label, outcome.facts)
        for fact in outcome.facts:
            limits.check_fact(fact)
        if outcome.state is not loaded.state:
            limits.check_state(outcome.state, loaded.game.archiving.things(outcome.state))
    except Unsound as error:
        raise IllegalMove(f"That is more than one step can keep. {error}") from error


def _read(game: Game[G], snapshot: Any, when: str) -> G:
    try:
        return snapshots.load(snapshot, game.key, game.state_type)
    except snapshots.UnreadableSnapshot as error:
        raise IllegalMove(f"The state {when} this step cannot be read. {error}") from error


def _new_step(loaded: LoadedGame[G], **particulars: Any) -> tuple[Step, Packer]:
    """Return it unsaved, with the packer that follows it once it is saved."""
    packer = copy(loaded.packer or loaded.campaign.packer())
    packed, is_base = packer.pack(snapshots.dump(loaded.state))
    return Step(campaign=loaded.campaign, packed=packed, is_base=is_base, **particulars), packer


def _rows(step: Step, written: list[Entry]) -> list[Model]:
    return [step, *written, *(mention for entry in written for mention in Mention.of_fact(entry))]


def _append(loaded: LoadedGame[G], step: Step, written: list[Entry], state: G) -> None:
    before = loaded.state
    step.save()
    Entry.objects.bulk_create(written)
    Mention.objects.bulk_create(mention for entry in written for mention in Mention.of_fact(entry))
    loaded.made = step, before
    if step.move not in SHARED_MOVES:
        loaded.may_wait_privately = step.private and (state.roll_waits or not written)
    _advance(loaded, state)
    privacy.follow_step(loaded.campaign, before, state, written)
    privacy.follow_names(loaded.campaign, written)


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


def _advance(loaded: LoadedGame[G], state: G) -> None:
    campaign = loaded.campaign
    loaded.game.save(campaign, loaded.state, state)
    oracle_store.save(loaded.oracle, loaded.state.oracle, state.oracle)
    campaign.title = _title(campaign, loaded.game, loaded.game.name(loaded.state), loaded.game.name(state))
    loaded.state = state
    campaign.revision += 1
    campaign.waiting = waiting(loaded.game, state)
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
