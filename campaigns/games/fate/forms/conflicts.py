"""The cards of conflicts and contests."""

from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any

from django import forms

from campaigns.common.wording import listed
from campaigns.games.fate.forms.rolls import Adversary, adversaries
from campaigns.games.fate.forms.shared import line, rung_choice, skill_choice, worded
from campaigns.games.fate.rules import conflicts, contests, harm, prompts, rolls, skills
from campaigns.games.fate.rules.checks import check_at_peace, check_free_to_act
from campaigns.games.fate.rules.harm import Way
from campaigns.games.fate.rules.ladder import Action
from campaigns.games.fate.rules.rolls import Opposition
from campaigns.games.fate.rules.state import Attempt, Foe, Severity, Skill, State, Track
from campaigns.play.forms.base import MoveForm
from campaigns.play.forms.fields import Pick, Picks, name_field
from campaigns.play.rules.moves import IllegalMove, Move


@dataclass(frozen=True)
class Pairing:
    action: Action
    skill: Skill
    foe: Foe
    against: Opposition


class FightForm(MoveForm[State]):
    card = dock = "games/fate/dock/fight.html"
    rolls = previews = True
    undrawn = ("do", "intent")

    intent = line("What does the hero try?")
    do = Pick([Action.ATTACK, Action.DEFEND, "concede", "call-off"], required=False)
    full_defence = forms.BooleanField(required=False, label="Full defence: + 2 to defend, for not acting this exchange")

    def prepare(self) -> None:
        state = self.state
        self.conflict = conflicts.present(state)
        if self.given.get("do") == "concede":
            conflicts.check_in_time_to_concede(state)
        check_free_to_act(state)
        rolling = self.given.get("do") not in ("concede", "call-off")
        self.target = conflicts.target(state)
        self.fields["skill"] = skill_choice(state, required=False, blank="As fits")
        self.fields["against"] = Pick(
            adversaries(state),
            labels=lambda each: each.words(state),
            label="Against",
            initial=str(Adversary.usual(self.target)),
            required=rolling,
        )

    def pairing(self, action: Action) -> Pairing:
        """The skills that the action would be rolled with. The dock shows these, and the roll uses them."""
        state, track = self.state, self.conflict.track
        adversary = self.so_far("against") or Adversary.usual(self.target)
        against = adversary.opposition(state, action, track)
        fitting = (
            skills.to_defend(state, track, against.skill) if action is Action.DEFEND else skills.to_attack(state, track)
        )
        return Pairing(action, self.so_far("skill") or fitting, adversary.foe, against)

    def context(self) -> dict[str, Any]:
        return {
            "conflict": self.conflict,
            "pairings": [self.pairing(Action.ATTACK), self.pairing(Action.DEFEND)],
            "concession": conflicts.concession(self.state),
            "idea": "foe-in-a-fight" if self.conflict.track is Track.PHYSICAL else "foe-in-a-quarrel",
        }

    @property
    def prompt(self) -> str:
        return prompts.exchange(self.state, self.target.name)

    def move(self) -> Move[State]:
        typed = self.cleaned_data
        if typed["do"] == "concede":
            return conflicts.concede
        if typed["do"] == "call-off":
            return conflicts.call_off
        expected = Action.DEFEND if self.conflict.their_turn or typed["full_defence"] else Action.ATTACK
        pairing = self.pairing(typed["do"] or expected)
        return partial(
            rolls.roll,
            attempt=Attempt(pairing.action, typed["intent"], foe=pairing.foe.number, track=self.conflict.track),
            skill=pairing.skill.number,
            against=pairing.against,
            full_defence=typed["full_defence"],
        )


@dataclass(frozen=True)
class WayChoice:
    way: Way

    def __str__(self) -> str:
        return " ".join(([f"box{self.way.box}"] if self.way.box else []) + list(self.way.slots))

    @property
    def words(self) -> str:
        parts = [f"stress box {self.way.box}"] if self.way.box else []
        return listed(parts + [f"the {slot.words} consequence ({slot.shifts})" for slot in self.way.slots]).capitalize()

    @property
    def few_words(self) -> str:
        if not self.way.slots:
            return self.words
        return " + ".join(
            ([f"box {self.way.box}"] if self.way.box else []) + [s.words for s in self.way.slots]
        ).capitalize()


class AbsorbForm(MoveForm[State]):
    card = "games/fate/cards/absorb.html"
    dock = "games/fate/dock/absorb.html"

    taken_out = forms.BooleanField(required=False)

    def prepare(self) -> None:
        state = self.state
        harm.waiting_hit(state)
        self.means = harm.means(state)
        self.ways = [WayChoice(way) for way in harm.ways(state)]
        self.fields["way"] = Pick([*self.ways, "own"], required=False, initial=str(self.ways[0]) if self.ways else None)
        self.fields["boxes"] = Picks(self.means.boxes, labels="Box {}".format, label="Stress")
        self.fields["slots"] = Picks(
            self.means.slots, labels=lambda slot: f"{slot.words.capitalize()} ({slot.shifts})", label="Consequences"
        )
        for slot in self.means.slots:
            self.fields[f"text-{slot}"] = line(f"Name the {slot.words} consequence")
        self.fields["replaces"] = Pick(harm.replaceable(state), labels=worded, label="It replaces", required=False)
        self.undrawn = () if self.ways else tuple(name for name in self.fields if name != "way")

    def texts(self) -> list[tuple[Severity, forms.BoundField]]:
        return [(slot, self[f"text-{slot}"]) for slot in self.means.slots]

    def context(self) -> dict[str, Any]:
        # The lowest box with each of the three lightest sets of consequences.
        likely = [next(group) for _, group in groupby(self.ways, lambda each: each.way.slots)][:3]
        return {
            "hit": harm.waiting_hit(self.state),
            "victim": self.means.name,
            "ways": self.ways,
            "likely": likely,
            "goes_further": self["way"].value() not in map(str, likely),
        }

    def move(self) -> Move[State]:
        typed = self.cleaned_data
        if typed["taken_out"]:
            return harm.take_out
        boxes, slots = typed["boxes"], typed["slots"]
        if isinstance(chosen := typed["way"], WayChoice):
            boxes, slots = [chosen.way.box] if chosen.way.box else [], chosen.way.slots
        elif chosen is None:
            raise IllegalMove("Choose a way to absorb the hit, or be taken out.", "way")
        consequences = {slot: typed[f"text-{slot}"] for slot in slots}
        replaces = getattr(typed["replaces"], "number", 0)
        return partial(harm.absorb, boxes=boxes, consequences=consequences, replaces=replaces)


class BeginContestForm(MoveForm[State]):
    card = "games/fate/cards/contest.html"

    stake = line("What is at stake?")
    rival = name_field("Against whom, or what?")
    rating = rung_choice("How good are they?")

    def prepare(self) -> None:
        check_at_peace(self.state)

    def move(self) -> Move[State]:
        return partial(contests.begin, **self.cleaned_data)


class ExchangeForm(MoveForm[State]):
    card = dock = "games/fate/dock/exchange.html"
    rolls = True
    undrawn = ("intent",)

    intent = line("What does the hero try?")
    fixed = forms.BooleanField(required=False, label="It is a fixed difficulty, and does not roll")
    call_off = forms.BooleanField(required=False)

    def prepare(self) -> None:
        check_free_to_act(self.state)
        self.contest = contests.present(self.state)
        self.fields["skill"] = skill_choice(self.state, required=not self.so_far("call_off"), blank="Which skill?")
        self.fields["rating"] = rung_choice(f"Against {self.contest.rival}", self.contest.rating)

    def context(self) -> dict[str, Any]:
        return {"contest": self.contest}

    @property
    def prompt(self) -> str:
        lead = self.contest.victories - self.contest.rival_victories
        aim = "to stay ahead of" if lead > 0 else "to catch up with" if lead else "to get ahead of"
        return f"What do you try, {aim} {self.contest.rival}?"

    def move(self) -> Move[State]:
        typed = self.cleaned_data
        if typed["call_off"]:
            return contests.call_off
        against = Opposition(typed["rating"], rolls=not typed["fixed"])
        return partial(rolls.exchange, skill=typed["skill"].number, against=against, intent=typed["intent"])
