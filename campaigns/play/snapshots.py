"""Live state as plain data. Loading checks its shape and bounds, but not today's rules."""

from collections.abc import Callable
from typing import Any

import msgspec

from campaigns.play.rules.moves import S

# A change of shape adds a function here that takes (game, state) of the format before it.
UPGRADES: list[Callable[[str, Any], Any]] = []
FORMAT = 1 + len(UPGRADES)


class UnreadableSnapshot(ValueError):
    pass


def dump(state: object) -> dict[str, Any]:
    return {"format": FORMAT, "state": msgspec.to_builtins(state)}


def load(snapshot: dict[str, Any], game: str, state_type: type[S]) -> S:
    if not (isinstance(snapshot, dict) and isinstance(snapshot.get("format"), int) and "state" in snapshot):
        raise UnreadableSnapshot("It needs a format number and a state.")
    if not 1 <= snapshot["format"] <= FORMAT:
        raise UnreadableSnapshot(f"It is of format {snapshot['format']}, and this version reads up to {FORMAT}.")
    state = snapshot["state"]
    for upgrade in UPGRADES[snapshot["format"] - 1 :]:
        state = upgrade(game, state)
    try:
        return msgspec.convert(state, state_type)
    except msgspec.ValidationError as error:
        raise UnreadableSnapshot(f"{error}.") from error
