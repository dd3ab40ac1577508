"""The keys by which a ruleset knows the parts of a sheet, whatever the player renames them."""

MOMENTUM, EXPERIENCE, IMPACTS = "momentum", "experience", "impacts"
STAT, METER, SPECIAL_TRACK, RANKED = "stat:", "meter:", "special:", "ranked:"
# Begins the key of a text that is the rulebook's, which readers do not get.
QUOTED = "quoted:"


def of_field(asset: str, field: str) -> str:
    """An asset's own part has the asset's id for its key, and each of its counters and clocks this."""
    return f"{asset}#{field}"


def of_special_track(key: str) -> str:
    # Ironsworn's rules have `bonds`, and the move that rolls it says `bonds_track`.
    return SPECIAL_TRACK + key.removesuffix("_track")
