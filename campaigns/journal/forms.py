from typing import Any

from django import forms

from campaigns.journal.fields import CountField, LineField, ProseField, storable
from campaigns.journal.models import MAX_TITLE

MAX_NUMBER = 2**53


class TitleForm(forms.Form):
    title = LineField(MAX_TITLE, label="Title", error_messages={"required": "Give the campaign a title."})


class NewTitleForm(forms.Form):
    title = LineField(MAX_TITLE, label="Title", required=False, help_text="Leave it empty until you know the story.")


class NoteForm(forms.Form):
    markdown = ProseField()
    version = CountField(0, MAX_NUMBER)
    tells = CountField(0, MAX_NUMBER)
    caption = forms.Field(required=False)

    def clean_caption(self) -> str:
        # Nobody typed it, so it must never be the reason why prose is refused.
        return storable(self.cleaned_data["caption"] or "")[:1000]


def read_number(text: Any) -> int | None:
    """A page key or an entry's number from an address or a hidden field."""
    try:
        number = int(text)
    except (TypeError, ValueError):
        return None
    return number if 0 <= number <= MAX_NUMBER else None
