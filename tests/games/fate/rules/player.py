"""Makes random legal moves. It judges legality for itself, so a refusal by the rules is a finding."""

from collections import Counter
from dataclasses import replace
from functools import partial

from campaigns.games.fate.rules import (
    aspects,
    conflicts,
    contests,
    corrections,
    cues,
    foes,
    harm,
    heroes,
    milestones,
    outcomes,
    rolls,
    scenes,
    skills,
)
from campaigns.games.fate.rules.ladder import Action
from campaigns.games.fate.rules.rolls import Opposition
from campaigns.games.fate.rules.state import (
    SCENARIO,
    SESSION,
    Attempt,
    Ending,
    FoeSkill,
    HouseRules,
    Kind,
    MilestoneKind,
    Severity,
    Track,
)
from campaigns.play.rules.changes import set_house_rules
from oracle.rules.state import OracleState
from tests.oracle.rules import asker

KINDS = {
    1: Kind.CONCEPT,
    2: Kind.TROUBLE,
    3: Kind.GOAL,
    4: Kind.WORLD,
    5: Kind.PERSON,
    6: Kind.LONG_GOAL,
    7: Kind.OTHER,
}


def first_state(chance):
    return partial(skills.first_state, HouseRules(chance.random() < 0.2, chance.random() < 0.5), OracleState())


def choose(state, chance):
    """The move's `func` and `keywords` tell a test what was chosen."""
    source = chance.choices([_onward, _asides, asker.moves], [7, 2, 1])[0]
    return chance.choice(list(source(state, chance)))


def _words(chance, longest=160):
    """Now and then as long as a form allows."""
    words = f"{chance.choice(['Éowyn', '影', 'نور', '<b>{x}', '🎲'])} {chance.getrandbits(40):x}"
    return words.ljust(longest, "w") if chance.random() < 0.3 else words


def _name(chance):
    return _words(chance, 80)


def _stunt(chance):
    return {"name": _name(chance), "text": _words(chance, 2000), "bonus": chance.randint(0, 3)}


def _sheet(chance):
    if chance.random() < 0.5:
        return foes.nameless(_name(chance), chance.randint(1, 3), chance.choice([1, 1, 2, 3, 20]))
    slots = chance.sample(foes.NAMED_SLOTS, chance.randint(0, 3))
    return foes.named(_name(chance), [FoeSkill("Fight", 3)], chance.randint(0, 4), slots, [_words(chance)])


def _ratings(state):
    return {each.number: each.rating for each in state.skills}


def _onward(state, chance):
    if not state.hero.name:
        yield partial(heroes.take_ready_made, key=chance.choice(list(heroes.HEROES)))
        three = {slot: (KINDS[slot], _words(chance)) for slot in (1, 2, 3)}
        yield partial(aspects.describe_hero, name=_name(chance), aspects=three)
    elif state.milestone:
        yield from _growth(state, chance)
    elif not state.scene:
        yield partial(scenes.begin_scene, title=_words(chance), situation=[_words(chance)], scenario=_words(chance))
        yield partial(cues.suggest_scene, threads=[_words(chance)], people=[_name(chance)])
        if state.begun:
            yield partial(milestones.reach, kind=chance.choice(list(MilestoneKind)))
        if state.calendar.in_session:
            yield partial(scenes.end_period, period=SESSION)
        if state.calendar.in_scenario:
            yield partial(scenes.end_period, period=SCENARIO)
    elif state.hit:
        yield partial(harm.take_out)
        ways = harm.ways(state)
        for way in chance.sample(ways, min(4, len(ways))):
            replaces = chance.choice([each.number for each in state.in_play if each.slot > 1])
            taken = {slot: _words(chance) for slot in way.slots}
            yield partial(harm.absorb, boxes=[way.box] * bool(way.box), consequences=taken, replaces=replaces)
    elif state.roll:
        yield from _open_roll(state, chance)
    else:
        yield from _in_scene(state, chance)


def _growth(state, chance):
    yield partial(milestones.finish)
    milestone, hero = state.milestone, state.hero
    unrated = [each.number for each in state.skills if not each.rating]
    ranks = Counter(each.rating for each in state.skills)
    in_columns = all(ranks[at] <= ranks[at - 1] for at in range(2, 7))
    if hero.skill_points and hero.pyramid_full and milestone.kind != "minor" and unrated and in_columns:
        yield partial(milestones.raise_skills, ratings=_ratings(state) | {unrated[0]: 1})
    if milestone.concept_left:
        yield partial(milestones.rename_aspect, number=state.in_slot(1).number, text=_words(chance))
    for wound in state.aspects:
        if wound.severity is Severity.MODERATE and not (wound.foe or wound.clears_after):
            yield partial(milestones.rename_aspect, number=wound.number, text=_words(chance))
    if not milestone.change_left:
        return
    one, other = chance.sample(state.skills, 2)
    if (
        hero.pyramid_full
        and one.rating != other.rating
        and (one.rating * other.rating or one.rating + other.rating < 2)
    ):
        yield partial(milestones.swap_skills, one=one.number, other=other.number)
    if state.stunts:
        yield partial(milestones.change_stunt, stunt=replace(chance.choice(state.stunts), **_stunt(chance)))
    if hero.refresh > 1:
        yield partial(milestones.buy_stunt, **_stunt(chance))
    if plain := [each.number for each in state.in_play if each.slot > 1 and not each.severity]:
        yield partial(milestones.rename_aspect, number=chance.choice(plain), text=_words(chance))


def _open_roll(state, chance):
    choice = chance.randrange(len(outcomes.choices(state)))
    yield from [partial(outcomes.commit, choice=choice, name=_words(chance), boost=_words(chance))] * 4
    unused = [each.number for each in state.stunts if each.number not in state.roll.hero.spent_on]
    if unused and state.roll.hero.name == state.hero.name:
        yield partial(rolls.use_stunt, number=chance.choice(unused))
    sides = (False, state.roll.hero, state.hero.fate_points), (True, state.roll.opposition, state.scene.foe_fate_points)
    for hostile, side, points in sides:
        invoke = partial(rolls.invoke, hostile=hostile, reroll=bool(side.roll) and chance.random() < 0.4)
        if free := [each.number for each in state.in_play if (each.foe_free if hostile else each.free)]:
            yield partial(invoke, number=chance.choice(free), paid=False)
        aspect = chance.choice(state.in_play)
        if points and aspect.kind is not Kind.BOOST and aspect.number not in side.spent_on:
            yield partial(invoke, number=aspect.number, paid=True)


def _in_scene(state, chance):
    skill = chance.choice(state.skills).number
    against = Opposition(chance.randint(-2, 8), rolls=chance.random() < 0.5)
    roll = partial(rolls.roll, skill=skill, against=against)
    built_on = chance.choice([0, chance.choice([each.number for each in state.in_play if each.kind is not Kind.BOOST])])
    yield partial(roll, attempt=Attempt(Action.ADVANTAGE, _words(chance), aspect=built_on))
    yield partial(roll, attempt=Attempt(chance.choice([Action.OVERCOME, Action.DEFEND])))
    track = chance.choice(list(Track))
    if state.foes:
        foe = chance.choice(state.foes).number
        fight = partial(roll, against=rolls.foe_opposition(state, foe))
        yield from [partial(fight, attempt=Attempt(Action.ATTACK, foe=foe, track=track))] * 3
        defence = Attempt(Action.DEFEND, foe=foe, track=track)
        yield from (partial(fight, attempt=defence, full_defence=full) for full in (False, False, True))
        yield partial(conflicts.dismiss_foe, number=foe)
    if len(state.foes) < 2:
        yield partial(conflicts.add_foe, sheet=_sheet(chance))
    if state.conflict:
        yield partial(chance.choice([conflicts.concede, conflicts.call_off]))
        return
    for wound in state.aspects:
        if wound.kind is Kind.CONSEQUENCE and not wound.foe and not wound.clears_after:
            yield partial(rolls.treat, number=wound.number, skill=chance.choice([0, skill]), helper=5)
    if state.contest:
        yield from [partial(rolls.exchange, skill=skill, against=against)] * 6
        yield partial(contests.call_off)
        return
    yield partial(conflicts.begin, track=track, sheet=None if state.foes else _sheet(chance))
    yield partial(contests.begin, stake=_words(chance), rival=_name(chance), rating=2)
    if not state.oracle.waiting:
        keep = [each.number for each in (*state.aspects, *state.foes) if chance.random() < 0.3]
        yield from [partial(scenes.end_scene, keep=keep)] * 3


def _asides(state, chance):
    rules, switch = state.house_rules, chance.choice(["no_compels", "more_stress"])
    flipped = replace(rules, **{switch: not getattr(rules, switch)})
    yield partial(set_house_rules, game=flipped, oracle=state.oracle.house_rules)
    added = _name(chance) if len(state.skills) < 25 else ""
    yield partial(skills.rename_skills, names={chance.choice(state.skills).number: _name(chance)}, added=added)
    if not state.hero.name:
        return
    own = chance.choice([each.number for each in state.in_play if each.is_heros])
    yield partial(aspects.compel, number=own)
    if state.hero.fate_points:
        yield partial(aspects.declare, text=_words(chance))
    offer = state.oracle.offer
    settled = offer and (offer.number <= state.compel_settled or offer.number in state.compels_answered)
    if offer and offer.answer.modifier < 0 and not settled and not rules.no_compels:
        accepted = not state.hero.fate_points or chance.random() < 0.5
        yield from [partial(aspects.answer_compel, number=own, accepted=accepted), partial(aspects.dismiss_compel)] * 2
    if offer and state.scene and offer.number != state.aspect_made:
        yield partial(aspects.explain_modifier, text=_words(chance))
    if len(state.stunts) < 5 or (not state.begun and state.hero.refresh > 1):
        yield partial(skills.add_stunt, **_stunt(chance))
    if not state.hero.pyramid_full:
        places = Counter({1: 5, 2: 4, 3: 3, 4: 2, 5: 1}) - Counter(_ratings(state).values())
        unrated = [each.number for each in state.skills if not each.rating]
        filled = dict(zip(unrated[: chance.choice([3, 15])], places.elements(), strict=False))
        yield partial(skills.fill_pyramid, ratings=_ratings(state) | filled)
    if state.begun:
        yield from _goals_and_corrections(state, chance)


def _goals_and_corrections(state, chance):
    if blanks := sorted(KINDS.keys() - {each.slot for each in state.in_play}):
        yield partial(aspects.describe_hero, name="", aspects={blanks[0]: (KINDS[blanks[0]], _words(chance))})
    loose = [each for each in state.in_play if not (state.roll and state.roll.attempt.aspect == each.number)]
    if goals := [each.number for each in loose if each.is_goal and each.severity is not Severity.EXTREME]:
        yield partial(aspects.end_goal, number=chance.choice(goals), ending=chance.choice(list(Ending)))
    if removable := [each.number for each in loose if each.slot not in (1, 2, 3)]:
        yield partial(corrections.remove_aspect, number=chance.choice(removable))
    number = chance.choice(state.in_play).number
    yield partial(corrections.correct_aspect, number=number, text=_words(chance), free=1, foe_free=0)
    hero = replace(state.hero, name=_name(chance), fate_points=chance.randint(0, 5))
    yield partial(corrections.correct_hero, hero=hero, ratings=_ratings(state))
    if state.stunts:
        stunt = chance.choice(state.stunts)
        yield partial(corrections.correct_stunt, stunt=replace(stunt, **_stunt(chance)))
        yield partial(corrections.remove_stunt, number=stunt.number)
    if state.foes:
        yield partial(corrections.correct_foe, foe=replace(chance.choice(state.foes), name=_name(chance)))
    if state.scene:
        yield partial(aspects.add_situation, text=_words(chance), foe_free=chance.randint(0, 1))
        contest = state.contest and replace(state.contest, victories=2)
        yield partial(corrections.correct_scene, scene=replace(state.scene, title=_words(chance)), contest=contest)
