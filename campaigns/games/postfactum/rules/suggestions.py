"""Starting points that suit the party. The player is free to ignore every one."""

from collections import Counter

from campaigns.games.postfactum.rules.cover import covers
from campaigns.games.postfactum.rules.danger_sets import DANGER_SETS, STOCK
from campaigns.games.postfactum.rules.state import MAX_TABLE, State
from campaigns.play.rules.moves import MAX_NAME

OFFERED_ROWS = 6


def _rotated(choices: tuple[str, ...], by: int) -> list[str]:
    start = by % len(choices)
    return [*choices[start:], *choices[:start]]


def names(state: State) -> list[str]:
    members = state.party.members
    taken = {member.name for member in members}
    turn = 7 * (state.party.number + state.expeditions + sum(member.number for member in members))
    return [name for name in _rotated(DANGER_SETS[state.danger_set].names, turn) if name not in taken][:5]


def party_name(state: State) -> str:
    return _rotated(DANGER_SETS[state.danger_set].party_names, state.party.number)[0]


def safe_places(state: State) -> list[str]:
    """One for each of the party's three strongest kinds of expertise."""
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
