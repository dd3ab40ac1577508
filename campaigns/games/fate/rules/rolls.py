"""Making a roll, and changing it with stunts and invokes while it is open."""

from dataclasses import dataclass, replace

from campaigns.games.fate.rules import contests, foes, skills
from campaigns.games.fate.rules.checks import check_fate_point, check_free_to_act, check_settled, present_scene
from campaigns.games.fate.rules.facts.actions import DIFFICULTY, OPPOSITION
from campaigns.games.fate.rules.ladder import Action
from campaigns.games.fate.rules.state import Aspect, Attempt, Bonus, Kind, OpenRoll, Side, State, Stunt, Track
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome
from oracle.rules.answers import fate_dice

INVOKE = 2
FULL_DEFENCE = 2
SELF_TREATMENT = 2
HELPER = Side("A helper", "treatment", 0, None)


@dataclass(frozen=True)
class Opposition:
    """A difficulty, or someone who rolls."""

    rating: int
    rolls: bool = False
    name: str = ""
    skill: str = ""


def foe_opposition(state: State, number: int, skill: int = 0) -> Opposition:
    foe = state.foe(number)
    chosen = foes.skills_of(foe)[skill]
    return Opposition(chosen.rating, True, foe.name, chosen.name)


def usual_opposition(state: State, number: int, action: Action, track: Track | None) -> Opposition:
    """The foe with the skill that answers the hero's action on that track."""
    foe = state.foe(number)
    if not foe.named:
        return foe_opposition(state, number)
    track = track or (state.conflict.track if state.conflict else Track.PHYSICAL)
    chosen = skills.foes_likeliest(state, foe.skills, track, defending=action is not Action.DEFEND)
    return Opposition(chosen.rating, True, foe.name, chosen.name)


def _open(state: State, kit: Kit, attempt: Attempt, ours: Side, against: Opposition) -> Outcome[State]:
    check_free_to_act(state)
    name = against.name or (OPPOSITION if against.rolls else DIFFICULTY)
    ours = replace(ours, roll=kit.dice.roll(fate_dice(f"{ours.name}’s {ours.skill}")))
    theirs = Side(name, against.skill, against.rating, kit.dice.roll(fate_dice(name)) if against.rolls else None)
    return Outcome(replace(state, roll=OpenRoll(attempt, ours, theirs)), f"the {ours.skill} roll")


def _hero_side(state: State, skill: int) -> Side:
    chosen = state.skill(skill)
    return Side(state.hero.name, chosen.name, chosen.rating, None)


def roll(
    state: State, kit: Kit, *, attempt: Attempt, skill: int, against: Opposition, full_defence: bool = False
) -> Outcome[State]:
    """Any skill can take any action, since stunts make exceptions to every list."""
    side = _hero_side(state, skill)
    if full_defence:
        if attempt.action is not Action.DEFEND:
            raise IllegalMove(
                "Full defence is given up to defending: it adds nothing to other actions.", "full_defence"
            )
        side = replace(side, bonuses=(Bonus("full defence", FULL_DEFENCE),))
    if attempt.foe:
        state.foe(attempt.foe)
    if attempt.aspect and (attempt.action is not Action.ADVANTAGE or state.aspect(attempt.aspect).kind is Kind.BOOST):
        raise IllegalMove("Only creating an advantage builds on an aspect, and never on a boost.", "aspect")
    if attempt.action is Action.ATTACK and attempt.track is None:
        raise IllegalMove("An attack is physical or mental.", "track")
    return _open(_after_turn(state, attempt, skill), kit, attempt, side, against)


def _after_turn(state: State, attempt: Attempt, skill: int) -> State:
    if state.conflict is None:
        return state
    action, conflict = attempt.action, replace(state.conflict, target=attempt.foe or state.conflict.target)
    if action is Action.DEFEND:
        return replace(state, conflict=replace(conflict, their_turn=False))
    attack_skill = skill if action is Action.ATTACK else conflict.attack_skill
    return replace(state, conflict=replace(conflict, their_turn=True, attack_skill=attack_skill))


def exchange(state: State, kit: Kit, *, skill: int, against: Opposition, intent: str = "") -> Outcome[State]:
    contest = contests.present(state)
    attempt = Attempt(Action.OVERCOME, intent or contest.stake, in_contest=True)
    return _open(state, kit, attempt, _hero_side(state, skill), replace(against, name=contest.rival))


def treatable(state: State, number: int) -> Aspect:
    check_settled(state)
    wound = state.aspect(number)
    if wound.kind is not Kind.CONSEQUENCE or wound.foe:
        raise IllegalMove("Only the hero’s mild, moderate and severe consequences can be treated.")
    if wound.clears_after:
        raise IllegalMove(f"“{wound.text}” is treated already, and only needs time.")
    if state.conflict:
        raise IllegalMove("Treatment has to wait until the conflict is over.")
    if not state.scene:
        raise IllegalMove("Treatment takes a roll within a scene, so it waits for the next one.")
    return wound


def treatment_difficulty(wound: Aspect, *, alone: bool) -> int:
    assert wound.severity is not None
    return wound.severity.shifts + SELF_TREATMENT * alone


def treat(state: State, kit: Kit, *, number: int, skill: int = 0, helper: int = 0) -> Outcome[State]:
    """With a skill the hero treats it alone. Without one, someone else rolls at the rating `helper`."""
    wound = treatable(state, number)
    side = _hero_side(state, skill) if skill else replace(HELPER, rating=helper)
    against = Opposition(treatment_difficulty(wound, alone=bool(skill)))
    return _open(state, kit, Attempt(Action.OVERCOME, "Treating a consequence", aspect=number), side, against)


def open_roll(state: State) -> OpenRoll:
    if state.roll is None:
        raise IllegalMove("No roll is open. Stunts and invokes come after the dice.")
    return state.roll


def stunts_for(state: State) -> tuple[Stunt, ...]:
    """The hero's, unless the open roll is a helper's."""
    side = open_roll(state).hero
    return () if (side.name, side.skill) == (HELPER.name, HELPER.skill) else state.stunts


def use_stunt(state: State, kit: Kit, *, number: int) -> Outcome[State]:
    rolled, stunt = open_roll(state), state.stunt(number)
    side = rolled.hero
    if stunt not in stunts_for(state):
        raise IllegalMove(f"{stunt.name} is the hero’s stunt, and this roll is someone else’s.")
    if number in side.spent_on:
        raise IllegalMove(f"{stunt.name} counts once in a roll, and it is in this one already.")
    side = replace(side, bonuses=(*side.bonuses, Bonus(stunt.name, stunt.bonus)), spent_on=(*side.spent_on, number))
    return Outcome(replace(state, roll=replace(rolled, hero=side)), f"using {stunt.name}")


def free_invokes(aspect: Aspect, *, hostile: bool) -> int:
    return aspect.foe_free if hostile else aspect.free


def invokable(state: State, *, hostile: bool) -> list[Aspect]:
    """A boost serves only the side that won it."""
    return [each for each in state.in_play if each.kind is not Kind.BOOST or free_invokes(each, hostile=hostile)]


def invoke(
    state: State, kit: Kit, *, number: int, paid: bool, reroll: bool = False, hostile: bool = False
) -> Outcome[State]:
    """`hostile` makes it the opposition's invoke."""
    rolled, aspect = open_roll(state), state.aspect(number)
    side = rolled.opposition if hostile else rolled.hero
    if reroll and side.roll is None:
        raise IllegalMove(f"A fixed difficulty has no dice to reroll. An invoke can add {INVOKE} to it.")
    if paid:
        state = _pay(state, side, aspect, hostile=hostile)
        side = replace(side, spent_on=(*side.spent_on, number))
    else:
        state = _use_free(state, aspect, hostile=hostile)
    source = f"“{aspect.text}”, {'for a fate point' if paid else 'free'}"
    if reroll and side.roll:
        again = kit.dice.roll(fate_dice(f"the reroll for {side.name}"))
        side = replace(
            side, roll=again, discarded=(*side.discarded, side.roll), rerolled_by=(*side.rerolled_by, source)
        )
    else:
        side = replace(side, bonuses=(*side.bonuses, Bonus(source, INVOKE)))
    rolled = replace(rolled, opposition=side) if hostile else replace(rolled, hero=side)
    return Outcome(replace(state, roll=rolled), f"invoking “{aspect.text}”")


def _use_free(state: State, aspect: Aspect, *, hostile: bool) -> State:
    if not free_invokes(aspect, hostile=hostile):
        raise IllegalMove(f"“{aspect.text}” has no free invoke left for that side.")
    used = replace(aspect, foe_free=aspect.foe_free - 1) if hostile else replace(aspect, free=aspect.free - 1)
    return state.without(aspect) if aspect.kind is Kind.BOOST else state.put(used)


def _pay(state: State, side: Side, aspect: Aspect, *, hostile: bool) -> State:
    if aspect.kind is Kind.BOOST:
        raise IllegalMove("A boost is one free invoke, and cannot be paid for.")
    if aspect.number in side.spent_on:
        raise IllegalMove(
            f"An aspect takes one paid invoke in a roll, and “{aspect.text}” has had it. Only free invokes stack."
        )
    if not hostile:
        check_fate_point(state, "An invoke")
        return state.gaining(-1)
    scene = present_scene(state)
    if not scene.foe_fate_points:
        raise IllegalMove("The opposition’s fate points for this scene are spent.")
    scene = replace(scene, foe_fate_points=scene.foe_fate_points - 1, owed=scene.owed + aspect.is_heros)
    return replace(state, scene=scene)
