"""The one format number of snapshots, stored facts and archives, and the way from each format to the next."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Upgrade:
    """Pure functions from the plain data of one format to that of the next."""

    # Takes (game, state), in the database and in an archive alike.
    state: Callable[[str, Any], Any] = lambda game, state: state
    # Takes (kind, fact), likewise.
    fact: Callable[[str, Any], Any] = lambda kind, fact: fact
    # Takes a whole document, a campaign's or an account's, and leaves the states and facts in it alone.
    archive: Callable[[Any], Any] = lambda document: document


# A change to the shape of a state, a fact or an archive adds one here.
UPGRADES: list[Upgrade] = [
    # To 2: in an archive, a note gains `continues` and a draft `fullest`. Both have defaults.
    Upgrade(),
    # To 3: archives, manifests, a Fate state and some Fate facts gain fields, all with defaults.
    Upgrade(),
]
FORMAT = 1 + len(UPGRADES)


def upgraded_state(game: str, state: Any, since: int) -> Any:
    for upgrade in UPGRADES[since - 1 :]:
        state = upgrade.state(game, state)
    return state


def upgraded_fact(kind: str, fact: Any, since: int) -> Any:
    for upgrade in UPGRADES[since - 1 :]:
        fact = upgrade.fact(kind, fact)
    return fact
