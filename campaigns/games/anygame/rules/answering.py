"""Choosing an oracle, and the moves that then go to it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from campaigns.common.folding import fold
from campaigns.common.wording import listed
from campaigns.games.anygame.rules import building, consulting
from campaigns.games.anygame.rules.answers import Consulted, Followed, OracleChosen, SceneTested, Sparked
from campaigns.games.anygame.rules.consulting import MAX_NESTED, Against, Consulting, Copied, Source
from campaigns.games.anygame.rules.parts import CounterPart
from campaigns.games.anygame.rules.state import State
from campaigns.play.rules import asking
from campaigns.play.rules.asking import ODDS, OddsChoice
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome, Unchanged
from campaigns.play.rules.tray import TableRolled
from oracle.dice import Dice, ScriptedDice
from oracle.dice.faces import quoted
from oracle.dice.notation import read_notation
from oracle.dice.results import Result, roll_notation
from oracle.tables.rolling import Lookup, Reading, bracketed, roll_table
from oracle.tables.table import BadTable, Row, Table, spread_of

NEW_COUNTER = CounterPart(name="Chaos", low=1, high=9, value=5, reset=5)

_YES_OR_NO = re.compile(r"(?i)\b(yes|no)\b")
_ANSWERED_BY = {
    Source.BUILT_IN: "Fate Solo’s oracle",
    Source.RULESET: "the ruleset’s oracle",
    Source.TABLES: "your tables",
    Source.GRID: "your grid",
}


def counter_of(state: State) -> CounterPart | None:
    """The counter that the oracle follows, while it is on a sheet."""
    number = state.consulting.counter
    return next((part for _, part in state.every(CounterPart) if part.number == number), None) if number else None


def counter_value(state: State) -> int | None:
    return counter.value if (counter := counter_of(state)) else None


def check_has_surprises(state: State) -> None:
    if state.consulting.odds:
        raise IllegalMove("That belongs to Fate Solo’s oracle, and another answers in this campaign.")


# Each step asks twice, to see whether the odds on the screen have changed.
@lru_cache(512)
def _chance_of_yes(column: Copied) -> Fraction | None:
    """None for a table that says neither yes nor no."""
    rows = [(low, high, found[1].lower()) for low, high, text in column.rows if (found := _YES_OR_NO.search(text))]
    spread = spread_of(column.dice)
    chance = sum((spread.chance(low, high) for low, high, word in rows if word == "yes"), Fraction())
    return min(chance, Fraction(1)) if rows else None


def odds(state: State) -> Sequence[OddsChoice]:
    chosen = state.consulting
    if not chosen.odds:
        return ODDS
    value, usual, choices = counter_value(state), chosen.usual_odds, []
    for each in chosen.odds:
        chance = _chance_of_yes(chosen.column(each, value))
        percent = None if chance is None else round(100 * chance)
        fraction = "" if chance is None else f"{chance.numerator} in {chance.denominator}"
        choices.append(OddsChoice(each.name, percent, fraction, each is usual))
    return choices


def _doubled(result: Result) -> int | None:
    """The face of two equal dice, or the digit of a d100's two. Its 00 is ten."""
    rolls = [part.roll for part in result.parts if part.roll]
    faces = [face for roll in rolls for face in roll.faces]
    if len(faces) == 1 and rolls[0].sides == 100:
        return 10 if faces[0] == 100 else faces[0] // 11 if faces[0] % 11 == 0 else None
    return max((face for face in faces if faces.count(face) > 1), default=None)


def look_up(chosen: Consulting, column: Copied, value: int | None, result: Result) -> tuple[str, str]:
    """The row for a throw, and what its doubles mean if they count, both as they are written."""
    digit = _doubled(result)
    counts = digit is not None and not (chosen.doubles_under and value is not None and digit > value)
    return column.at(result.total), (chosen.doubles or column.match) if counts else ""


def _roll_on(table: Table, dice: Dice, chosen: Consulting) -> Reading:
    nested = {fold(each.name): each for each in chosen.nested}
    try:
        return roll_table(table, dice, lambda name: nested[fold(name)].table if fold(name) in nested else None)
    except BadTable as error:
        raise IllegalMove(str(error)) from error


def _read_out(chosen: Consulting, source: Copied, kit: Kit, *texts: str) -> Reading:
    """Roll the dice and tables that these texts name, as the rows of a table whose own die has already fallen."""
    table = Table(source.name, "1d1", tuple(Row(1, 1, text) for text in texts), source.credit)
    reading = _roll_on(table, ScriptedDice(1, then=kit.dice), chosen)
    return replace(reading, casts=reading.casts[1:])


def ask(state: State, kit: Kit, *, text: str, odds: str = "") -> Outcome[State]:
    """`odds` is the name of one of them. Without it, the question is asked at the usual ones."""
    asking.check_no_choice_waits(state)
    chosen, counter, value = state.consulting, counter_of(state), counter_value(state)
    asked = next((each for each in chosen.odds if each.name == (odds or chosen.usual_odds.name)), None)
    if asked is None:
        raise IllegalMove(f"The oracle has no odds called {quoted(odds, 30)}.", "odds")
    column = chosen.column(asked, value)
    result = roll_notation(read_notation(column.dice), kit.dice, f"the oracle, at “{asked.name}”")
    row, doubles = look_up(chosen, column, value, result)
    reading = _read_out(chosen, column, kit, row, doubles)
    followed = None
    if counter and (chosen.steps or chosen.level_at is not None or chosen.doubles_under):
        answering = next(each for each in chosen.odds if any(column is own for own in each.columns))
        followed = Followed(counter.name, counter.value, "" if answering is asked else answering.name)
    words, doubles = reading.texts
    fact = Consulted(result, words, doubles, followed, reading.casts, reading.credits, text, asked.name, row)
    return Outcome(state, "the question", (fact,))


def inspire(state: State, kit: Kit) -> Outcome[State]:
    chosen = state.consulting
    rolls = tuple(TableRolled(_roll_on(each.table, kit.dice, chosen)) for each in chosen.inspiration)
    return Outcome(state, "the inspiration", (Sparked(rolls),))


def scene_roll(state: State, kit: Kit) -> list[SceneTested]:
    """The roll that begins a scene, if there is one."""
    chosen = state.consulting
    if not (scene := chosen.scene):
        return []
    table, counter = scene.table, counter_of(state) if scene.against else None
    result = roll_notation(read_notation(table.dice), kit.dice, "the new scene")
    is_added = scene.against is Against.ADDED
    words = table.at(result.total + (counter.value if counter and is_added else 0))
    if counter and not is_added:
        if result.total > counter.value:
            words = scene.over or "As expected"
        elif not table.rows:
            words = (scene.odd if result.total % 2 else scene.even) or scene.odd or scene.even or "Not as expected"
    reading = _read_out(chosen, table, kit, words)
    followed = Followed(counter.name, counter.value) if counter else None
    name = table.name if table.rows else ""
    return [SceneTested(result, reading.texts[0], "", followed, reading.casts, reading.credits, name, is_added)]


def with_nested(chosen: Consulting, lookup: Lookup) -> Consulting:
    """With copies of the tables that its words name, and of those that these name in turn."""
    scene = chosen.scene
    words = (chosen.doubles, *((scene.over, scene.odd, scene.even) if scene else ()))
    unread = [Copied("", "", tuple((1, 1, text) for text in words)), *chosen.inspiration]
    unread += [*(column for each in chosen.odds for column in each.columns), *([scene.table] if scene else [])]
    found: dict[str, Copied] = {}
    seen: set[str] = set()
    while unread:
        for name in bracketed(unread.pop().table):
            if fold(name) in seen:
                continue
            seen.add(fold(name))
            if len(seen) > 10 * MAX_NESTED:
                raise IllegalMove(f"These tables have more than {10 * MAX_NESTED} different things in double brackets.")
            if table := lookup(name):
                found[fold(name)] = Copied.of(table)
                unread.append(found[fold(name)])
            if len(found) > MAX_NESTED:
                raise IllegalMove(f"These tables lead to more than {MAX_NESTED} others. Choose ones that name fewer.")
    return replace(chosen, nested=tuple(found.values()))


def _add_counter(state: State, kit: Kit, steps: Sequence[int]) -> Outcome[State]:
    counter = NEW_COUNTER
    if len(steps) > 1:
        middle = steps[len(steps) // 2]
        counter = CounterPart(name=counter.name, low=steps[0], high=steps[-1], value=middle, reset=middle)
    if state.worlds:
        return building.put_part(state, kit, sheet=state.worlds[0].number, part=counter)
    return building.add_sheet(state, kit, name="", is_world=True, parts=[counter])


def _check_counter(chosen: Consulting, has_counter: bool) -> None:
    if chosen.usual and chosen.usual not in (each.name for each in chosen.odds):
        names = listed((each.name for each in chosen.odds), "or")
        raise IllegalMove(f"The oracle has no odds called {quoted(chosen.usual, 30)}. Use {names}.", "usual")
    needs = {
        "The grid has a column for each value of a counter": len(chosen.steps) > 1,
        "The odds are to move with a counter": chosen.level_at is not None,
        "Doubles are to count only at or under a counter": chosen.doubles_under,
        "The scene’s roll is to use a counter": chosen.scene and chosen.scene.against,
    }
    if not has_counter and (why := next((words for words, holds in needs.items() if holds), "")):
        raise IllegalMove(f"{why}, so choose one.", "counter")


def choose(state: State, kit: Kit, *, chosen: Consulting, adds_counter: bool = False) -> Outcome[State]:
    asking.check_no_choice_waits(state)
    consulting.check(chosen)
    _check_counter(chosen, adds_counter or bool(counter_of(replace(state, consulting=chosen))))
    added = _add_counter(state, kit, chosen.steps) if adds_counter else Outcome(state, "")
    if adds_counter:
        chosen = replace(chosen, counter=max(part.number for _, part in added.state.every(CounterPart)))
    if chosen == state.consulting:
        raise Unchanged("Nothing was changed.")
    state = replace(added.state, consulting=chosen)
    # An answer of Fate Solo's oracle can no longer be followed up.
    state = state.with_oracle(offering=0) if chosen.odds else state
    inspired_by = listed(each.name for each in chosen.inspiration) if chosen.inspiration else "Afterword’s words"
    fact = OracleChosen(_ANSWERED_BY[chosen.source], inspired_by, chosen.scene.table.name if chosen.scene else "")
    return Outcome(state, "the choice of oracle", (*added.facts, fact))
