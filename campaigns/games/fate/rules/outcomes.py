"""Committing an open roll: what it makes, who is hit, what heals."""

from dataclasses import replace

from campaigns.common.wording import counted, signed
from campaigns.games.fate.rules import aspects, conflicts, contests, foes, ladder, prompts, scenes
from campaigns.games.fate.rules.checks import required
from campaigns.games.fate.rules.facts.actions import TAKEN_OUT, Rolled
from campaigns.games.fate.rules.ladder import Action, Effect
from campaigns.games.fate.rules.rolls import open_roll
from campaigns.games.fate.rules.state import Aspect, Attempt, Hit, Kind, State
from campaigns.journal.facts import Fact
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome

# What a boost is called if the player gives it no name.
BOOST, FOE_BOOST = "The upper hand", "An opening"


def choices(state: State) -> tuple[Effect, ...]:
    rolled = open_roll(state)
    attempt = rolled.attempt
    if attempt.in_contest:
        return (contests.effect(contests.present(state), rolled.shifts),)
    if attempt.action is Action.DEFEND and attempt.track is None and rolled.shifts < 0:
        return (Effect("They get what they were trying for"),)
    if attempt.action is Action.ATTACK and rolled.opposition.roll is None and rolled.shifts < 0:
        # A fixed difficulty makes no defence, so it cannot win a boost by defending with style.
        return (Effect("No harm"),)
    return ladder.effects(attempt.action, rolled.shifts, existing=bool(attempt.aspect))


def makes_aspect(attempt: Attempt, effect: Effect) -> bool:
    return not attempt.aspect and bool(effect.invokes or effect.foe_invokes)


def treats(attempt: Attempt, effect: Effect) -> bool:
    return bool(attempt.aspect) and effect.succeeds


def commit(state: State, kit: Kit, *, choice: int = 0, name: str = "", boost: str = "") -> Outcome[State]:
    """`name` is for the aspect that the roll makes, or the treated consequence's new wording."""
    rolled, options = open_roll(state), choices(state)
    if not 0 <= choice < len(options):
        raise IllegalMove("Choose one of the outcomes that this roll allows.", "choice")
    effect, attempt = options[choice], rolled.attempt
    state = replace(state, roll=None)
    lines: list[str] = []
    later: tuple[Fact, ...] = ()
    if effect.invokes or effect.foe_invokes:
        state = _advantage(state, kit, attempt, effect, name, lines)
    if treats(attempt, effect):
        state, line = scenes.start_recovery(state, state.aspect(attempt.aspect), name)
        lines.append(line)
    if effect.boost or effect.foe_boost:
        text = boost or (BOOST if effect.boost else FOE_BOOST)
        won = Aspect(kit.take_number(), Kind.BOOST, text, free=int(effect.boost), foe_free=int(effect.foe_boost))
        state = aspects.place(state, won, "boost")
        lines.append(f"A boost for {state.hero.name if effect.boost else 'the opposition'}: “{text}”")
    if effect.hit:
        state, later = _land(state, attempt, effect.hit, lines)
    if attempt.in_contest:
        state, standing, later = contests.score(state, rolled.shifts)
        lines.append(standing)
    fact = Rolled(
        attempt.action,
        attempt.intent,
        rolled.hero,
        rolled.opposition,
        rolled.hero.total,
        rolled.opposition.total,
        rolled.shifts,
        ladder.result(rolled.shifts),
        effect.words,
        tuple(lines),
        prompts.after_roll(rolled, effect),
    )
    return Outcome(state, f"the outcome of the {rolled.hero.skill} roll", (fact, *later))


def _advantage(state: State, kit: Kit, attempt: Attempt, effect: Effect, name: str, lines: list[str]) -> State:
    if attempt.aspect:
        old = state.aspect(attempt.aspect)
        aspect = replace(old, free=old.free + effect.invokes, foe_free=old.foe_free + effect.foe_invokes)
        lines.append(f"On the aspect “{aspect.text}”")
        return state.put(aspect)
    required(name, "Name the aspect that this roll creates, such as “Sand in his eyes”.", "name")
    lines.append(f"A new aspect: “{name}”")
    aspect = Aspect(kit.take_number(), Kind.SITUATION, name, free=effect.invokes, foe_free=effect.foe_invokes)
    return aspects.place(state, aspect, "name")


def _land(state: State, attempt: Attempt, shifts: int, lines: list[str]) -> tuple[State, tuple[Fact, ...]]:
    assert attempt.track is not None
    if attempt.action is Action.DEFEND:
        return replace(state, hit=Hit(0, shifts, attempt.track)), ()
    if not (attempt.foe or state.conflict):
        return state, ()
    # In a conflict, even an attack against a fixed difficulty is aimed at someone.
    foe = state.foe(attempt.foe) if attempt.foe else conflicts.target(state)
    if foe.named:
        return replace(state, hit=Hit(foe.number, shifts, attempt.track)), ()
    struck = foes.strike_nameless(foe, shifts)
    if struck.foe is None:
        lines.append(f"{foe.name}: {TAKEN_OUT}")
        return conflicts.remove(state, foe)
    if struck.dropped:
        acting = signed(foes.skills_of(struck.foe)[0].rating)
        lines.append(f"{foe.name}: {counted(struck.dropped, 'drops', 'drop')}, leaving {struck.foe.count} at {acting}")
    if struck.box:
        lines.append(f"{foe.name}: stress box {struck.box} is ticked")
    return state.put(struck.foe), ()
