"""Live state as plain data. Loading checks its shape and bounds, but not today's rules."""

from typing import Any

import msgspec

from campaigns.journal import formats
from campaigns.play.rules.moves import S


class UnreadableSnapshot(ValueError):
    pass


def dump(state: object) -> dict[str, Any]:
    return of_plain(msgspec.json.decode(msgspec.json.encode(state)))


def of_plain(state: Any) -> dict[str, Any]:
    return {"format": formats.FORMAT, "state": state}


def load(snapshot: Any, game: str, state_type: type[S]) -> S:
    if not (isinstance(snapshot, dict) and isinstance(snapshot.get("format"), int) and "state" in snapshot):
        raise UnreadableSnapshot("It needs a format number and a state.")
    if not 1 <= snapshot["format"] <= formats.FORMAT:
        raise UnreadableSnapshot(
            f"It is of format {snapshot['format']}, and this version reads up to {formats.FORMAT}."
        )
    try:
        return msgspec.convert(formats.upgraded_state(game, snapshot["state"], snapshot["format"]), state_type)
    except msgspec.ValidationError as error:
        raise UnreadableSnapshot(f"{error}.") from error
