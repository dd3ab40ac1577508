"""What the journal keeps of play by a ruleset: names, dice and outcomes, and none of the rulebook's text."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, Self

from msgspec import Meta

from campaigns.games.anygame.rules import prompts
from campaigns.games.anygame.rules.parts import MAX_TEXT, PROGRESS_TICKS, RANKS, Line, Rank, Shape, Value, how_full
from campaigns.games.anygame.rules.ruled.scores import Hit, MoveRoll
from campaigns.games.anygame.rules.whose import OfASheet, Whose
from campaigns.journal.facts import Fact, Gist, Keepsake, Remark
from campaigns.play.rules.moves import MAX_NAME, Number
from campaigns.play.rules.tray import kind_kept_from
from oracle.tables.rolling import Reading
from oracle.text import clipped

MAX_READINGS = 30
_CAPTION = 240


@dataclass(frozen=True)
class MoveMade(OfASheet, kind="anygame.move"):
    """`whose` has the track, if one was rolled. A burn or a reroll is a later fact with the same `number`."""

    whose: Whose
    number: Number
    move: Line
    # None for a move that has no outcomes.
    hit: Hit | None = None
    # None also where the outcome is fixed.
    roll: MoveRoll | None = None
    stat: Line = ""
    # The names of the assets that helped.
    aids: tuple[Line, ...] = ()
    # The numbers of all the parts that it tells of.
    used: tuple[int, ...] = ()
    is_rerolled: bool = False
    credit: Annotated[str, Meta(max_length=MAX_TEXT)] = ""

    bookkeeping = False
    is_roll = has_brief = True
    told_as = "story"

    @property
    def heading(self) -> str:
        return f"{self.move}, “{self.whose.name}”" if self.whose.name else self.move

    @property
    def upshot(self) -> str:
        if self.hit is None:
            return ""
        return self.hit.words + (", with a match" if self.roll and self.roll.is_match else "")

    @property
    def how(self) -> str:
        """What was done to the roll after it fell."""
        return "momentum burnt" if self.roll and self.roll.burnt else "rerolled" if self.is_rerolled else ""

    @property
    def verdict(self) -> str:
        return self.upshot + (f" ({self.how})" if self.how else "")

    @property
    def caption(self) -> str:
        return f"{self.whose.owner}: {self.heading}" + (f". {self.verdict}" if self.upshot else "")

    @property
    def gist(self) -> Gist:
        asked = f"{self.whose.owner}: {self.heading}"
        return Gist(asked, self.verdict, self.credit) if self.upshot else Gist("", asked, self.credit)

    @property
    def prompt(self) -> str:
        return prompts.one_of(prompts.OF_A_ROLL if self.hit is None else prompts.OF_A_HIT[self.hit], self.number)

    def joined(self, later: Fact) -> Fact | None:
        return later if isinstance(later, MoveMade) and later.number == self.number else None


@dataclass(frozen=True)
class Tracked(OfASheet, kind="anygame.tracked"):
    """A track with a rank is begun, or put away."""

    whose: Whose
    how: Literal["begun", "ended"]
    # Such as “Vow”.
    track_kind: Line
    rank: Rank
    ticks: Annotated[int, Meta(ge=0, le=PROGRESS_TICKS)] = 0
    # Of a site: the names of its theme and its domain.
    nature: Line = ""
    thread: Line = ""

    bookkeeping = False
    has_brief = True

    @property
    def told_as(self) -> str:  # type: ignore[override]
        return "story" if self.how == "begun" else ""

    @property
    def standing(self) -> str:
        if self.how == "begun":
            return ", ".join(filter(None, (RANKS[self.rank - 1], self.nature)))
        return f"put away at {how_full(self.ticks, PROGRESS_TICKS, Shape.PROGRESS)}"

    @property
    def caption(self) -> str:
        return f"{self.whose.owner}: {self.track_kind}, “{self.whose.name}”, {self.standing}"

    @property
    def gist(self) -> Gist | None:
        return Gist(self.track_kind, f"{self.whose.name} ({self.standing})") if self.how == "begun" else None

    @property
    def prompt(self) -> str:
        return prompts.one_of(prompts.OF_A_NEW_TRACK, self.whose) if self.how == "begun" else ""


@dataclass(frozen=True)
class AssetChanged(OfASheet, Remark, kind="anygame.asset"):
    whose: Whose
    how: Literal["gained", "learnt", "forgotten", "marked", "cleared", "named"]
    # An ability's place from 1, or a field's label with what is written in it.
    ability: Value = 0
    label: Line = ""
    text: Line = ""

    folds = False

    @property
    def caption(self) -> str:
        match self.how:
            case "gained":
                return f"{self.whose.owner} gains {self.whose.name}"
            case "learnt" | "forgotten":
                return f"{self.whose} {'gains' if self.how == 'learnt' else 'loses'} ability {self.ability}"
            case "marked" | "cleared":
                return f"{self.whose}, “{self.label}” is {self.how}"
        return f"{self.whose}, {self.label} is " + (f"“{self.text}”" if self.text else "cleared")


@dataclass(frozen=True)
class Generated(Fact, kind="anygame.generated"):
    """Several tables of one collection, rolled for one person, place or thing."""

    collection: Line
    # From those of its tables that give names.
    name: Line
    readings: Annotated[tuple[Reading, ...], Meta(min_length=1, max_length=MAX_READINGS)]
    # The names of the collections that it lies in, which tell a place from a person.
    within: Line = ""

    bookkeeping = False
    is_roll = has_brief = True

    @property
    def lines(self) -> list[tuple[str, str]]:
        return [(each.table, "; ".join(each.texts)) for each in self.readings]

    @property
    def credits(self) -> list[str]:
        return list(dict.fromkeys(credit for each in self.readings for credit in each.credits))

    @property
    def _said(self) -> str:
        return ". ".join(f"{label}: {text.removesuffix('.')}" for label, text in self.lines)

    @property
    def searchable(self) -> str:
        return f"{self.collection}. {self._said}"

    @property
    def caption(self) -> str:
        return clipped(self.searchable, _CAPTION)

    @property
    def gist(self) -> Gist:
        return Gist(self.collection, self._said, " ".join(self.credits))

    def for_readers(self) -> Self:
        return replace(self, readings=tuple(replace(each, unknown=()) for each in self.readings))

    @property
    def keepsakes(self) -> list[Keepsake]:
        described = "\n".join(f"- **{label}:** {text}" for label, text in self.lines)[:MAX_TEXT]
        kind = kind_kept_from(f"{self.collection} {self.within}")
        name = clipped(self.name or f"{self.collection}: {self.lines[0][1]}", MAX_NAME)
        return [Keepsake(each, name, described) for each in ([kind] if kind else ["character", "place"])]


@dataclass(frozen=True)
class Explored(OfASheet, kind="anygame.explored"):
    """A roll on one of a site's tables."""

    whose: Whose
    reading: Reading

    bookkeeping = False
    is_roll = has_brief = True

    @property
    def gist(self) -> Gist:
        reading = self.reading
        return Gist(f"{reading.table} of {self.whose.name}", "; ".join(reading.texts), " ".join(reading.credits))

    @property
    def searchable(self) -> str:
        return f"{self.gist.question}: {self.gist.outcome}"

    @property
    def caption(self) -> str:
        return clipped(self.searchable, _CAPTION)
