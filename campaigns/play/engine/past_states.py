"""The game as it was at an earlier step, and as readers know it."""

from collections.abc import Iterator
from typing import Any

from django.core.cache import caches
from django.db.models import Q, QuerySet

from campaigns.journal.models import Campaign, Step
from campaigns.play.engine import games, snapshots
from campaigns.play.engine.steps import read_state
from campaigns.play.forms.shared_moves import SHARED_MOVES
from campaigns.play.rules.following import followed

BATCH = 200


def before(campaign: Campaign, number: int | None) -> Any:
    """Return the state before the first step numbered `number` or higher, or the current state if there is none."""
    step = campaign.steps.filter(number__gte=number).order_by("number").first() if number else None
    game = games.named(campaign.game)
    return snapshots.load(step.before, game.key, game.state_type) if step else read_state(campaign)


def for_readers(campaign: Campaign, end: int | None, private: Q) -> Any:
    """Return the state as before() does, without changes by `private` steps that no public step has overwritten."""
    state, moves = before(campaign, end), campaign.steps.exclude(move__in=SHARED_MOVES).order_by("number")
    moves = moves.filter(number__lt=end) if end else moves
    kept_back = list(moves.filter(private).values_list("number", flat=True))
    if not kept_back:
        return state
    # Resume from the last request's cached step, unless that was undone. This keeps a long game quick.
    key = f"known:{campaign.code}:{end}"
    done, earlier, known, true = caches["process"].get(key, (0, None, None, None))
    if earlier != [each for each in kept_back if each < done] or not moves.filter(number=done).exists():
        done, known, true = 0, None, None
    is_private = set(kept_back).__contains__
    for number, opening in _states(campaign, moves.filter(number__gt=done or kept_back[0] - 1)):
        known = opening if not done else known if is_private(done) else followed(known, true, opening)
        done, true = number, opening
    if done > kept_back[0]:
        caches["process"].set(key, (done, [each for each in kept_back if each < done], known, true))
    return known if is_private(done) else followed(known, true, state)


def _states(campaign: Campaign, steps: QuerySet[Step]) -> Iterator[tuple[int, Any]]:
    """Each step's number, with the state before it."""
    if (first := steps.values_list("number", flat=True).first()) is None:
        return
    game, packer, wanted = games.named(campaign.game), campaign.packer(first), Q(pk__in=steps.values("pk"))
    rows = campaign.steps.filter(number__range=(first, steps.values_list("number", flat=True).last())).annotate(
        is_wanted=wanted
    )
    columns = rows.order_by("number").values_list("number", "packed", "is_base", "is_wanted")
    for number, packed, is_base, is_wanted in columns.iterator(BATCH):
        snapshot = packer.unpack(bytes(packed), is_base=is_base)
        if is_wanted:
            yield number, snapshots.load(snapshot, game.key, game.state_type)
