"""The cards of the story's frame: scenes, Goals, compels and the scene's aspects."""

from functools import partial
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.games.fate.forms.shared import line, worded
from campaigns.games.fate.rules import aspects, cues, scenes
from campaigns.games.fate.rules.checks import check_between_scenes, check_fate_point, check_hero, present_scene
from campaigns.games.fate.rules.facts.scenes import SceneBegan
from campaigns.games.fate.rules.state import SCENARIO, SESSION, Ending, Foe, State
from campaigns.play.forms.base import MoveForm
from campaigns.play.forms.fields import Pick, Picks
from campaigns.play.forms.scenes import SceneForm
from campaigns.play.rules import asking
from campaigns.play.rules.moves import Move


class BeginSceneForm(SceneForm[State]):
    card = "games/fate/cards/scene.html"
    heading = SceneBegan

    scenario = line("The scenario’s title", help_text="A scenario is a chapter of the story, some scenes long.")
    first = line("An aspect of the scene", help_text="Something true of it, such as “Thick fog”.")
    second = line("Another")
    third = line("A third")
    fourth = line("A fourth")
    end = Pick([SESSION, SCENARIO], required=False)

    def prepare(self) -> None:
        check_between_scenes(self.state)
        calendar = self.state.calendar
        for field in self.aspect_fields():
            # So that styles can tell an empty one.
            field.field.widget.attrs["placeholder"] = " "
        self.undrawn = ("end", "suggest", *(["scenario"] if calendar.in_scenario else []))

    def aspect_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("first", "second", "third", "fourth")]

    def move(self) -> Move[State]:
        typed = self.cleaned_data
        if typed["end"]:
            return partial(scenes.end_period, period=typed["end"])
        if typed["suggest"]:
            return partial(cues.suggest_scene, **self.open_cast())
        return partial(
            scenes.begin_scene,
            title=typed["title"],
            situation=[typed[field.name] for field in self.aspect_fields() if typed[field.name]],
            scenario=typed["scenario"],
            past=self.since_last_scene(*cues.TELLING),
        )

    def stays_open(self, after: State) -> QueryDict | None:
        # Neither a suggestion nor the end of a period must cost the scene that is half framed.
        stays = self.cleaned_data["suggest"] or (self.cleaned_data["end"] and self.retyped())
        return self.typed("end", "suggest") if stays else None


class EndSceneForm(MoveForm[State]):
    card = "games/fate/cards/end_scene.html"

    def prepare(self) -> None:
        scenes.check_scene_can_end(self.state)
        self.undrawn = () if scenes.may_stay(self.state) else ("keep",)
        self.fields["keep"] = Picks(
            scenes.may_stay(self.state),
            labels=lambda each: f"{each.name} (foe)" if isinstance(each, Foe) else each.text,
            label="Which of these stay for the next scene?",
        )

    def context(self) -> dict[str, Any]:
        return {"factor": asking.close_scene(self.state)[1], "has_named_foe": any(foe.named for foe in self.state.foes)}

    def move(self) -> Move[State]:
        return partial(scenes.end_scene, keep=[each.number for each in self.cleaned_data["keep"]])


class GoalForm(MoveForm[State]):
    card = "games/fate/cards/goal.html"

    ending = Pick(Ending, "Say how the Goal ends.")

    def prepare(self) -> None:
        self.goal = aspects.open_goal(self.state, self.subject("aspect"))

    def context(self) -> dict[str, Any]:
        return {"goal": self.goal}

    def move(self) -> Move[State]:
        return partial(aspects.end_goal, number=self.goal.number, ending=self.cleaned_data["ending"])


class CompelForm(MoveForm[State]):
    """The offer of the answer that `offered` names, of the newest if it is 1, or with none the player's own."""

    card = "games/fate/cards/compel.html"
    undrawn = ("reply",)

    reply = Pick(["accept", "refuse", "unfit", "idea"], required=False)

    def prepare(self) -> None:
        check_hero(self.state)
        offered = self.subject("offered")
        self.offer = aspects.compel_on_offer(self.state, 0 if offered == 1 else offered) if offered else None
        self.fields["aspect"] = Pick(
            aspects.of_hero(self.state),
            labels=worded,
            label="Which aspect makes trouble?",
            widget=forms.RadioSelect,
            required=False,
        )

    def context(self) -> dict[str, Any]:
        return {"offer": self.offer}

    def move(self) -> Move[State]:
        reply, number = self.cleaned_data["reply"], getattr(self.cleaned_data["aspect"], "number", 0)
        if reply == "idea":
            return partial(asking.inspire, tables=["complication"])
        if self.offer is None:
            return partial(aspects.compel, number=number)
        if reply == "unfit":
            return partial(aspects.dismiss_compel, question=self.offer.number)
        return partial(aspects.answer_compel, number=number, accepted=reply != "refuse", question=self.offer.number)

    def stays_open(self, after: State) -> QueryDict | None:
        return self.typed("reply") if self.cleaned_data["reply"] == "idea" else None


class SituationForm(MoveForm[State]):
    """A new aspect of the scene; with `offered`, the one that explains the oracle's plus or minus."""

    card = "games/fate/cards/situation.html"

    text = line("What is true of the scene?")
    hostile = forms.BooleanField(required=False, label="The opposition made it, and has a free invoke")

    def prepare(self) -> None:
        present_scene(self.state)
        self.offer = aspects.modifier_on_offer(self.state) if self.subject("offered") else None

    def context(self) -> dict[str, Any]:
        return {"offer": self.offer}

    def move(self) -> Move[State]:
        typed = self.cleaned_data
        if self.offer:
            return partial(aspects.explain_modifier, text=typed["text"])
        return partial(aspects.add_situation, text=typed["text"], foe_free=int(typed["hostile"]))


class DeclareForm(MoveForm[State]):
    card = "games/fate/cards/declare.html"

    text = line("What turns out to be true?", help_text="Something that one of the hero’s aspects makes likely.")

    def prepare(self) -> None:
        check_hero(self.state)
        check_fate_point(self.state, "Declaring a story detail")

    def move(self) -> Move[State]:
        return partial(aspects.declare, text=self.cleaned_data["text"])
