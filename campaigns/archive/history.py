"""Follows an archive's steps from its start to its present, and checks that each could be stored and undone."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.conf import settings

from campaigns.archive import format, parts
from campaigns.archive.documents import upgrading
from campaigns.archive.refusals import at
from campaigns.jobs.work import Work
from campaigns.journal import facts, formats
from campaigns.journal.facts import Fact
from campaigns.play.engine.games import Game
from campaigns.play.rules.asking import Answered
from campaigns.play.rules.soundness import Unsound, four_fate_dice, require, rising
from campaigns.play.rules.state import GameState
from campaigns.play.rules.tray import TableRolled
from oracle.rules.state import REMEMBERED, OracleState, Question

# Several times the largest state or fact that a game's own moves can make.
MAX_PLAYED, MAX_THINGS = 2**20, 1000
_STATE_DEPTH, _FACT_DEPTH = 4, 6


def fact_kinds(game: Game[Any]) -> dict[str, type[Fact]]:
    return facts.kinds(game.key, "oracle", "play")


@dataclass
class History:
    """It keeps no state or fact, which would take several times the file's size. To be stored, they are read again."""

    # The numbers of the steps' entries.
    entries: set[int] = field(default_factory=set)
    undone_entries: set[int] = field(default_factory=set)
    questions: dict[int, Question] = field(default_factory=dict)
    # The position of each state that is the last to hold something, and so of the present one at the end.
    last_seen: list[int] = field(default_factory=list)
    # Of the facts, in bytes.
    size: int = 0


def follow(archive: format.Archive, game: Game[Any], version: int, work: Work) -> History:
    """The undone steps go on from the present, and are checked alike."""
    history, states, kinds = History(), _States(game, version), fact_kinds(game)
    steps, present = [*archive.steps, *archive.undone_steps], len(archive.steps)
    # A step takes its number first, so all that it makes lies between that and the next step's.
    bounds = [0, *(step.number for step in steps), archive.last_number + 1]
    before: GameState | None = None
    had: dict[int, type] = {}
    for position in range(len(steps) + 1):
        work.report(f"Checking “{archive.title}”", position, len(steps))
        made = range(bounds[position] + 1, bounds[position + 1])
        is_undone = position > present
        place = f"undone_steps[{position - present - 1}]" if is_undone else f"steps[{position - 1}]"
        told = []
        if position:
            told = _read_step(steps[position - 1], place, made, game, kinds, version)
            numbers = history.undone_entries if is_undone else history.entries
            numbers.update(each.number for each in steps[position - 1].entries)
            history.size += len(msgspec.json.encode(told))
        where, raw = state_at(archive, position)
        with at(where):
            after = states.read(raw)
            parts.check_size(len(msgspec.json.encode(after)), MAX_PLAYED)
            has = _things(game, after, had, made)
            _check_oracle(before.oracle.recent if before else (), after.oracle, made)
        with at(place if position else "the start"):
            game.archiving.check_step(before, told, after)
        if not is_undone:
            if had.keys() - has.keys():
                history.last_seen.append(position - 1)
            history.questions.update((each.number, each) for each in after.oracle.recent)
        before, had = after, has
    history.last_seen.append(present)
    return history


def state_at(archive: format.Archive, position: int) -> tuple[str, msgspec.Raw]:
    """The one after so many steps, with its place in the file."""
    undone = position - len(archive.steps)
    if undone < 0:
        return f"steps[{position}].before", archive.steps[position].before
    return (
        (f"undone_steps[{undone - 1}].after", archive.undone_steps[undone - 1].after)
        if undone
        else ("state", archive.state)
    )


def plain_state(raw: msgspec.Raw, game: Game[Any], version: int) -> Any:
    """In today's format."""
    given = parts.plain(raw)
    with upgrading(version):
        return formats.upgraded_state(game.key, given, version)


class _States:
    """Reads them in order, so that each is looked at closely only where it differs from the one before."""

    def __init__(self, game: Game[Any], version: int) -> None:
        self._game, self._version = game, version
        self._latest: Any = None

    def read(self, raw: msgspec.Raw) -> GameState:
        given = plain_state(raw, self._game, self._version)
        state: GameState = parts.build(given, self._game.state_type, _STATE_DEPTH, self._latest)
        self._game.archiving.check_state(state)
        self._latest = given
        return state


def _things(game: Game[Any], state: GameState, had: dict[int, type], made: range) -> dict[int, type]:
    has: dict[int, type] = {}
    things = game.archiving.things(state)
    require(len(things) <= MAX_THINGS, "", f"It has more than {MAX_THINGS:,} numbered things in play.")
    for thing in things:
        number, kind = thing.number, type(thing)
        if number in has or not (had.get(number) is kind or number in made):
            problem = "is taken" if number in has else "was not there before, and is not one that the last step made"
            raise Unsound("", f"The number {number} of a {kind.__name__.lower()} {problem}.")
        has[number] = kind
    return has


def _check_oracle(before: Sequence[Question], oracle: OracleState, made: range) -> None:
    require(not oracle.house_rules.contradictory, ".oracle.house_rules", "Hacks 2 and 3 cannot both be on.")
    require(oracle.offering < made.stop, ".oracle.offering", "No question has this number yet.")
    numbers = [each.number for each in oracle.recent]
    rising(numbers, ".oracle.recent")
    newest = [*(each.number for each in before), *(number for number in numbers if number in made)][-REMEMBERED:]
    require(numbers == newest, ".oracle.recent", f"These must be the newest {REMEMBERED} questions.")
    for position, question in enumerate(oracle.recent):
        place = f".oracle.recent[{position}]"
        four_fate_dice(question.roll, f"{place}.roll")
        require(question.follows < question.number, f"{place}.follows", "It can follow only an earlier question.")
        if question.answer is None:
            require(question.number == numbers[-1], f"{place}.answer", "Only the newest question can wait.")
            require(question.follows in (0, *numbers), f"{place}.follows", "That question is too far back.")


def _read_step(
    step: format.Move, place: str, made: range, game: Game[Any], kinds: dict[str, type[Fact]], version: int
) -> list[Fact]:
    most_fields = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
    with at(place):
        require(made.start <= made.stop, ".number", "It must be below the next step’s, and within last_number.")
        require(step.typed.count("&") < most_fields, ".typed", f"No card has more than {most_fields:,} fields.")
        rising([entry.number for entry in step.entries], ".entries")
    told = []
    for position, entry in enumerate(step.entries):
        with at(f"{place}.entries[{position}]"):
            require(entry.number in made, ".number", "It must lie between its step’s number and the next step’s.")
            require(entry.kind in kinds, ".kind", f"{game.title} has no fact of the kind {entry.kind}.")
        with at(f"{place}.entries[{position}].fact"):
            told.append(_read_fact(entry, kinds[entry.kind], game, version))
    return told


def _read_fact(entry: format.Entry, kind: type[Fact], game: Game[Any], version: int) -> Fact:
    given = parts.plain(entry.fact)
    with upgrading(version):
        given = formats.upgraded_fact(entry.kind, given, version)
    fact = parts.build(given, kind, _FACT_DEPTH)
    # Release 1.0.0 did not bound a roll on tables as tightly.
    if not isinstance(fact, TableRolled):
        parts.check_size(len(msgspec.json.encode(fact)), MAX_PLAYED)
    game.archiving.check_fact(fact)
    if isinstance(fact, Answered):
        for roll in (fact.roll, *(each.roll for each in fact.surprise_rolls)):
            four_fate_dice(roll, "")
    # A fact words itself from its own fields. If it can do so now, it can on every page.
    try:
        _ = fact.caption, fact.spoken, fact.prompt, fact.chapter, fact.scene_title, fact.searchable, fact.told_as
    except (LookupError, ValueError) as error:
        raise Unsound("", "A list in it is empty, or a value is none of those that it can have.") from error
    # These are shown in lists, many to a page.
    longest = max(len(fact.chapter), len(fact.scene_title), len(fact.prompt), len(fact.told_as and fact.caption))
    require(longest <= format.MAX_CAPTION, "", "A name or a title in it is longer than any that can be typed.")
    return fact
