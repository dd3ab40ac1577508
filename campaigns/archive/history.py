"""Follows an archive's steps from its start to its present, and checks that each could be stored and undone."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, pairwise
from typing import Any, NamedTuple

import msgspec
from django.conf import settings

from campaigns.archive import format, parts
from campaigns.archive.refusals import at
from campaigns.archive.sources import Source, placed
from campaigns.common import patches
from campaigns.jobs.work import Work
from campaigns.journal import facts, formats
from campaigns.journal.facts import Fact
from campaigns.play.engine.games import Game
from campaigns.play.rules import limits
from campaigns.play.rules.asking import Answered
from campaigns.play.rules.soundness import Unsound, four_fate_dice, require, rising
from campaigns.play.rules.state import GameState
from oracle.rules.state import REMEMBERED, OracleState, Question

_STATE_DEPTH, _FACT_DEPTH = 4, 6


def fact_kinds(game: Game[Any]) -> dict[str, type[Fact]]:
    return facts.kinds(game.key, "oracle", "play")


class Made(NamedTuple):
    """A step that has been checked."""

    step: format.Step | format.UndoneStep
    facts: list[Fact]
    # The states around it, as plain data in today's format.
    before: Any
    after: Any
    # Whether a numbered thing left the game with it.
    ends_something: bool


class History:
    """It holds one step at a time. Its sets are complete once follow() has ended."""

    def __init__(self, source: Source, game: Game[Any], work: Work) -> None:
        self.game, self._source, self._work = game, source, work
        # The numbers of the steps' entries.
        self.entries: set[int] = set()
        self.undone_entries: set[int] = set()
        self.questions: dict[int, Question] = {}

    def present(self) -> GameState:
        head = self._source.head
        with at("state"):
            state = _States(self.game, head.version).read(head.state)
            _check_oracle((), state.oracle, range(1, head.last_number + 1))
        return state

    def follow(self) -> Iterator[Made]:
        """The undone steps go on from the present, and are checked alike."""
        head, game = self._source.head, self.game
        states, kinds = _States(game, head.version), fact_kinds(game)
        before: GameState | None = None
        had: dict[int, type] = {}
        steps = chain(
            [("the start", None)], placed(self._source, "steps"), placed(self._source, "undone_steps"), [("", None)]
        )
        for (place, step), (next_place, following) in pairwise(steps):
            # A step takes its number first, so all that it makes lies between that and the next step's.
            made = range(step.number + 1 if step else 1, following.number if following else head.last_number + 1)
            self._work.report(f"Saving “{head.title}”", made.start - 1, head.last_number)
            told = _read_step(step, place, made, game, kinds, head.version) if step else []
            is_undone = isinstance(step, format.UndoneStep)
            if isinstance(step, format.UndoneStep):
                where, raw = f"{place}.after", step.after
            elif isinstance(following, format.Step):
                where, raw = f"{next_place}.before", following.before
            else:
                where, raw = "state", head.state
            with at(where):
                plain_before, after = states.upgraded, states.read(raw)
                has = had if after is before else _things(game, after, had, made)
                _check_oracle(before.oracle.recent if before else (), after.oracle, made)
            with at(place):
                game.archiving.check_step(before, told, after)
            if not is_undone:
                self.questions.update((each.number, each) for each in after.oracle.recent)
            if step and before:
                (self.undone_entries if is_undone else self.entries).update(each.number for each in step.entries)
                yield Made(step, told, plain_before, states.upgraded, not had.keys() <= has.keys())
            before, had = after, has


@contextmanager
def _upgrading(version: int) -> Iterator[None]:
    """An upgrade sees data before any check does, and need not guard against what its format never held."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise msgspec.ValidationError(f"This does not have the shape of version {version}") from error


class _States:
    """Reads them in order, so that each is looked at closely only where it differs from the one before."""

    def __init__(self, game: Game[Any], version: int) -> None:
        self._game, self._version = game, version
        # The latest: as the archive has it, in today's format, and built.
        self._given: Any = None
        self.upgraded: Any = None
        self._state: GameState | None = None

    def read(self, raw: msgspec.Raw) -> GameState:
        given = parts.plain(raw)
        if isinstance(given, list) and self._state:
            try:
                given = patches.applied(self._given, given)
            except patches.DoesNotApply as error:
                raise Unsound(f"[{error.position}]", str(error)) from error
        if self._state and given == self._given:
            return self._state
        with _upgrading(self._version):
            upgraded = formats.upgraded_state(self._game.key, given, self._version)
        state: GameState = parts.build(upgraded, self._game.state_type, _STATE_DEPTH, self.upgraded)
        self._game.archiving.check_state(state)
        limits.check_state(state, self._game.archiving.things(state))
        self._given, self.upgraded, self._state = given, upgraded, state
        return state


def _things(game: Game[Any], state: GameState, had: dict[int, type], made: range) -> dict[int, type]:
    has: dict[int, type] = {}
    for thing in game.archiving.things(state):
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
    with at(place):
        limits.check_step(step.label, told)
    return told


def _read_fact(entry: format.Entry, kind: type[Fact], game: Game[Any], version: int) -> Fact:
    given = parts.plain(entry.fact)
    with _upgrading(version):
        given = formats.upgraded_fact(entry.kind, given, version)
    fact = parts.build(given, kind, _FACT_DEPTH)
    game.archiving.check_fact(fact)
    if isinstance(fact, Answered):
        for roll in (fact.roll, *(each.roll for each in fact.surprise_rolls)):
            four_fate_dice(roll, "")
    # A fact words itself from its own fields. If it can do so now, it can on every page.
    try:
        _ = fact.caption, fact.spoken, fact.prompt, fact.chapter, fact.scene_title, fact.searchable, fact.told_as
    except (LookupError, ValueError) as error:
        raise Unsound("", "A list in it is empty, or a value is none of those that it can have.") from error
    limits.check_fact(fact)
    return fact
