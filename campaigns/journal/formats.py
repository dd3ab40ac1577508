"""The format number shared by snapshots, stored facts and archives, and the upgrades between formats."""

import re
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


def _with_links_whole(kind: str, fact: Any) -> Any:
    """Restore the brackets of [[Name|other words]], which table rolls once dropped, taking it for a missing table."""
    if kind != "play.table" or not (links := [each for each in fact["reading"].get("unknown", ()) if "|" in each]):
        return fact
    reading, pattern = fact["reading"], "|".join(map(re.escape, sorted(links, key=len, reverse=True)))
    texts = [re.sub(pattern, r"[[\g<0>]]", text) for text in reading["texts"]]
    unknown = [each for each in reading["unknown"] if each not in links]
    return fact | {"reading": reading | {"texts": texts, "unknown": unknown}}


# Add an Upgrade here whenever the shape of a state, a fact or an archive changes.
UPGRADES: list[Upgrade] = [
    # To 2: in an archive, a note gains `continues` and a draft `fullest`. Both have defaults.
    Upgrade(),
    # To 3: archives, manifests, a Fate state and some Fate facts gain fields, all with defaults.
    Upgrade(),
    # To 4: an archive is a zip. Its steps, cast and settings gain fields with defaults, and it gains `gone_names`.
    Upgrade(fact=_with_links_whole),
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
