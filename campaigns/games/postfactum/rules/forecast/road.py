"""The journey that is forecast for a party on the road."""

from dataclasses import replace

from campaigns.games.postfactum.rules import encounters
from campaigns.games.postfactum.rules.forecast.journey import Journey, road_ahead
from campaigns.games.postfactum.rules.state import Phase, State


def from_here(state: State) -> Journey:
    """Where not all can be saved, the rescue on offer chooses better than spending on whoever is struck first."""
    road = road_ahead(state)
    if state.phase is not Phase.DECIDING or not (best := encounters.rescue(state)).dead:
        return road
    struck = zip(road.party, best.dealt_to(state.party.living), strict=True)
    party = tuple(replace(old, sp=new.sp, resources=new.resources) for old, new in struck)
    return replace(road, party=party, legs=road.legs[1:])
