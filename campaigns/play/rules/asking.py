"""The oracle's moves, which are the same in every game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from campaigns.common.wording import one_of, signed
from campaigns.journal.facts import Fact, Gist, Keepsake, Remark
from campaigns.play.rules.changes import Corrected, changes
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome
from campaigns.play.rules.state import G, GameState
from oracle.dice import Roll
from oracle.rules import surprises
from oracle.rules.answers import ROLLS, SPLIT, Answer, Odds, chance_of_yes, consult, fate_dice, yes_rolls
from oracle.rules.state import FOLLOWABLE, MAX_QUESTION, REMEMBERED, Question
from oracle.rules.surprises import MAX_FACTOR, Surprise, SurpriseRoll
from oracle.tables import inspiration
from oracle.tables.inspiration import Word

# Writing prompts. The first two dice choose one, so that consecutive answers do not all get the same.
_EXPLAIN = (
    "What makes this {answer} {luck} than it seems?",
    "Which {what} in the scene explains the {sign}?",
    "Who is {luck} off for this {answer}?",
)
_SURPRISES = (
    "What surprise comes with this {answer}?",
    "What does this {answer} bring that nobody saw coming?",
    "Who is caught off guard by this {answer}?",
)


@dataclass(frozen=True)
class OddsChoice:
    """A button that asks. Its chance of a yes is unknown for a table that does not say yes or no."""

    odds: str
    percent: int | None
    fraction: str
    # Enter asks at these.
    is_usual: bool


ODDS = tuple(
    OddsChoice(odds, round(100 * chance_of_yes(odds)), f"{yes_rolls(odds)} in {ROLLS}", odds is Odds.EVEN)
    for odds in Odds
)


@dataclass(frozen=True)
class Raised:
    """The earlier answer that a question or a roll for inspiration follows up."""

    question: int
    text: str
    answer: Answer


@dataclass(frozen=True)
class Answered(Fact, kind="oracle.answered"):
    question: int
    text: str
    odds: Odds
    roll: Roll
    deciding: int | None
    chosen: bool
    answer: Answer
    surprise_rolls: tuple[SurpriseRoll, ...]
    follows: Raised | None

    bookkeeping = False
    is_roll = has_brief = True
    max_question = MAX_QUESTION

    def reworded(self, question: str) -> Self:
        return replace(self, text=question)

    @property
    def surprises(self) -> list[Surprise]:
        return [each.surprise for each in self.surprise_rolls if each.surprise]

    @property
    def told_as(self) -> str:  # type: ignore[override]
        return "meaning" if self.answer.modifier else ""

    @property
    def caption(self) -> str:
        return f"{self.text or 'The oracle:'} {self.answer.shown}"

    @property
    def gist(self) -> Gist:
        said = [self.answer.words if self.answer.modifier else str(self.answer)]
        said += [f"A {each.level} surprise, and a {'good' if each.good else 'bad'} one" for each in self.surprises]
        return Gist(self.text or "The oracle is asked", ". ".join(said))

    @property
    def asked(self) -> str:
        return self.text

    @property
    def spoken(self) -> str:
        said = [f"The dice total {signed(self.roll.total)}", self.answer.words]
        return ". ".join(
            said + [f"A {each.level} surprise, {'good' if each.good else 'bad'}" for each in self.surprises]
        )

    @property
    def prompt(self) -> str:
        if not self.answer.modifier:
            return ""
        is_plus = self.answer.modifier > 0
        return one_of(_SURPRISES if self.surprises else _EXPLAIN, sum(self.roll.faces[:2])).format(
            what="advantage" if is_plus else "disadvantage",
            sign="plus" if is_plus else "minus",
            luck="better" if is_plus else "worse",
            answer="yes" if self.answer.yes else "no",
        )


@dataclass(frozen=True)
class Inspired(Fact, kind="oracle.inspired"):
    words: tuple[Word, ...]
    follows: Raised | None

    is_roll = has_brief = True

    @property
    def caption(self) -> str:
        return f"Inspiration: {'; '.join(word.text for word in self.words)}"

    @property
    def gist(self) -> Gist:
        asked = self.words[0].title if len(self.words) == 1 else "Inspiration"
        return Gist(asked, "; ".join(word.text for word in self.words))

    @property
    def keepsakes(self) -> list[Keepsake]:
        rolled = {word.table: word.text for word in self.words}
        if table := next(
            (each for each in (*inspiration.NAMES, "person", "place-name", "place") if each in rolled), ""
        ):
            name = rolled.pop(table)
            kind = "place" if table.startswith("place") else "character"
            return [Keepsake(kind, name, " ".join(f"{text}." for text in rolled.values()))]
        return []


@dataclass(frozen=True)
class FactorMoved(Remark, kind="oracle.factor"):
    before: int
    after: int
    why: str

    @property
    def caption(self) -> str:
        how = f"goes from {self.before} to" if self.before != self.after else "stays at"
        return f"The Surprise Factor {how} {self.after}."


def check_no_choice_waits(state: GameState) -> None:
    if state.oracle.waiting:
        raise IllegalMove("Four blanks are waiting: choose the oracle’s last answer first.")


def raised_by(state: GameState, number: int) -> Raised | None:
    question = next((each for each in followable(state) if each.number == number), None)
    if question and question.answer:
        return Raised(number, question.text, question.answer)
    if number:
        raise IllegalMove("That answer is too far back to follow up.")
    return None


def ask(state: G, kit: Kit, *, text: str, odds: Odds, follows: int = 0) -> Outcome[G]:
    check_no_choice_waits(state)
    raised = raised_by(state, follows)
    roll = kit.dice.roll(fate_dice(f"the oracle, at {odds} odds"))
    reading = consult(odds, roll.faces)
    question = Question(kit.take_number(), text, odds, roll, None, follows)
    if reading.answer is None:
        return Outcome(_remember(state, question), "the question")
    return _answer(state, kit, question, reading.answer, reading.deciding, raised)


def waiting_question(state: GameState) -> Question:
    if state.oracle.waiting is None:
        raise IllegalMove("No answer is waiting for your choice.")
    return state.oracle.waiting


def choose(state: G, kit: Kit, *, yes: bool) -> Outcome[G]:
    question = waiting_question(state)
    chosen = _answer(state, kit, question, SPLIT[yes], None, raised_by(state, question.follows))
    return replace(chosen, label="the choice of answer")


def followable(state: GameState) -> Sequence[Question]:
    return [each for each in state.oracle.recent if each.answer][-FOLLOWABLE:]


def _remember(state: G, question: Question) -> G:
    others = [each for each in state.oracle.recent if each.number != question.number]
    return state.with_oracle(recent=(*others, question)[-REMEMBERED:])


def _answer(
    state: G, kit: Kit, question: Question, answer: Answer, deciding: int | None, raised: Raised | None
) -> Outcome[G]:
    oracle = state.oracle
    # Between scenes there is no scene's end for the factor to linger until.
    rules = oracle.house_rules if state.in_scene else replace(oracle.house_rules, factor_lingers=False)
    tension, rolls = surprises.roll_for_surprises(oracle.tension, answer, rules, kit.dice)
    tension = tension if state.in_scene else surprises.between_scenes(tension)
    chosen = question is oracle.waiting
    fact = Answered(
        question.number, question.text, question.odds, question.roll, deciding, chosen, answer, rolls, raised
    )
    state = _remember(state, replace(question, answer=answer))
    offering = question.number if answer.modifier else oracle.offering
    return Outcome(state.with_oracle(tension=tension, offering=offering), "the question", (fact,))


def inspire(state: G, kit: Kit, *, tables: Sequence[str], follows: int = 0) -> Outcome[G]:
    raised = raised_by(state, follows)
    words = tuple(inspiration.draw(table, kit.dice) for table in tables)
    return Outcome(state, "the inspiration", (Inspired(words, raised),))


def close_scene(state: G) -> tuple[G, FactorMoved]:
    before = state.oracle.tension
    after = surprises.end_scene(before, state.oracle.house_rules)
    return state.with_oracle(tension=after, offering=0), FactorMoved(before.factor, after.factor, after.why)


def next_scene(state: G) -> G:
    """End the scene, in a game whose scenes pass by themselves. The sheet says what became of the factor, and why."""
    return close_scene(state)[0]


def correct_factor(state: G, kit: Kit, *, factor: int) -> Outcome[G]:
    if not 0 <= factor <= MAX_FACTOR:
        raise IllegalMove(f"The Surprise Factor runs from 0 to {MAX_FACTOR}.", "factor")
    tension = state.oracle.tension
    fact = Corrected("the oracle", changes([("Surprise Factor", tension.factor, factor)]))
    state = state.with_oracle(tension=replace(tension, factor=factor, why="You set it by hand."))
    return Outcome(state, "correcting the Surprise Factor", (fact,))
