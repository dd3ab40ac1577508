"""The purchases that could make the next expedition safer."""

from dataclasses import dataclass

from campaigns.games.postfactum.rules import levelling
from campaigns.games.postfactum.rules.forecast.journey import Journey, journey
from campaigns.games.postfactum.rules.levelling import Purchase
from campaigns.games.postfactum.rules.state import Adventurer, Phase, State
from campaigns.play.rules.moves import IllegalMove, is_open


@dataclass(frozen=True)
class Candidate:
    buyer: Adventurer
    price: int
    purchase: Purchase
    # Its place among the buyer's purchases.
    index: int
    journey: Journey


def as_it_stands(state: State) -> Journey:
    state.require(Phase.HOME, rule="Purchases are ranked at the safe place.")
    if not state.table:
        raise IllegalMove("Purchases are ranked against the last danger table, and this party has had none yet.")
    return journey(state.party.members, [danger.number for danger in state.table], state.house_rules)


def candidates(state: State) -> list[Candidate]:
    """Each affordable purchase, less those that have nothing to do with the last table."""
    table = {danger.number for danger in state.table}
    return [
        Candidate(buyer, levelling.price(buyer), each, index, as_it_stands(state.with_member(each.buyer_after)))
        for buyer in state.party.members
        if is_open(levelling.check_affords, state, buyer)
        for index, each in enumerate(levelling.purchases(state, buyer))
        if each.expertise is None or table.intersection(each.expertise.dangers)
    ]
