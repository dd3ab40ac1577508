"""Makes random legal moves. It judges legality for itself, so a refusal by the rules is a finding."""

from dataclasses import fields, replace
from functools import partial

from campaigns.games.postfactum.rules import (
    corrections,
    damage,
    dangers,
    encounters,
    homecoming,
    levelling,
    party,
    setting_out,
)
from campaigns.games.postfactum.rules.danger_sets import DANGER_SETS, PARTIES
from campaigns.games.postfactum.rules.state import Expertise, HouseRules, Lore, Phase
from campaigns.play.rules.changes import set_house_rules

SWITCHES = [switch.name for switch in fields(HouseRules)]


def first_state(chance):
    house_rules = HouseRules(**{name: chance.random() < 0.3 for name in SWITCHES})
    return partial(dangers.first_state, chance.choice(list(DANGER_SETS)), house_rules)


def choose(state, chance):
    """Always a partial, whose `func` and `keywords` tell a test what was chosen."""
    return chance.choice(list((_asides if chance.random() < 0.3 else _onward)(state, chance)))


def _name(chance):
    return f"{chance.choice(['Éowyn', '影', 'نور', '<b>{x}', '🎲'])} {chance.getrandbits(40):x}"


def _broad(state, chance, level):
    return Expertise(tuple(sorted(each.number for each in chance.sample(state.dangers, 4))), level, _name(chance))


def _sheet(state, chance):
    broad, first, second = chance.choice([(0, 6, 0), (0, 3, 3), (1, 4, 1), (3, 3, 0), (6, 0, 0)])
    one, other = chance.sample(state.dangers, 2)
    expertise = [_broad(state, chance, broad), Expertise((one.number,), first), Expertise((other.number,), second)]
    return {"name": _name(chance), "expertise": expertise}


def _known(state):
    return {number for member in state.party.members for each in member.expertise for number in each.dangers}


def _add_danger(chance):
    return partial(dangers.add_danger, name=_name(chance), expertise=_name(chance))


def _spending(state, chance):
    spending, pool = {}, sum(member.resources for member in state.party.living)
    for member in state.party.living:
        spending[member.number] = chance.randint(0, member.resources if state.house_rules.own_resources else pool)
        pool -= spending[member.number]
    return spending


def _onward(state, chance):
    members = state.party.members
    match state.phase:
        case Phase.MUSTER:
            if len(members) < 12:
                yield partial(party.enlist, **_sheet(state, chance))
            if members:
                yield partial(party.form_party, name=_name(chance), safe_place=_name(chance))
                yield partial(party.rebuild, number=chance.choice(members).number, **_sheet(state, chance))
            else:
                yield partial(party.take_ready_made, key=chance.choice(list(PARTIES)))
        case Phase.HOME:
            yield partial(setting_out.roll_reason)
            if len(members) < 12 and not state.house_rules.no_recruits:
                yield partial(party.enlist, **_sheet(state, chance))
            if (buyer := chance.choice(members)).level < state.party.xp:
                offered = chance.choice(levelling.purchases(state, buyer)).expertise
                for expertise in (None, offered, _broad(state, chance, 0), *buyer.expertise[:1]):
                    yield partial(levelling.level_up, number=buyer.number, expertise=expertise)
        case Phase.CALLED | Phase.COUNTED:
            yield _plan(state, chance)
        case Phase.ROAD:
            yield from (partial(encounters.face), partial(encounters.press_on))
        case Phase.DECIDING:
            best = damage.rescue(state.party.living, encounters.waiting_loss(state), state.house_rules)
            for spending in (best.spending, _spending(state, chance)):
                yield partial(encounters.settle, spending=spending)
        case Phase.THROUGH:
            yield partial(homecoming.arrive)
        case Phase.ARRIVED:
            yield partial(homecoming.come_home, safe_place=_name(chance))
        case Phase.WIPED:
            yield partial(party.raise_new_party)


def _plan(state, chance):
    numbers = [danger.number for danger in state.dangers]
    if not (uncovered := sorted(set(numbers) - _known(state))):
        return _add_danger(chance)
    table = {chance.choice(uncovered), *chance.sample(numbers, chance.randint(0, 5))}
    if state.phase is Phase.CALLED:
        return partial(setting_out.roll_count, risk=chance.choice([1, 1, 1, 1, 1, 2, 10]), table=table)
    return partial(setting_out.depart, table=table)


def _asides(state, chance):
    rules, members, danger = state.house_rules, state.party.members, chance.choice(state.dangers)
    switch = chance.choice(SWITCHES)
    flipped = replace(rules, **{switch: not getattr(rules, switch)})
    yield partial(set_house_rules, game=flipped, oracle=state.oracle.house_rules)
    revise = partial(dangers.revise, reworded={}, removed=(), added=(), lore=state.lore)
    yield partial(revise, reworded={danger.number: (_name(chance), danger.expertise)})
    yield partial(revise, lore=Lore(("", _name(chance), _name(chance)), (_name(chance),), (_name(chance),)))
    if len(state.dangers) < 30:
        yield _add_danger(chance)
        other = chance.choice(list(DANGER_SETS.values()))
        if {each.name for each in other.dangers} - {each.name for each in state.dangers}:
            yield partial(dangers.add_dangers, pairs=other.pairs)
    if len(state.dangers) > 6 and danger.number not in _known(state) and not (danger.on_table and state.departed):
        yield partial(revise, removed=[danger.number])
    if state.phase in (Phase.MUSTER, Phase.HOME) and len(members) > state.party.formed:
        yield partial(party.retire, number=chance.choice(members).number)
    present = [member.number for member in state.party.living]
    order = chance.sample(present, len(present))
    if order != present and state.phase is not Phase.DECIDING and not (state.departed and rules.locked_order):
        yield partial(party.march, order=order)
    if state.phase not in (Phase.MUSTER, Phase.WIPED):
        yield partial(corrections.correct_party, name=_name(chance), safe_place=_name(chance), xp=chance.randint(0, 9))
        yield partial(corrections.correct_adventurer, corrected=_corrected(state, chance))


def _corrected(state, chance):
    member = chance.choice(state.party.members)
    sp = 0 if state.departed and chance.random() < 0.3 else chance.randint(1, 30)
    return replace(
        member,
        name=_name(chance),
        sp=sp,
        max_sp=max(sp, member.max_sp),
        resources=chance.randint(0, 30) if sp or member.alive else 0,
        expertise=tuple(replace(each, level=chance.randint(0, 6)) for each in member.expertise),
    )
