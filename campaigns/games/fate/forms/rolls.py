"""The cards on which a roll is made, changed and committed."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.common.wording import signed
from campaigns.games.fate.forms.shared import (
    USUAL_OPPOSITION,
    best_first,
    line,
    rated,
    rung_choice,
    skill_choice,
    worded,
)
from campaigns.games.fate.rules import conflicts, foes, outcomes, rolls, skills
from campaigns.games.fate.rules.checks import check_free_to_act
from campaigns.games.fate.rules.ladder import IDEAS, Action, Effect, result, rung
from campaigns.games.fate.rules.rolls import Opposition
from campaigns.games.fate.rules.state import Aspect, Attempt, Foe, Kind, State, Track
from campaigns.play.forms.base import MoveForm, SecondMove
from campaigns.play.forms.fields import Pick
from campaigns.play.rules.moves import IllegalMove, Kit, Move, Outcome


@dataclass(frozen=True)
class Adversary:
    """A foe with one of the skills that it could roll; or with no index, whichever answers the hero's action."""

    foe: Foe
    index: int | None

    def __str__(self) -> str:
        return str(self.foe.number) if self.index is None else f"{self.foe.number}-{self.index}"

    @classmethod
    def usual(cls, foe: Foe) -> "Adversary":
        return cls(foe, None if foe.named else 0)

    def opposition(self, state: State, action: Action, track: Track | None) -> Opposition:
        if self.index is None:
            return rolls.usual_opposition(state, self.foe.number, action, track)
        return rolls.foe_opposition(state, self.foe.number, self.index)

    def words(self, state: State) -> str:
        if self.index is None:
            return f"{self.foe.name}, as fits"
        against = rolls.foe_opposition(state, self.foe.number, self.index)
        skill = f", {against.skill}" if against.skill else ""
        # "A mob of 3 +3" would read as a sum.
        return f"{against.name}{skill}{', at' if skill[-1:].isdigit() else ''} {signed(against.rating)}"


def adversaries(state: State) -> list[Adversary]:
    return [
        Adversary(foe, index)
        for foe in state.foes
        for index in (*([None] if foe.named else []), *range(len(foes.skills_of(foe))))
    ]


# The fields of a roll that is made with one press.
USUAL_ROLL = {"action": Action.OVERCOME, "against": "difficulty", "rating": USUAL_OPPOSITION}
_PLAIN = {"difficulty": "A difficulty", "roll": "An opposing roll"}


class RollForm(MoveForm[State]):
    card = "games/fate/cards/roll.html"
    rolls = True

    intent = line("What does the hero try?")
    action = Pick(Action, labels=lambda a: a.words, label="Action", initial=Action.OVERCOME)
    rating = rung_choice("How strong?")
    full_defence = forms.BooleanField(required=False, label="Full defence: + 2, for doing nothing else")

    def prepare(self) -> None:
        state = self.state
        check_free_to_act(state)
        self.fields["skill"] = skill_choice(state)
        self.fields["against"] = Pick(
            [*_PLAIN, *adversaries(state)],
            labels=lambda each: each.words(state) if isinstance(each, Adversary) else _PLAIN[each],
            label="Against",
            initial=str(Adversary.usual(conflicts.target(state))) if state.conflict else "difficulty",
        )
        known = [each for each in state.in_play if each.kind is not Kind.BOOST]
        self.fields["aspect"] = Pick(known, labels=worded, blank="A new aspect", label="On", required=False)
        self.fields["track"] = Pick(
            [*Track, "none"],
            labels=lambda each: each.capitalize() if isinstance(each, Track) else "None: it is no attack",
            label="The harm",
            initial=state.conflict.track if state.conflict else Track.PHYSICAL,
            required=False,
        )

    def context(self) -> dict[str, Any]:
        state = self.state
        return {"skills": best_first(state), "target": conflicts.target(state) if state.conflict else None}

    def move(self) -> Move[State]:
        typed = self.cleaned_data
        action, against = typed["action"], typed["against"]
        # The card hides the fields that the action has no use for, but they are still sent.
        attempt = Attempt(
            action,
            typed["intent"],
            foe=against.foe.number if isinstance(against, Adversary) else 0,
            aspect=typed["aspect"].number if typed["aspect"] and action is Action.ADVANTAGE else 0,
            track=typed["track"]
            if isinstance(typed["track"], Track) and action in (Action.ATTACK, Action.DEFEND)
            else None,
        )
        if isinstance(against, Adversary):
            opposition = against.opposition(self.state, action, attempt.track)
        else:
            opposition = Opposition(typed["rating"], rolls=against == "roll")
        return partial(
            rolls.roll,
            attempt=attempt,
            skill=typed["skill"].number,
            against=opposition,
            full_defence=typed["full_defence"] and action is Action.DEFEND,
        )


class TreatForm(MoveForm[State]):
    card = "games/fate/cards/treat.html"
    rolls = True

    helper = rung_choice("How good is the helper?")

    def prepare(self) -> None:
        self.wound = rolls.treatable(self.state, self.subject("aspect"))
        helped, alone = (rung(rolls.treatment_difficulty(self.wound, alone=each)) for each in (False, True))
        self.fields["skill"] = Pick(
            best_first(self.state),
            labels=lambda skill: f"The hero, with {rated(skill)}",
            blank="Someone else",
            label="Who treats it?",
            help_text=f"A helper has to reach {helped}. On yourself it is {alone}.",
            required=False,
        )

    def context(self) -> dict[str, Any]:
        return {"wound": self.wound}

    def move(self) -> Move[State]:
        skill = getattr(self.cleaned_data["skill"], "number", 0)
        return partial(rolls.treat, number=self.wound.number, skill=skill, helper=self.cleaned_data["helper"])


@dataclass(frozen=True)
class Invoke:
    aspect: int
    hostile: bool
    paid: bool
    reroll: bool

    def __str__(self) -> str:
        parts = (
            "foe" if self.hostile else "hero",
            "paid" if self.paid else "free",
            "reroll" if self.reroll else "bonus",
        )
        return "-".join((*parts, str(self.aspect)))


@dataclass(frozen=True)
class InvokeRow:
    aspect: Aspect
    free: int
    paid_already: bool
    invokes: list[Invoke]


def invoke_row(state: State, aspect: Aspect, *, hostile: bool) -> InvokeRow:
    roll = rolls.open_roll(state)
    side, free = roll.opposition if hostile else roll.hero, rolls.free_invokes(aspect, hostile=hostile)
    payments = ([False] if free else []) + ([True] if aspect.kind is not Kind.BOOST else [])
    uses = [False, True] if side.roll else [False]
    invokes = [Invoke(aspect.number, hostile, paid, reroll) for paid in payments for reroll in uses]
    return InvokeRow(aspect, free, aspect.number in side.spent_on, invokes)


@dataclass(frozen=True)
class EffectChoice:
    effect: Effect
    # The fields that it has use for.
    needs: str


def _clearing_the_way(commit: Move[State], state: State, kit: Kit) -> Outcome[State]:
    outcome = commit(state, kit)
    if outcome.state.hit:
        raise IllegalMove("This roll lands a hit. Let it stand and see to the hit, and then roll again.")
    return outcome


class OpenRollForm(MoveForm[State]):
    card = "games/fate/cards/open_roll.html"
    dock = "games/fate/dock/open_roll.html"
    rolls = True
    # With these, the roll stands and the next is made at once.
    undrawn = ("then", "intent")

    intent = line("What does the hero try?")
    name = line("Name the aspect")
    boost = line("Name the boost", help_text="A passing edge, such as “Off balance”. It can stay nameless.")

    def prepare(self) -> None:
        state = self.state
        self.roll = rolls.open_roll(state)
        if self.roll.attempt.action is Action.OVERCOME:
            self.fields["name"] = line("Reword the consequence", help_text="To show that it is mending, if you like.")
        self.fields["choice"] = Pick(range(len(outcomes.choices(state))), required=False)
        self.fields["then"] = Pick(state.skills, required=False)
        self.fields["stunt"] = Pick(state.stunts, required=False)
        # Every invoke can be asked for, so that it is the rules which say why one is refused.
        both = (False, True)
        every = [Invoke(a.number, h, p, r) for a in state.in_play for h in both for p in both for r in both]
        self.fields["invoke"] = Pick(every, required=False)

    def _needs(self, effect: Effect) -> str:
        attempt = self.roll.attempt
        name = outcomes.makes_aspect(attempt, effect) or outcomes.treats(attempt, effect)
        return " ".join((["name"] if name else []) + (["boost"] if effect.boost or effect.foe_boost else []))

    def _rows(self, *, hostile: bool) -> list[InvokeRow]:
        rows = [invoke_row(self.state, each, hostile=hostile) for each in rolls.invokable(self.state, hostile=hostile)]
        return sorted(rows, key=lambda row: not row.free)

    @property
    def spoken(self) -> str:
        roll = self.roll
        return f"{rung(roll.hero.total)} against {rung(roll.opposition.total)}. {result(roll.shifts).words}."

    def context(self) -> dict[str, Any]:
        state, ours, theirs = self.state, self._rows(hostile=False), self._rows(hostile=True)
        choices = [EffectChoice(each, self._needs(each)) for each in outcomes.choices(state)]
        stunts = [each for each in rolls.stunts_for(state) if each.bonus and each.number not in self.roll.hero.spent_on]
        fitting = skills.stunts_naming(state, rolls.stunts_for(state), self.roll.hero.skill)
        return {
            "may_succeed": self.roll.shifts < 0 and any(each.effect.succeeds for each in choices),
            "idea": next(filter(None, (IDEAS.get(each.effect.words) for each in choices)), ""),
            "roll": self.roll,
            "result": result(self.roll.shifts),
            "choices": choices,
            "chosen": self.so_far("choice") or 0,
            "needs": {need for each in choices for need in each.needs.split()},
            "stunts": stunts,
            "fitting_stunts": [each for each in fitting if each.number not in self.roll.hero.spent_on],
            "ours": ours,
            "theirs": theirs,
            "free_for_us": sum(row.free for row in ours),
            "free_for_them": sum(row.free for row in theirs),
        }

    def move(self) -> Move[State]:
        typed = self.cleaned_data
        if typed["stunt"]:
            return partial(rolls.use_stunt, number=typed["stunt"].number)
        if each := typed["invoke"]:
            return partial(rolls.invoke, number=each.aspect, paid=each.paid, reroll=each.reroll, hostile=each.hostile)
        commit = partial(outcomes.commit, choice=typed["choice"] or 0, name=typed["name"], boost=typed["boost"])
        return partial(_clearing_the_way, commit) if typed["then"] else commit

    def followed_by(self, after: State) -> SecondMove | None:
        if not (skill := self.cleaned_data["then"]):
            return None
        fields = {"skill": skill.number, "intent": self.cleaned_data["intent"]}
        if after.conflict:
            return SecondMove("fight", fields | {"against": Adversary.usual(conflicts.target(after))})
        if after.contest:
            return SecondMove("exchange", fields | {"rating": after.contest.rating})
        return SecondMove("roll", fields | USUAL_ROLL)

    def stays_open(self, after: State) -> QueryDict | None:
        is_named = self.cleaned_data["name"] or self.cleaned_data["boost"]
        return self.typed("stunt", "invoke", "choice") if after.roll and is_named else None
