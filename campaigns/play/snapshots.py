"""Live state as plain data. Loading checks its shape and bounds, but not today's rules."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec

from campaigns.play.rules.moves import S


@dataclass(frozen=True)
class Upgrade:
    """Pure functions from the plain data of one format to that of the next."""

    # Takes (game, state), in the database and in an archive alike.
    state: Callable[[str, Any], Any] = lambda game, state: state
    # Takes a whole document, a campaign's or an account's, and leaves the states in it alone.
    archive: Callable[[Any], Any] = lambda document: document


# A change to the shape of a state, a fact or an archive adds one here.
UPGRADES: list[Upgrade] = [
    # To 2: in an archive, a note gains `continues` and a draft `fullest`. Both have defaults.
    Upgrade(),
    # To 3: an archive, one of its cast, a Fate state and some Fate facts gain fields, all with defaults.
    Upgrade(),
]
FORMAT = 1 + len(UPGRADES)


class UnreadableSnapshot(ValueError):
    pass


def dump(state: object) -> dict[str, Any]:
    return {"format": FORMAT, "state": msgspec.to_builtins(state)}


def upgraded(state: Any, game: str, since: int) -> Any:
    for upgrade in UPGRADES[since - 1 :]:
        state = upgrade.state(game, state)
    return state


def load(snapshot: dict[str, Any], game: str, state_type: type[S]) -> S:
    if not (isinstance(snapshot, dict) and isinstance(snapshot.get("format"), int) and "state" in snapshot):
        raise UnreadableSnapshot("It needs a format number and a state.")
    if not 1 <= snapshot["format"] <= FORMAT:
        raise UnreadableSnapshot(f"It is of format {snapshot['format']}, and this version reads up to {FORMAT}.")
    try:
        return msgspec.convert(upgraded(snapshot["state"], game, snapshot["format"]), state_type)
    except msgspec.ValidationError as error:
        raise UnreadableSnapshot(f"{error}.") from error
