"""The cards of conflicts and contests."""

from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any

from django import forms

from campaigns.common.fields import CountField
from campaigns.common.wording import counted, listed
from campaigns.games.fate.forms.rolls import Adversary, adversaries
from campaigns.games.fate.forms.shared import line, rung_choice, skill_choice, worded
from campaigns.games.fate.rules import conflicts, contests, foes, harm, prompts, rolls, skills
from campaigns.games.fate.rules.checks import check_at_peace, check_free_to_act
from campaigns.games.fate.rules.foes import FoeSheet
from campaigns.games.fate.rules.harm import Way
from campaigns.games.fate.rules.ladder import Action, rung
from campaigns.games.fate.rules.rolls import Opposition
from campaigns.games.fate.rules.state import MAX_BOXES, MAX_MOB, MAX_RATING, Attempt, FoeSkill, Severity, State, Track
from campaigns.play.forms.base import MoveForm
from campaigns.play.forms.fields import Pick, Picks, name_field
from campaigns.play.rules.moves import IllegalMove, Move

NAMED = "named"
# What the card suggests for a named foe.
FOE_SKILLS = (("Fight", 3), ("Athletics", 2), ("Will", 2), ("Provoke", 1))


class AddFoeForm(MoveForm[State]):
    card = "games/fate/cards/foe.html"

    name = name_field("Who is it?", help_text="“Dock thugs”, or a name of their own.")
    preset = Pick([*foes.NAMELESS, NAMED], "Choose what kind of foe it is.", initial=1)
    count = CountField(1, MAX_MOB, label="How many", help_text="A mob adds 1 for each helper", initial=1)
    first = line("An aspect")
    second = line("Another aspect")
    boxes = CountField(0, MAX_BOXES, label="Stress boxes", help_text="On each track", initial=2)
    slots = Picks(foes.NAMED_SLOTS, labels=str.capitalize, label="Consequences that they will take", initial=["mild"])

    def prepare(self) -> None:
        check_free_to_act(self.state)
        for at, (name, rating) in enumerate(FOE_SKILLS):
            self.fields[f"skill-{at}"] = name_field(f"Skill {at + 1}", initial=name)
            self.fields[f"rating-{at}"] = CountField(0, MAX_RATING, label=f"Rating {at + 1}", initial=rating)

    def skill_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"skill-{at}"], self[f"rating-{at}"]) for at in range(len(FOE_SKILLS))]

    def foe_sheet(self) -> FoeSheet:
        typed = self.cleaned_data
        if typed["preset"] != NAMED:
            return foes.nameless(typed["name"], typed["preset"], typed["count"] or 1)
        rated = [
            FoeSkill(typed[name.name], typed[rating.name]) for name, rating in self.skill_rows() if typed[name.name]
        ]
        traits = [text for text in (typed["first"], typed["second"]) if text]
        return foes.named(typed["name"], rated, typed["boxes"], typed["slots"], traits)

    def context(self) -> dict[str, Any]:
        boxes = partial(counted, one="stress box", many="stress boxes")
        return {"presets": [(rating, rung(rating), boxes(count)) for rating, count in foes.NAMELESS.items()]}

    def move(self) -> Move[State]:
        return partial(conflicts.add_foe, sheet=self.foe_sheet())


class BeginConflictForm(AddFoeForm):
    card = "games/fate/cards/conflict.html"

    track = Pick(Track, labels=str.capitalize, label="The harm is", initial=Track.PHYSICAL, widget=forms.RadioSelect)

    def prepare(self) -> None:
        check_at_peace(self.state)
        super().prepare()

    def move(self) -> Move[State]:
        sheet = self.foe_sheet() if self.cleaned_data["name"] else None
        return partial(conflicts.begin, track=self.cleaned_data["track"], sheet=sheet)


class FightForm(MoveForm[State]):
    card = dock = "games/fate/dock/fight.html"
    rolls = True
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
        defending = self.conflict.their_turn
        self.target = conflicts.target(state)
        last_used = self.conflict.defence_skill if defending else self.conflict.attack_skill
        usual = last_used or skills.likeliest(state, self.conflict.track, defending=defending).number
        self.fields["skill"] = skill_choice(state, required=rolling, initial=usual)
        self.fields["against"] = Pick(
            adversaries(state),
            labels=lambda each: each.words(state, Action.DEFEND if defending else Action.ATTACK),
            label="Against",
            initial=str(Adversary.usual(self.target)),
            required=rolling,
        )

    def context(self) -> dict[str, Any]:
        return {
            "conflict": self.conflict,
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
        attempt = Attempt(
            typed["do"] or expected, typed["intent"], foe=typed["against"].foe.number, track=self.conflict.track
        )
        return partial(
            rolls.roll,
            attempt=attempt,
            skill=typed["skill"].number,
            against=typed["against"].opposition(self.state, attempt.action, attempt.track),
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
