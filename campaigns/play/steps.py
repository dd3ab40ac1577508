"""The only writers of game state, an import aside: begin(), play(), undo() and redo()."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic
from uuid import UUID

from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest, QueryDict
from django.utils import timezone

from campaigns.accounts.models import User
from campaigns.journal import cast, entries, notes, open_secrets, quota
from campaigns.journal.access import lock, own_campaign, refresh
from campaigns.journal.folding import fold
from campaigns.journal.models import MOST_CAMPAIGNS, UNTITLED, Campaign, Entry, Step
from campaigns.journal.transactions import one_moment
from campaigns.journal.writers import Writer
from campaigns.play import games, privacy, recent_states, snapshots, trail, withholding
from campaigns.play.forms import MoveForm
from campaigns.play.games import Game
from campaigns.play.models import CampaignOracle
from campaigns.play.rules.moves import IllegalMove, Kit, Move, Numbers
from campaigns.play.rules.state import G
from campaigns.play.shared_moves import SHARED_MOVES
from oracle import store as oracle_store
from oracle.dice import Dice, SystemDice


class Stale(Exception):
    """The form came from a board that is no longer the present one."""


@dataclass
class LockedGame(Generic[G]):
    """A locked campaign with its live state, which play(), undo() and redo() keep up to date."""

    campaign: Campaign
    game: Game[G]
    oracle: CampaignOracle
    state: G
    # The step that was made under this lock, and the state before it.
    made: tuple[Step, G] | None = None

    def form(self, name: str, given: QueryDict | None = None, *, bound: bool = False) -> MoveForm[G]:
        return self.game.moves[name](self.state, given, bound=bound, campaign=self.campaign)

    def check(self, revision: int | None) -> None:
        if revision != self.campaign.revision:
            raise Stale


def read_game(campaign: Campaign) -> LockedGame[Any]:
    """To look at, and not to play: it takes no lock, and so waits for no writer. It may refresh the campaign."""
    if known := recent_states.recall(campaign):
        return LockedGame(campaign, games.named(campaign.game), *known)
    with one_moment():
        refresh(campaign)
        with _loaded(campaign) as loaded:
            return loaded


def read_state(campaign: Campaign) -> Any:
    return read_game(campaign).state


@contextmanager
def lock_game(campaign: Campaign) -> Iterator[LockedGame[Any]]:
    """One transaction, in which the campaign's other writers wait."""
    with transaction.atomic():
        lock(campaign)
        with _loaded(campaign) as locked:
            yield locked


@contextmanager
def lock_own_game(request: HttpRequest, code: UUID) -> Iterator[LockedGame[Any]]:
    """As lock_game(), with the campaign found and locked in one query."""
    with transaction.atomic(), _loaded(own_campaign(request, code, locked=True)) as locked:
        yield locked


@contextmanager
def _loaded(campaign: Campaign) -> Iterator[LockedGame[Any]]:
    game = games.named(campaign.game)
    if known := recent_states.recall(campaign):
        locked = LockedGame(campaign, game, *known)
    else:
        oracle = CampaignOracle.objects.get(campaign=campaign)
        locked = LockedGame(campaign, game, oracle, game.load(campaign, oracle_store.load(oracle)))
    yield locked
    recent_states.remember(campaign, locked.oracle, locked.state)


# Their names in 1.0.
Seat, seated, own_seat = LockedGame, lock_game, lock_own_game


@transaction.atomic
def begin(
    owner: User,
    game: Game[G],
    title: str,
    first_state: Callable[[Numbers], G],
    opening: Move[G] | None = None,
) -> Campaign:
    if owner.campaigns.count() >= MOST_CAMPAIGNS:
        raise IllegalMove(f"An account holds at most {MOST_CAMPAIGNS:,} campaigns. Delete one for good first.")
    campaign = Campaign(owner=owner, game=game.key, title=title)
    _charge(campaign, [campaign])
    campaign.save()
    state = first_state(campaign.take_number)
    oracle = CampaignOracle.objects.create(campaign=campaign, **oracle_store.columns(state.oracle))
    locked = LockedGame(campaign, game, oracle, state)
    game.save(campaign, None, locked.state)
    _advance(locked, locked.state)
    if opening:
        play(locked, campaign.revision, opening, SystemDice())
    return campaign


def play(
    seat: LockedGame[G],
    revision: int | None,
    move: Move[G],
    dice: Dice,
    *,
    name: str = "",
    typed: str = "",
    private: bool = False,
) -> list[Entry]:
    """Makes one step and returns its entries. Nothing is written before the move has succeeded."""
    seat.check(revision)
    campaign = seat.campaign
    number = campaign.take_number()
    outcome = move(seat.state, Kit(dice, campaign.take_number))
    private = private or any(open_secrets.is_secret(fact.asked) for fact in outcome.facts)
    withheld = withholding.brought_in(seat.state, outcome.state, typed) if private else ""
    step = _new_step(
        seat, number=number, label=outcome.label, move=name, typed=typed, private=private, withheld=withheld
    )
    written = [entries.entry_for(step, fact, campaign.take_number()) for fact in outcome.facts]
    for entry in written:
        entry.hidden = private
    _charge(campaign, [step, *written])
    trail.end(campaign)
    _append(seat, step, written, outcome.state)
    return written


def must_be_private(locked: LockedGame[Any], name: str) -> bool:
    """Whether the named move would fall inside a secret, or go on with a private roll that waits."""
    campaign, earlier = locked.campaign, locked.campaign.steps.order_by("number").only("campaign", "private")
    if open_secrets.at_end(entries.newest(campaign)):
        return True
    if name == "choose":
        last = earlier.filter(move="ask").last()
    else:
        last = None if name in SHARED_MOVES else earlier.exclude(move__in=SHARED_MOVES).last()
    return bool(last and last.private and not last.entries.exists())


def undo(seat: LockedGame[G], revision: int | None, *, is_one_of_many: bool = False) -> Step:
    """Takes back the newest step and returns it. Going back over many never makes anything public."""
    seat.check(revision)
    campaign = seat.campaign
    step = campaign.steps.order_by("number").last()
    if step is None:
        raise IllegalMove("There is nothing to undo.")
    before = _read(seat.game, step.before, "before")
    written = list(step.entries.all())
    if seat.game.secrecy.kinds:
        facts = () if is_one_of_many else [entry.fact for entry in written]
        before = seat.game.secrecy.read(campaign).kept(before, facts)
    undone = trail.undone(step, written, seat.state)
    notes.mark_undone(written)
    # Neither this nor a redo is refused in a full account, since each gives back what the other took.
    quota.add(campaign.owner_id, quota.weight([undone]) - quota.weight([step, *written]))
    undone.save()
    step.delete()
    campaign.redoable += 1
    seat.made = None
    after = seat.state
    _advance(seat, before)
    seat.game.forget(campaign, step.number)
    privacy.follow_step(campaign, after, before, [])
    privacy.follow_names(campaign, written)
    oracle_store.forget(seat.oracle, step.number)
    return step


def redo(seat: LockedGame[G], revision: int | None) -> Step:
    """Brings back the step that was undone last, as it was, and returns it. No rule runs and no die is thrown."""
    seat.check(revision)
    campaign = seat.campaign
    undone = campaign.undone_steps.order_by("number").first()
    if undone is None:
        raise IllegalMove("There is nothing to redo.")
    after = _read(seat.game, undone.after, "after")
    step = _new_step(seat, **undone.particulars())
    written = trail.entries_again(undone, step)
    cast.follow_privacy(campaign, written)
    quota.add(campaign.owner_id, quota.weight([step, *written]) - quota.weight([undone]))
    undone.delete()
    campaign.redoable -= 1
    _append(seat, step, written, after)
    notes.tell_again(step, written)
    return step


def _read(game: Game[G], snapshot: Any, when: str) -> G:
    try:
        return snapshots.load(snapshot, game.key, game.state_type)
    except snapshots.UnreadableSnapshot as error:
        raise IllegalMove(f"The state {when} this step cannot be read. {error}") from error


def _new_step(locked: LockedGame[G], **particulars: Any) -> Step:
    packed, is_base = locked.campaign.packer().pack(snapshots.dump(locked.state))
    return Step(campaign=locked.campaign, packed=packed, is_base=is_base, **particulars)


def _append(locked: LockedGame[G], step: Step, written: list[Entry], state: G) -> None:
    before = locked.state
    step.save()
    Entry.objects.bulk_create(written)
    locked.made = step, before
    _advance(locked, state)
    privacy.follow_step(locked.campaign, before, state, written)
    privacy.follow_names(locked.campaign, written)


def last_step(campaign: Campaign) -> Step | None:
    return campaign.steps.order_by("number").only("campaign", "number", "label", "move").last()


def writer_at_end(campaign: Campaign) -> Writer:
    last = last_step(campaign)
    return Writer.at_end(campaign, entries.newest(campaign), last.number if last else 0)


def waiting(game: Game[G], state: G) -> str:
    return "Four blanks: choose the oracle’s answer" if state.oracle.waiting else game.waiting(state)


def follow_roll(locked: LockedGame[G], added: list[Entry], newest: list[Entry]) -> bool:
    """As notes.follow_roll(), unless the step was only a question or a roll on the side, and the game still waits."""
    assert locked.made
    has_settled = waiting(locked.game, locked.made[1]) != locked.campaign.waiting
    return has_settled and notes.follow_roll(added, newest)


def _charge(campaign: Campaign, rows: list[Model]) -> None:
    try:
        quota.charge(campaign.owner_id, quota.weight(rows))
    except quota.Full as full:
        raise IllegalMove(str(full)) from full


def _advance(locked: LockedGame[G], state: G) -> None:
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
    """A title that is the party's or the hero's name follows it. A story that has begun keeps a public one."""
    if campaign.title not in (UNTITLED, old_name):
        return campaign.title
    if name or not (old_name and campaign.entries.exists()):
        return name or UNTITLED
    return UNTITLED if fold(old_name) in game.secrecy.read(campaign).cast else campaign.title
