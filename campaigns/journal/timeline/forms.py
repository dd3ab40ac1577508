from typing import Any
from uuid import uuid4

from django import forms
from django.utils.text import Truncator

from campaigns.common.fields import LineField
from campaigns.common.forms import ChangesForm
from campaigns.journal.models import MAX_TITLE, Note


class HeadingForm(forms.Form):
    heading = LineField(MAX_TITLE, label="The new heading", error_messages={"required": "Give the heading some words."})
    begins = forms.ChoiceField(
        choices=Note.Heading, initial=Note.Heading.SCENE, required=False, widget=forms.RadioSelect, label="It begins"
    )
    # Makes posting it twice harmless.
    code = forms.UUIDField(required=False, initial=uuid4, widget=forms.HiddenInput)


class TitleForm(forms.Form):
    title = LineField(MAX_TITLE, required=False)


class EntryForm(HeadingForm, ChangesForm):
    """Edits an entry's heading, privacy and question, and can add a heading above it."""

    heading = LineField(MAX_TITLE, required=False, label="A heading of your own, above it")
    title = LineField(MAX_TITLE, required=False, label="Its heading")
    level = forms.ChoiceField(choices=Note.Heading, required=False, widget=forms.RadioSelect, label="It begins")
    hidden = forms.BooleanField(required=False, label="Private: kept from readers")

    def __init__(self, *args: Any, max_question: int = 0, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A game's own heading may be longer than a player's, and must not stand in the way of another change.
        if len(given := self.initial.get("title", "")) > MAX_TITLE:
            self.initial["title"] = Truncator(given).chars(MAX_TITLE)
        if max_question:
            words = {"label": "The question", "help_text": "Correct its wording. The answer stays as it fell."}
            self.fields["question"] = LineField(max_question, required=False, show_hidden_initial=True, **words)
