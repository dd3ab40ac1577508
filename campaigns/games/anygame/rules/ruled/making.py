"""Making a ruleset's move, and acting on its roll: burning momentum, or throwing dice again."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from msgspec.structs import replace as changed

from campaigns.games.anygame.rules import marking
from campaigns.games.anygame.rules.parts import MAX_CARD, MAX_LINE, MAX_TEXT, BasePart, CounterPart, TrackPart
from campaigns.games.anygame.rules.ruled import effects, keys
from campaigns.games.anygame.rules.ruled.facts import MoveMade
from campaigns.games.anygame.rules.ruled.latest import MAX_AIDS, MAX_TAKEN, Latest
from campaigns.games.anygame.rules.ruled.scores import ACTION_DIE, CHALLENGE_DIE, MoveRoll
from campaigns.games.anygame.rules.ruled.ways import PLAIN, Aid, Mover, Way
from campaigns.games.anygame.rules.state import State
from campaigns.games.anygame.rules.whose import Whose
from campaigns.play.rules import tray
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome
from campaigns.rulesets.rules.contents import Move, RollType, Table
from campaigns.rulesets.rules.ruleset import Ruleset
from oracle.dice import Roll
from oracle.text import clipped

# The dice that can be thrown again.
ACTION, FIRST, SECOND = DICE = ("action", "first", "second")


def move_called(ruleset: Ruleset, id: str) -> Move:
    if move := (ruleset.get(id, Move) if id else PLAIN):
        return move
    raise IllegalMove("This campaign’s ruleset has no such move.")


def cancelled_face(mover: Mover) -> int:
    return max(-mover.momentum.value, 0) if mover.momentum else 0


def _way(mover: Mover, move: Move, at: int | None) -> Way | None:
    if move.roll_type is RollType.NONE:
        return None
    ways = mover.ways(move)
    if at is None or not 0 <= at < len(ways):
        raise IllegalMove(f"Choose what to roll {move.name} with.")
    return ways[at]


def _paid(mover: Mover, kit: Kit, counter: CounterPart | None, amount: int) -> Outcome[State]:
    if not (counter and amount) or counter.value == counter.low:
        return Outcome(mover.state, "")
    return marking.adjust(mover.state, kit, part=counter.number, by=-amount)


def _owed(mover: Mover, move: Move, price: CounterPart | None, lose: int, *, has_roll: bool) -> int:
    """What momentum is to take of a loss. A move without a roll may be part of the last, so it takes over that debt."""
    last = mover.state.latest
    is_unpaid = last and not has_roll and last.made.whose.sheet == mover.sheet.number
    earlier = last.owed if last and is_unpaid and not any(each.endswith(effects.OWED) for each in last.taken) else 0
    spills = price and price.key != keys.MOMENTUM and keys.MOMENTUM in move.text.casefold()
    return earlier + (max(lose - price.value + price.low, 0) if price and spills else 0)


def _after_loss(mover: Mover, move: Move, way: Way, lose: int) -> Way:
    """The loss may change its value, and which of two values is the higher."""
    if not (lose and (price := effects.price_of(mover, move, way))):
        return way
    owner = mover.state.find(price.number, CounterPart)[0]
    state = mover.state.using(owner, changed(price, value=max(price.value - lose, price.low)))
    after = Mover(mover.ruleset, state, state.sheet(mover.sheet.number))
    return next((each for each in after.every_way(move) if each.place == way.place), way)


def after_loss(mover: Mover, move: Move, lose: int) -> list[Way]:
    return [_after_loss(mover, move, way, lose) for way in mover.ways(move)]


def _thrown(mover: Mover, kit: Kit, move: Move, way: Way, add: int) -> MoveRoll:
    if move.roll_type is not RollType.ACTION:
        return MoveRoll(way.value, kit.roll(2, CHALLENGE_DIE, f"the challenge dice of {move.name}"), add=add)
    action = kit.roll(1, ACTION_DIE, f"the action die of {move.name}")
    challenge = kit.roll(2, CHALLENGE_DIE, f"the challenge dice of {move.name}")
    return MoveRoll(way.value, challenge, action, add, cancelled_face(mover))


def _whose(mover: Mover, used: Sequence[BasePart], track: TrackPart | None) -> Whose:
    private = any(Whose.of(*mover.state.find(each.number, BasePart)).private for each in used)
    return Whose.of(mover.sheet, track, private=private)


def make(
    state: State,
    kit: Kit,
    *,
    ruleset: Ruleset,
    sheet: int,
    move: Move,
    way: int | None = None,
    add: int = 0,
    aids: Sequence[Aid] = (),
    lose: int = 0,
    rolls: bool = True,
) -> Outcome[State]:
    """`way` is a place among the mover's ways. What the move has them `lose` is lost before it is rolled."""
    mover = Mover(ruleset, state, state.sheet(sheet))
    chosen = _way(mover, move, way)
    price = effects.price_of(mover, move, chosen) if lose else None
    paid = _paid(mover, kit, price, lose)
    owed = _owed(mover, move, price, lose, has_roll=bool(chosen and rolls))
    if not (rolls or price):
        raise IllegalMove("Say how much is lost.", "lose")
    chosen = _after_loss(mover, move, chosen, lose) if chosen and rolls else None
    mover = Mover(ruleset, paid.state, paid.state.sheet(sheet))
    roll, hit = None, chosen.fixed if chosen else None
    if chosen and hit is None:
        roll = _thrown(mover, kit, move, chosen, add + sum(each.add for each in aids))
        hit = roll.hit
    helpers = [each.held for each in aids] + ([chosen.by] if chosen and chosen.by else [])
    part = chosen.part if chosen else None
    assets = [each.part for each in (*helpers, mover.giver(move)) if each]
    used: list[BasePart] = [*assets, part] if part else [*assets]
    if roll and roll.is_cancelled and mover.momentum:
        used.append(mover.momentum)
    track = part if isinstance(part, TrackPart) and move.roll_type is not RollType.ACTION else None
    made = MoveMade(
        _whose(mover, used, track),
        kit.take_number(),
        clipped(move.name, MAX_LINE),
        hit,
        roll,
        clipped(chosen.label, MAX_LINE) if chosen and roll and not track else "",
        tuple(dict.fromkeys(each.part.name for each in helpers)),
        tuple(dict.fromkeys(each.number for each in used)),
        credit=clipped(move.credit, MAX_TEXT),
    )
    abilities = [each.ability.id for each in aids] + ([chosen.ability] if chosen and chosen.ability else [])
    latest = Latest(
        made,
        move.id,
        made.number,
        tuple(dict.fromkeys(abilities))[:MAX_AIDS],
        paid=price.number if price else 0,
        owed=owed,
    )
    return Outcome(replace(paid.state.using(mover.sheet), latest=latest), made.move, (*paid.facts, made))


def open_roll(state: State) -> tuple[Latest, MoveRoll]:
    if not (state.latest and state.latest.made.roll) or state.latest.taken or state.latest.made.roll.burnt:
        raise IllegalMove("There is no roll to act on just now.")
    return state.latest, state.latest.made.roll


def burning(mover: Mover) -> MoveRoll | None:
    """The open roll as it would be with the mover's momentum burnt, where that is allowed and betters it."""
    latest, roll = open_roll(mover.state)
    move = mover.ruleset.get(latest.move, Move) or PLAIN
    return roll.burning(mover.momentum.value) if mover.momentum and move.allows_burn else None


def _revised(state: State, kit: Kit, latest: Latest, made: MoveMade) -> State:
    return replace(state, latest=replace(latest, made=made, touched=kit.take_number()))


def burn(state: State, kit: Kit, *, ruleset: Ruleset) -> Outcome[State]:
    latest, _ = open_roll(state)
    mover = Mover(ruleset, state, state.sheet(latest.made.whose.sheet))
    old, roll = mover.momentum, burning(mover)
    if not (old and roll):
        raise IllegalMove("Burning momentum would not better this roll.")
    new, was = changed(old, value=old.reset), latest.made
    whose = replace(was.whose, private=was.whose.private or old.private)
    made = replace(was, whose=whose, roll=roll, hit=roll.hit, used=(*was.used, old.number))
    facts = (made, *marking.events(Whose.of(mover.sheet, new), old, new))
    return Outcome(_revised(state.using(mover.sheet, new), kit, latest, made), "burning momentum", facts)


def reroll(state: State, kit: Kit, *, dice: Collection[str]) -> Outcome[State]:
    latest, roll = open_roll(state)
    again = [at for at, name in enumerate((FIRST, SECOND)) if name in dice]
    if not (again or (ACTION in dice and roll.action)):
        raise IllegalMove("Tick the dice to throw again.")
    if ACTION in dice and roll.action:
        roll = replace(roll, action=kit.roll(1, ACTION_DIE, "the action die again"))
    if again:
        thrown = kit.roll(len(again), CHALLENGE_DIE, "the challenge dice again")
        faces = dict(enumerate(roll.challenge.faces)) | dict(zip(again, thrown.faces, strict=True))
        by_hand = thrown.by_hand or roll.challenge.by_hand
        roll = replace(roll, challenge=Roll(CHALLENGE_DIE, tuple(faces.values()), by_hand))
    made = replace(latest.made, roll=roll, hit=roll.hit, is_rerolled=True)
    return Outcome(_revised(state, kit, latest, made), "the reroll", (made,))


def roll_table(state: State, kit: Kit, *, ruleset: Ruleset, table: Table) -> Outcome[State]:
    """On a table that the outcome names. Its row may have effects of its own."""
    if not (latest := state.latest):
        raise IllegalMove("There is no move to act on just now.")
    outcome = tray.roll_on_ruleset_table(state, kit, ruleset=ruleset, table=table)
    row = clipped(" ".join(fact.gist.outcome for fact in outcome.facts if fact.gist), MAX_CARD)
    taken = (*(each for each in latest.taken if not each.endswith(effects.OF_THE_ROW)), effects.OF_THE_ROW)[-MAX_TAKEN:]
    return replace(
        outcome, state=replace(state, latest=replace(latest, row=row, taken=taken, touched=kit.take_number()))
    )
