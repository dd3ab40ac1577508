from functools import partial

from django import forms

from campaigns.common.fields import LineField
from campaigns.games.anygame.rules import scenes
from campaigns.games.anygame.rules.facts import SceneOpened
from campaigns.games.anygame.rules.state import State
from campaigns.play.forms.scenes import SceneForm
from campaigns.play.rules import asking
from campaigns.play.rules.moves import Move
from campaigns.play.rules.scenes import MAX_TITLE, SceneSuggested


class BeginSceneForm(SceneForm[State]):
    card = "games/anygame/cards/scene.html"
    heading = SceneOpened
    undrawn = ("suggest",)

    new_chapter = forms.BooleanField(required=False, label="It begins a new chapter")
    chapter = LineField(MAX_TITLE, label="The chapter’s title", required=False)

    def prepare(self) -> None:
        asking.check_no_choice_waits(self.state)
        self.rolls = self.state.consulting.scene is not None

    def move(self) -> Move[State]:
        typed = self.cleaned_data
        if typed["suggest"]:
            return partial(scenes.suggest_scene, **self.open_cast())
        suggested = [each for each in self.since_last_scene(SceneSuggested.kind) if isinstance(each, SceneSuggested)]
        return partial(
            scenes.begin_scene,
            title=typed["title"],
            chapter=typed["chapter"] if typed["new_chapter"] else None,
            complication=suggested[-1].complication if suggested else "",
        )
