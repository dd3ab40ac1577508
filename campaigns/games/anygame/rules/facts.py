"""What the journal keeps of play. Each has the names of its day, so no later change to a sheet touches it."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from campaigns.common.wording import counted, some_of
from campaigns.games.anygame.rules import prompts
from campaigns.games.anygame.rules.cards import MAJOR, ROW, Face
from campaigns.games.anygame.rules.parts import POOLS, CardText, Line, ReadBy, Shape, Value, Words, how_full
from campaigns.games.anygame.rules.whose import OfASheet, Whose
from campaigns.journal.facts import Fact, Gist, Remark
from campaigns.play.rules.moves import Name
from campaigns.play.rules.scenes import ChapterHeading, SceneHeading
from oracle.dice.results import Result
from oracle.text import clipped

_CAPTION = 240
# A longer outcome is shown as its first words, with the rest beneath.
_HEADLINE = 100
_FIRST_WORDS = re.compile(r"([^\n]{1,80}?)(?:[:.!]\s+|\s*\n\s*)(.+)", re.DOTALL)


def figure(value: int) -> str:
    return f"{value:,}".replace("-", "−")


@dataclass(frozen=True)
class ChapterOpened(ChapterHeading, kind="anygame.chapter"):
    ordinal: int
    title: Line


@dataclass(frozen=True)
class SceneOpened(SceneHeading, kind="anygame.scene"):
    ordinal: int
    title: Line
    # From the suggestion that came before it.
    complication: str = ""

    @property
    def prompt(self) -> str:
        questions = prompts.OF_A_COMPLICATION if self.complication else prompts.OPENINGS
        question = questions[(self.ordinal - 1) % len(questions)]
        return f"{self.complication.removesuffix('.')}. {question}" if self.complication else question


@dataclass(frozen=True)
class Built(OfASheet, Remark, kind="anygame.built"):
    """A change to a sheet itself, or to one of its parts."""

    whose: Whose
    how: Literal["added", "removed", "renamed", "changed", "moved", "filled"]
    former: Name = ""
    # The rolls that it affects.
    rolls: tuple[Name, ...] = ()

    # It is no part of the story, and a book should not open with it.
    backstage = True

    @property
    def caption(self) -> str:
        whose, rolls = self.whose, some_of(self.rolls)
        subject = str(whose) if whose.part else f"The sheet of {whose.owner}"
        match self.how:
            case "renamed":
                was = f"{whose.owner}: {self.former}" if whose.part else self.former
                return f"{was} is now called {whose.name or whose.owner}" + (f", also in {rolls}" if rolls else "")
            case "removed":
                return f"{subject} is removed" + (f", which affects {rolls}" if rolls else "")
        return f"{subject} is {'filled in' if self.how == 'filled' else self.how}"


@dataclass(frozen=True)
class Counted(OfASheet, Remark, kind="anygame.counted"):
    """A number, a counter or a track has a new value. A track has a shape, and a number no `high`."""

    whose: Whose
    before: Value
    after: Value
    high: Value | None = None
    shape: Shape | None = None
    # How much of the change a counter's bound cut off.
    excess: Value = 0

    folds = False

    @property
    def caption(self) -> str:
        now = how_full(self.after, self.high or 0, self.shape) if self.shape else figure(self.after)
        if self.shape is Shape.PROGRESS:
            return f"{self.whose} {'advances' if self.after > self.before else 'goes back'} to {now}"
        over = f", with {self.excess:,} more than it could take" if self.excess else ""
        return (
            f"{self.whose} {'rises' if self.after > self.before else 'falls'} from {figure(self.before)} to {now}{over}"
        )

    def joined(self, later: Fact) -> Fact | None:
        """Only while it goes one way, so that no high or low is lost."""
        if not (isinstance(later, Counted) and (later.whose, later.before) == (self.whose, self.after)):
            return None
        return (
            replace(later, before=self.before) if (self.after > self.before) == (later.after > later.before) else None
        )


@dataclass(frozen=True)
class Filled(OfASheet, kind="anygame.filled"):
    whose: Whose
    high: Value
    shape: Shape
    thread: Line = ""

    told_as = "story"
    bookkeeping = False
    has_brief = True

    @property
    def caption(self) -> str:
        return f"{self.whose} is full"

    @property
    def prompt(self) -> str:
        return f"{self.gist.outcome}. {prompts.one_of(prompts.OF_A_FULL_TRACK, self.whose)}"

    @property
    def gist(self) -> Gist:
        return Gist("", f"“{self.whose.name}” has run its course")


@dataclass(frozen=True)
class Worded(OfASheet, Remark, kind="anygame.worded"):
    whose: Whose
    text: str

    folds = False

    @property
    def caption(self) -> str:
        return clipped(self.searchable, _CAPTION)

    @property
    def searchable(self) -> str:
        return f"{self.whose} is now “{' '.join(self.text.split())}”" if self.text else f"{self.whose} is cleared"


@dataclass(frozen=True)
class Itemised(OfASheet, Remark, kind="anygame.item"):
    whose: Whose
    how: Literal["added", "removed", "ticked", "unticked", "struck", "restored"]
    text: Line

    folds = False

    @property
    def caption(self) -> str:
        return f"{self.whose}, “{self.text}” is {'struck out' if self.how == 'struck' else self.how}"


@dataclass(frozen=True)
class RollMade(OfASheet, kind="anygame.rolled"):
    """`score` chose the outcome: the total, 1 for rolling under, the successes, the highest die or the dice beaten."""

    whose: Whose
    stat: Name
    label: Name
    read_by: ReadBy
    result: Result
    total: int
    against: Result | None
    score: int
    outcome: Words
    doubles: Line

    bookkeeping = False
    is_roll = has_brief = True

    @property
    def heading(self) -> str:
        name = self.whose.name
        heading = f"{name} with {self.stat}" if self.stat not in ("", name) else name
        return f"{self.label}, {heading}" if self.label else heading

    @property
    def reckoning(self) -> str:
        """Of the dice, in a few words."""
        total = figure(self.total)
        match self.read_by, self.against:
            case ReadBy.UNDER, Result() as against:
                return f"{total}, {'not over' if self.score else 'over'} {figure(against.total)}"
            case ReadBy.SUCCESSES, _:
                return counted(self.score, "success", "successes")
            case ReadBy.HIGHEST, _:
                return f"highest {figure(self.score)}"
            case ReadBy.BEATS, _:
                return f"{total} beats {counted(self.score, 'die', 'dice') if self.score else 'no die'}"
        return total

    @property
    def is_summed(self) -> bool:
        """Its total matters, and is more than one die or one number says."""
        is_plain = self.result.one_die or (len(self.result.parts) == 1 and not self.result.parts[0].roll)
        is_all_there_is = self.read_by is ReadBy.TOTAL and not self.upshot
        return self.read_by not in POOLS and (is_all_there_is or not is_plain)

    @property
    def shows_stat(self) -> bool:
        """Its dice are labelled with it. An older pool's are not."""
        return any(self.stat in part.label for part in self.result.parts)

    @property
    def is_against_dice(self) -> bool:
        return bool(self.against and any(part.roll for part in self.against.parts))

    @property
    def made_of(self) -> str:
        """A target without dice, if it is more than a plain number: “Strength + 2”."""
        parts = self.against.parts if self.against else ()
        terms = " ".join(f"{'−' if part.sign < 0 else '+'} {part.label or part.term}" for part in parts)
        return terms.removeprefix("+ ") if len(parts) > 1 or any(part.label for part in parts) else ""

    @property
    def upshot(self) -> str:
        return " · ".join(filter(None, (self._outcome_in_two[0], self.doubles)))

    @property
    def _outcome_in_two(self) -> tuple[str, str]:
        if len(self.outcome) <= _HEADLINE and "\n" not in self.outcome:
            return self.outcome, ""
        found = _FIRST_WORDS.fullmatch(self.outcome)
        return (found[1], found[2]) if found else (clipped(" ".join(self.outcome.split()), _HEADLINE), self.outcome)

    @property
    def rest(self) -> str:
        """Of a long outcome, what follows its first words."""
        return self._outcome_in_two[1]

    @property
    def searchable(self) -> str:
        return f"{self.caption} {self.rest}".strip()

    @property
    def caption(self) -> str:
        return f"{self.whose.owner}: {self.heading}, {self.reckoning}" + (f". {self.upshot}" if self.upshot else "")

    @property
    def verdict(self) -> str:
        """How it went, in words. A bare total or count has none, since only the player knows what it was worth."""
        if self.read_by is ReadBy.UNDER and not self.outcome:
            return " · ".join(filter(None, ("Success" if self.score else "Failure", self.doubles)))
        return self.upshot

    @property
    def gist(self) -> Gist | None:
        return Gist(f"{self.whose.owner}: {self.label or self.heading}", self.verdict) if self.verdict else None

    @property
    def told_as(self) -> str:  # type: ignore[override]
        return "story" if self.verdict else ""

    @property
    def prompt(self) -> str:
        thrown = [part.roll.faces for each in (self.result, self.against) if each for part in each.parts if part.roll]
        return (prompts.question_in(self.outcome) or prompts.one_of(prompts.OF_A_ROLL, thrown)) if self.verdict else ""


@dataclass(frozen=True)
class Dealt(OfASheet, kind="anygame.dealt"):
    whose: Whose
    how: Literal["drawn", "to_hand", "played"]
    cards: tuple[Face, ...]
    left: int
    by_hand: bool = False
    credit: str = ""

    bookkeeping = False
    is_roll = has_brief = True

    @property
    def words(self) -> str:
        return {"drawn": "drawn", "to_hand": "drawn to the hand", "played": "played"}[self.how]

    @property
    def searchable(self) -> str:
        return f"{self.whose}, {self.words}: {'; '.join(map(str, self.cards))}"

    @property
    def caption(self) -> str:
        return clipped(self.searchable, _CAPTION)

    @property
    def prompt(self) -> str:
        if not self.told_as:
            return ""
        texts = (words for card in self.cards for words in (*reversed(card.meanings), card.name))
        first = self.cards[0]
        called = "these cards" if len(self.cards) > 1 else "this card" if first.suit == ROW else _with_article(first)
        own = next(filter(None, map(prompts.question_in, texts)), "")
        return own or prompts.one_of(prompts.OF_A_CARD, (first.mark, first.suit, self.left)).format(called)

    @property
    def told_as(self) -> str:  # type: ignore[override]
        """A card in the hand is not in the story until it is played."""
        return "" if self.how == "to_hand" else "story"

    @property
    def gist(self) -> Gist | None:
        dealt = f"{'Cards are' if len(self.cards) > 1 else 'A card is'} {self.words}"
        return Gist(dealt, "; ".join(map(str, self.cards))) if self.told_as else None


def _with_article(card: Face) -> str:
    is_bare = card.suit == MAJOR and not card.name.startswith(("The ", "Wheel "))
    return card.name if is_bare else f"the {card.name.removeprefix('The ')}"


@dataclass(frozen=True)
class CardsMoved(OfASheet, Remark, kind="anygame.cards"):
    whose: Whose
    how: Literal["discarded", "returned", "taken", "reshuffled"]
    left: int
    card: Face | None = None

    @property
    def caption(self) -> str:
        if self.how == "reshuffled":
            return f"{self.whose} is reshuffled, and has {counted(self.left, 'card')}"
        went = {"discarded": "is discarded", "returned": "goes back in the deck", "taken": "is taken into the hand"}
        return f"{self.whose}, {clipped(str(self.card), _CAPTION)} {went[self.how]}"


@dataclass(frozen=True)
class Turned(OfASheet, kind="anygame.turned"):
    """A book of prompts is at a new place. Its first prompt needs no roll."""

    whose: Whose
    result: Result | None
    place: Value
    visit: Value
    text: CardText
    credit: str = ""

    bookkeeping = False
    is_roll = has_brief = True
    told_as = "story"

    @property
    def heading(self) -> str:
        return f"{self.whose.name} {self.place}" + (f", visit {self.visit}" if self.visit > 1 else "")

    @property
    def searchable(self) -> str:
        return f"{self.heading}: {self.text}"

    @property
    def caption(self) -> str:
        return clipped(self.searchable, _CAPTION)

    @property
    def gist(self) -> Gist:
        return Gist(self.heading, self.text, self.credit)

    @property
    def prompt(self) -> str:
        return clipped(self.text, prompts.MAX_QUESTION)
