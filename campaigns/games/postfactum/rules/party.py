"""Who is in the party, and in what order: mustering, recruits, retirement and a new party after a wipe."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from campaigns.games.postfactum.rules import adventurers, dangers
from campaigns.games.postfactum.rules.danger_sets import PARTIES, StockAdventurer
from campaigns.games.postfactum.rules.facts import Formed, Marched, Newcomer, Recruited, Retired
from campaigns.games.postfactum.rules.state import MAX_PARTY, Adventurer, Expertise, Party, Phase, State
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome
from oracle.dice import Roll


def check_mustering(state: State) -> None:
    state.require(Phase.MUSTER, rule="That is part of building a new party.")


def check_room(state: State) -> None:
    state.require(Phase.MUSTER, Phase.HOME, rule="Adventurers join at the safe place, before the next call.")
    if state.party.formed and state.house_rules.no_recruits:
        raise IllegalMove("By your house rule there are no recruits.")
    if len(state.party.members) >= MAX_PARTY:
        raise IllegalMove(f"A party has at most {MAX_PARTY} adventurers.")


def enlist(state: State, kit: Kit, *, name: str, expertise: Sequence[Expertise]) -> Outcome[State]:
    """A recruit rolls for Resources at once. A new party rolls together, when it is formed."""
    check_room(state)
    new = adventurers.fresh(state, kit.take_number(), name, expertise)
    if not state.party.formed:
        return Outcome(state.with_party(members=(*state.party.members, new)), f"adding {name}")
    roll = kit.roll(1, 6, f"{name}’s Resources")
    members = (*state.party.members, replace(new, resources=roll.total))
    return Outcome(state.with_party(members=members), f"recruiting {name}", (Recruited(_newcomer(state, new, roll)),))


def rebuild(state: State, kit: Kit, *, number: int, name: str, expertise: Sequence[Expertise]) -> Outcome[State]:
    check_mustering(state)
    old = state.party.member(number)
    return Outcome(state.with_member(adventurers.fresh(state, number, name, expertise)), f"changing {old.name}")


def take_ready_made(state: State, kit: Kit, *, key: str) -> Outcome[State]:
    check_mustering(state)
    if state.party.members:
        raise IllegalMove("A ready-made party needs an empty list. Remove the adventurers that you have first.")
    danger_set, stock = PARTIES[key]
    outcome = Outcome(state, "")
    if not dangers.has_set(state, danger_set):
        outcome = dangers.add_dangers(state, kit, pairs=danger_set.pairs)
    for member in stock.members:
        expertise = _stock_expertise(outcome.state, member)
        outcome = outcome.then(partial(enlist, name=member.name, expertise=expertise), kit)
    state = outcome.state.with_party(name=stock.name, safe_place=state.party.safe_place or stock.safe_place)
    return Outcome(state, f"choosing {stock.name}", outcome.facts)


def _stock_expertise(state: State, stock: StockAdventurer) -> list[Expertise]:
    number = {danger.name.casefold(): danger.number for danger in state.dangers}
    narrow = [Expertise((number[name.casefold()],), level) for name, level in stock.narrow.items()]
    return narrow + [
        adventurers.broad_expertise(name, level, (number[each.casefold()] for each in named))
        for name, (level, *named) in stock.broad.items()
    ]


def check_place(safe_place: str) -> None:
    if not safe_place:
        raise IllegalMove("Name the safe place.", "safe_place")


def check_party_name(name: str) -> None:
    if not name:
        raise IllegalMove("Give the party a name.", "party_name")


def form_party(state: State, kit: Kit, *, name: str, safe_place: str) -> Outcome[State]:
    check_mustering(state)
    members = state.party.members
    if not members:
        raise IllegalMove("A party needs at least one adventurer. Four is a good number.")
    check_party_name(name)
    check_place(safe_place)
    rolls = roll_resources(members, kit)
    supplied = tuple(replace(member, resources=roll.total) for member, roll in rolls)
    fact = Formed(name, safe_place, tuple(_newcomer(state, member, roll) for member, roll in rolls), state.begun)
    state = state.with_party(name=name, safe_place=safe_place, formed=True, members=supplied, has_chapter=state.begun)
    return Outcome(state, "forming the party", (fact,))


def roll_resources(members: Sequence[Adventurer], kit: Kit) -> list[tuple[Adventurer, Roll]]:
    roll = kit.roll(len(members), 6, f"the Resources of {', '.join(member.name for member in members)}")
    return list(zip(members, roll.singly(), strict=True))


def _newcomer(state: State, member: Adventurer, roll: Roll) -> Newcomer:
    return Newcomer(member.name, adventurers.described(state, member), roll)


def check_leaving(state: State) -> None:
    state.require(Phase.MUSTER, Phase.HOME, rule="Adventurers retire at the safe place, before the next call.")


def retire(state: State, kit: Kit, *, number: int) -> Outcome[State]:
    check_leaving(state)
    leaver = state.party.member(number)
    left = state.with_party(members=tuple(each for each in state.party.members if each is not leaver))
    if not state.party.formed:
        return Outcome(left, f"removing {leaver.name}")
    if not left.party.members:
        raise IllegalMove(f"{leaver.name} is the last of the party, and can retire only once someone has joined.")
    return Outcome(left, f"{leaver.name}’s retirement", (Retired(leaver.number, leaver.name, leaver.level),))


def check_marching(state: State) -> None:
    if state.phase in (Phase.DECIDING, Phase.WIPED):
        state.require(rule="The marching order changes between encounters.")
    if state.departed and state.house_rules.locked_order:
        raise IllegalMove("By your house rule the marching order is locked until the party is home.")


def with_order(state: State, order: Sequence[int]) -> State:
    """`order` lists the living from the front. The dead go to the end."""
    party = state.party
    if sorted(order) != sorted(member.number for member in party.living):
        raise IllegalMove("A marching order lists each living adventurer once.")
    dead = (member for member in party.members if not member.alive)
    return state.with_party(members=(*map(party.member, order), *dead))


def march(state: State, kit: Kit, *, order: Sequence[int]) -> Outcome[State]:
    check_marching(state)
    after = with_order(state, order)
    if after.party.living == state.party.living:
        raise IllegalMove("That is the marching order already.")
    facts = (Marched(tuple(member.name for member in after.party.living)),) if state.party.formed else ()
    return Outcome(after, "the new marching order", facts)


def check_wiped(state: State) -> None:
    state.require(Phase.WIPED, rule="A new party takes over when nobody of the last one is left.")


def raise_new_party(state: State, kit: Kit) -> Outcome[State]:
    check_wiped(state)
    party = Party(kit.take_number(), safe_place=state.party.safe_place)
    # The last table suited other people's expertise.
    return Outcome(replace(state.with_table(()), party=party, expedition=None), "the new party")
