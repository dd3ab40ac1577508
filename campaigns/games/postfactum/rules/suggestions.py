"""Starting points that suit the party. The player is free to ignore every one."""

from collections import Counter
from collections.abc import Collection

from campaigns.common.folding import fold
from campaigns.common.wording import one_of
from campaigns.games.postfactum.rules.cover import covers
from campaigns.games.postfactum.rules.danger_sets import DANGER_SETS, STOCK
from campaigns.games.postfactum.rules.state import MAX_TABLE, State
from campaigns.play.rules.moves import MAX_NAME

OFFERED_ROWS = 6
# For a setting of the player's own.
PARTY_NAMES = ("The Few", "The Volunteers", "The Last Resort", "The Latecomers")


def _rotated(choices: tuple[str, ...], by: int) -> list[str]:
    start = by % (len(choices) or 1)
    return [*choices[start:], *choices[:start]]


def names(state: State, former: Collection[str] = ()) -> list[str]:
    """`former` has the folded names of the dead and the retired."""
    members, danger_set = state.party.members, DANGER_SETS.get(state.danger_set)
    taken = {*former, *(fold(member.name) for member in members)}
    turn = 7 * (state.party.number + state.expeditions + sum(member.number for member in members))
    known = state.lore.names or (danger_set.names if danger_set else ())
    return [name for name in _rotated(known, turn) if fold(name) not in taken][:5]


def party_name(state: State) -> str:
    danger_set = DANGER_SETS.get(state.danger_set)
    return one_of(danger_set.party_names if danger_set else PARTY_NAMES, state.party.number)


def safe_places(state: State) -> list[str]:
    """The setting's own, or else one for each of the party's three strongest kinds of expertise."""
    if state.lore.safe_places:
        return _rotated(state.lore.safe_places, state.expeditions)[:5]
    strength = Counter({danger: each.total for danger, each in covers(state).items() if not each.uncovered})
    return [
        STOCK[danger.name].safe_place if danger.name in STOCK else f"The house of {danger.expertise}"[:MAX_NAME]
        for danger, _ in strength.most_common(3)
    ]


def table(state: State) -> set[int]:
    """Last time's table or the best-covered dangers, with an uncovered row if there is one to be had."""
    cover = covers(state)
    uncovered = [danger for danger in state.dangers if cover[danger].uncovered]
    rows = list(state.table)
    if not rows:
        covered = sorted((d for d in state.dangers if not cover[d].uncovered), key=lambda d: -cover[d].total)
        rows = (covered[: OFFERED_ROWS - 1] + uncovered)[:OFFERED_ROWS]
    if uncovered and not any(danger in uncovered for danger in rows):
        rows = [*rows[: MAX_TABLE - 1], uncovered[0]]
    return {danger.number for danger in rows}
