"""The cards that correct the sheet, an aspect, a foe or the scene."""

from dataclasses import replace
from functools import partial
from typing import Any

from django import forms

from campaigns.common.fields import CountField
from campaigns.games.fate.forms.growth import RatingsForm
from campaigns.games.fate.forms.shared import kind_choice, line
from campaigns.games.fate.rules import aspects, conflicts, contests, corrections, harm
from campaigns.games.fate.rules.checks import present_scene
from campaigns.games.fate.rules.state import MAX_BOXES, MAX_MOB, MAX_RATING, State, Stress, Track
from campaigns.play.forms.base import MoveForm
from campaigns.play.forms.fields import Picks, name_field
from campaigns.play.rules.moves import Move, is_open

MAX_FIGURE = 999


def _figure(label: str, low: int = 0, high: int = MAX_FIGURE, **kwargs: Any) -> CountField:
    return CountField(low, high, required=True, label=label, **kwargs)


def _ticks(label: str, count: int, ticked: tuple[int, ...]) -> Picks:
    boxes = range(1, max([count, *ticked]) + 1)
    return Picks(boxes, labels="Box {}".format, label=label, initial=list(ticked))


def _stress(typed: dict[str, Any]) -> Stress:
    return Stress(*(tuple(typed.get(track, ())) for track in Track))


class CorrectHeroForm(RatingsForm):
    card = "games/fate/cards/correct_hero.html"
    FIGURES = ("fate_points", "refresh", "skill_points", "cap")

    name = name_field("Name")
    fate_points = _figure("Fate points")
    refresh = _figure("Refresh", 1)
    skill_points = _figure("Saved skill points")
    cap = _figure("Skill cap", 1, MAX_RATING)

    def prepare(self) -> None:
        state = self.state
        corrections.check_begun(state)
        super().prepare()
        self.initial.update({name: getattr(state.hero, name) for name in ("name", *self.FIGURES)})
        for track in Track:
            label = f"{track.capitalize()} stress, ticked"
            self.fields[track] = _ticks(label, harm.box_count(state, track), state.hero.stress.on(track))

    def figures(self) -> list[forms.BoundField]:
        return [self[name] for name in self.FIGURES]

    def move(self) -> Move[State]:
        typed = self.cleaned_data
        hero = replace(
            self.state.hero, stress=_stress(typed), **{name: typed[name] for name in ("name", *self.FIGURES)}
        )
        return partial(corrections.correct_hero, hero=hero, ratings=self.ratings())


class CorrectAspectForm(MoveForm[State]):
    card = "games/fate/cards/correct_aspect.html"

    text = line("Its words")
    free = _figure("Your free invokes")
    foe_free = _figure("The opposition’s")
    remove = forms.BooleanField(required=False)

    def prepare(self) -> None:
        corrections.check_begun(self.state)
        self.edited = self.state.aspect(self.subject("aspect"))
        self.initial.update(text=self.edited.text, free=self.edited.free, foe_free=self.edited.foe_free)
        if len(kinds := aspects.kinds_for(self.edited)) > 1:
            self.fields["kind"] = kind_choice(kinds, initial=self.edited.kind)

    def context(self) -> dict[str, Any]:
        return {"edited": self.edited, "removable": is_open(corrections.check_removable, self.state, self.edited)}

    def move(self) -> Move[State]:
        typed, number = self.cleaned_data, self.edited.number
        if typed["remove"]:
            return partial(corrections.remove_aspect, number=number)
        words = {name: typed[name] for name in ("text", "free", "foe_free")}
        return partial(corrections.correct_aspect, number=number, kind=typed.get("kind"), **words)


class CorrectFoeForm(MoveForm[State]):
    card = "games/fate/cards/correct_foe.html"

    name = name_field("Name")
    dismiss = forms.BooleanField(required=False)

    def prepare(self) -> None:
        foe = self.edited = self.state.foe(self.subject("foe"))
        self.initial["name"] = foe.name
        figures = {f"skill-{at}": _figure(s.name, 0, MAX_RATING, initial=s.rating) for at, s in enumerate(foe.skills)}
        if not foe.named:
            figures["rating"] = _figure("Rating", 0, MAX_RATING, initial=foe.rating)
            figures["count"] = _figure("How many", 1, MAX_MOB, initial=foe.count)
        figures["boxes"] = _figure("Stress boxes", 0, MAX_BOXES, initial=foe.boxes)
        for field in figures.values():
            field.required = "dismiss" not in self.given
        self.fields.update(figures)
        self.figures = [self[name] for name in figures]
        tracks = [track for track in Track if foe.boxes and (foe.named or track is Track.PHYSICAL)]
        for track in tracks:
            label = f"{track.capitalize()} stress, ticked" if foe.named else "Stress, ticked"
            self.fields[track] = _ticks(label, foe.boxes, foe.stress.on(track))
        self.tracks = [self[track] for track in tracks]
        if foe.named:
            self.fields["aspect"] = line("A further aspect")

    def context(self) -> dict[str, Any]:
        return {"edited": self.edited}

    def move(self) -> Move[State]:
        typed, foe = self.cleaned_data, self.edited
        if typed["dismiss"]:
            return partial(conflicts.dismiss_foe, number=foe.number)
        skills = tuple(replace(skill, rating=typed[f"skill-{at}"]) for at, skill in enumerate(foe.skills))
        plain = {name: typed[name] for name in ("name", "rating", "count", "boxes") if name in typed}
        corrected = replace(foe, skills=skills, stress=_stress(typed), **plain)
        return partial(corrections.correct_foe, foe=corrected, aspect=typed.get("aspect", ""))


class CorrectSceneForm(MoveForm[State]):
    card = "games/fate/cards/correct_scene.html"

    title = line("The scene’s title")

    def prepare(self) -> None:
        scene, contest = present_scene(self.state), self.state.contest
        self.initial["title"] = scene.title
        figures = {
            "foe_fate_points": _figure("The opposition’s fate points", initial=scene.foe_fate_points),
            "owed": _figure("Owed to the hero at its end", initial=scene.owed),
        }
        if contest:
            most = contests.VICTORIES - 1
            figures["victories"] = _figure("Your victories", 0, most, initial=contest.victories)
            figures["rival_victories"] = _figure("The rival’s victories", 0, most, initial=contest.rival_victories)
        self.fields.update(figures)
        self.figures = [self[name] for name in figures]

    def move(self) -> Move[State]:
        typed, contest = self.cleaned_data, self.state.contest
        scene = replace(
            present_scene(self.state), **{name: typed[name] for name in ("title", "foe_fate_points", "owed")}
        )
        if contest:
            contest = replace(contest, victories=typed["victories"], rival_victories=typed["rival_victories"])
        return partial(corrections.correct_scene, scene=scene, contest=contest)
