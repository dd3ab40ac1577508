"""Spending the pool's XP at a safe place."""

from dataclasses import dataclass, replace

from campaigns.games.postfactum.rules.adventurers import in_order
from campaigns.games.postfactum.rules.cover import CoverShift, cover_shifts
from campaigns.games.postfactum.rules.facts import MAXIMUM_SP, Levelled
from campaigns.games.postfactum.rules.state import Adventurer, Expertise, Phase, State
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome


def price(adventurer: Adventurer) -> int:
    return adventurer.level + 1


@dataclass(frozen=True)
class Purchase:
    """One more level of an expertise, which is at level 0 if it is new; or of maximum SP, if there is none."""

    expertise: Expertise | None
    title: str
    before: int
    after: int
    buyer_after: Adventurer
    cover: tuple[CoverShift, ...]


def purchase(state: State, buyer: Adventurer, expertise: Expertise | None) -> Purchase:
    levelled = replace(buyer, level=buyer.level + 1)
    if expertise is None:
        tougher = replace(levelled, max_sp=buyer.max_sp + 1, sp=buyer.sp + 1)
        return Purchase(None, MAXIMUM_SP, buyer.max_sp, tougher.max_sp, tougher, ())
    raised = replace(expertise, level=expertise.level + 1)
    levelled = replace(levelled, expertise=in_order([*(e for e in buyer.expertise if e != expertise), raised]))
    # Only the dangers that it names can shift, and a campaign may list hundreds.
    named = replace(state, dangers=tuple(map(state.danger, expertise.dangers)))
    shifts = cover_shifts(named, state.party.members, state.with_member(levelled).party.members)
    return Purchase(expertise, state.title_of(expertise), expertise.level, raised.level, levelled, shifts)


def purchases(state: State, buyer: Adventurer) -> list[Purchase]:
    """All that is on offer but a new broad expertise, which the player has to invent."""
    known = {each.dangers for each in buyer.expertise}
    new = [Expertise((danger.number,), 0) for danger in state.dangers if (danger.number,) not in known]
    return [purchase(state, buyer, each) for each in (None, *buyer.expertise, *new)]


def check_affords(state: State, buyer: Adventurer) -> None:
    state.require(Phase.HOME, rule="XP is spent at the safe place, before the next call.")
    if price(buyer) > state.party.xp:
        raise IllegalMove(f"{buyer.name}’s next level costs {price(buyer)} XP, and the pool holds {state.party.xp}.")


def level_up(state: State, kit: Kit, *, number: int, expertise: Expertise | None) -> Outcome[State]:
    buyer = state.party.member(number)
    check_affords(state, buyer)
    if expertise and expertise not in buyer.expertise:
        held = any((each.name or each.dangers) == (expertise.name or expertise.dangers) for each in buyer.expertise)
        if held or expertise.level:
            raise IllegalMove(f"That is not what {buyer.name}’s sheet says. An expertise rises one level at a time.")
    bought = purchase(state, buyer, expertise)
    pool = state.party.xp - price(buyer)
    fact = Levelled(
        buyer.number,
        buyer.name,
        bought.buyer_after.level,
        bought.title,
        bought.before,
        bought.after,
        price(buyer),
        pool,
    )
    return Outcome(state.with_member(bought.buyer_after).with_party(xp=pool), f"{buyer.name}’s new level", (fact,))
