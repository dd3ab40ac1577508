"""The card on which a scene is framed, for any game that has scenes."""

from itertools import takewhile
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from campaigns.common.fields import LineField
from campaigns.journal.cast import subjects
from campaigns.journal.facts import Fact, load_fact
from campaigns.play.forms.base import MoveForm
from campaigns.play.rules.moves import S
from campaigns.play.rules.scenes import MAX_TITLE, SceneHeading, SceneSuggested

# How many of a scene's last events the next one's prompt looks back on.
RECALLED = 40


class SceneForm(MoveForm[S]):
    """The base form for starting a scene. A subclass's card includes play/suggestion.html."""

    opener = "New scene"
    heading: ClassVar[type[SceneHeading]]

    title = LineField(MAX_TITLE, label="The scene’s title", required=False)
    suggest = forms.BooleanField(required=False)

    def aspect_fields(self) -> list[forms.BoundField]:
        """Return the fields, besides the title, that the parts of a suggestion can be tapped into."""
        return []

    def since_last_scene(self, *kinds: str) -> list[Fact]:
        """Return the latest facts of these kinds since the last scene heading, in order of play."""
        entries = self.played.entries.filter(kind__in=(self.heading.kind, *kinds)).order_by("-number")
        rows = takewhile(
            lambda row: row[0] != self.heading.kind, entries.values_list("kind", "data", "format")[:RECALLED]
        )
        return [load_fact(*row) for row in rows][::-1]

    def open_cast(self) -> dict[str, Any]:
        """Return the names of the open threads, characters and places, for a suggested scene to choose from."""
        kinds = {"threads": "thread", "people": "character", "places": "place"}
        return {name: subjects.open_names(self.played, kind) for name, kind in kinds.items()}

    def context(self) -> dict[str, Any]:
        return {"suggested": self.since_last_scene(SceneSuggested.kind)[-1:]}

    def stays_open(self, after: S) -> QueryDict | None:
        # Asking for a suggestion must not lose what has been typed so far.
        return self.typed("suggest") if self.cleaned_data["suggest"] else None
