from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.http import QueryDict

from campaigns.journal import prose
from campaigns.journal.fields import CountField, LineField, ProseField, storable
from campaigns.journal.folding import fold
from campaigns.journal.models import MAX_PICTURE_WORDS, MAX_REMINDER, MAX_TITLE, Campaign, Note, Standing, Subject

MAX_NUMBER = 2**53


class ChangesForm(forms.Form):
    """It says how the page showed each field, so that saving from an old tab changes only what was edited there."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.fields.keys() & self.initial.keys():
            self.fields[name].show_hidden_initial = True

    @property
    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data if name in self.initial}


class TitleForm(ChangesForm):
    title = LineField(MAX_TITLE, label="Title", error_messages={"required": "Give the campaign a title."})


class NewTitleForm(forms.Form):
    title = LineField(
        MAX_TITLE, label="Title", required=False, help_text="Left empty, it takes the party’s or the hero’s name."
    )


class PreviewForm(forms.Form):
    markdown = ProseField()


class NoteForm(PreviewForm):
    private = forms.BooleanField(required=False)
    version = CountField(0, MAX_NUMBER)
    after = CountField(0, MAX_NUMBER)
    tells = CountField(0, MAX_NUMBER)
    continues = CountField(0, MAX_NUMBER)
    caption = forms.Field(required=False)

    def clean_caption(self) -> str:
        # Nobody typed it, so it must never be the reason why prose is refused.
        return storable(self.cleaned_data["caption"] or "")[:1000]


class ReminderForm(forms.Form):
    reminder = LineField(MAX_REMINDER, required=False, label="Your private line for next time")
    # As the page showed it, so that going on from an old tab does not bring an old line back.
    shown = LineField(MAX_REMINDER, required=False, widget=forms.HiddenInput)

    @classmethod
    def of(cls, campaign: Campaign, posted: QueryDict | None = None) -> "ReminderForm":
        return cls(posted, initial=dict.fromkeys(cls.base_fields, campaign.reminder))


class SubjectForm(forms.Form):
    name = LineField(MAX_TITLE, label="Name", error_messages={"required": "Give it a name."})
    kind = forms.ChoiceField(choices=Subject.Kind, widget=forms.RadioSelect, label="It is a")
    markdown = ProseField(required=False, label="What is known", widget=forms.Textarea({"rows": 5, "dir": "auto"}))
    closed = forms.BooleanField(required=False, label="Closed: gone, dead or resolved, and never rolled")
    standing = forms.ChoiceField(choices=Standing, required=False, widget=forms.RadioSelect, label="Readers get")
    stand_in = LineField(
        MAX_TITLE,
        required=False,
        label="In place of the name, they read",
        help_text="Such as “the stranger”. Left empty, it is “someone”, “somewhere” or “something”.",
    )
    version = CountField(0, MAX_NUMBER, widget=forms.HiddenInput)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if set(name) & set("[]|") or not fold(name):
            raise forms.ValidationError("Use letters, and no [, ] or |, so that [[Name]] can link to it.")
        return name

    def clean_stand_in(self) -> str:
        stand_in: str = self.cleaned_data["stand_in"]
        name = self.cleaned_data.get("name")
        if name and self.cleaned_data.get("standing") == Standing.PRIVATE and prose.spells(fold(stand_in), fold(name)):
            raise forms.ValidationError("These words would give the name away. Try such as “the stranger”.")
        return stand_in


class CaptionForm(ChangesForm):
    caption = LineField(MAX_PICTURE_WORDS, required=False, label="Caption")
    alt = LineField(
        MAX_PICTURE_WORDS,
        required=False,
        label="Alternative text",
        help_text="What it shows, for someone who cannot see it.",
    )


class PictureForm(CaptionForm):
    file = forms.FileField(
        label="A picture",
        help_text="JPEG, PNG, WebP, GIF, AVIF or HEIC, up to 25 MB. Its location and other metadata are removed.",
        allow_empty_file=True,
        widget=forms.FileInput({"accept": "image/*,.heic,.heif,.avif"}),
        error_messages={"required": "Choose a file first."},
    )

    def clean_file(self) -> Any:
        if len(self.files.getlist("file")) > 1:
            raise forms.ValidationError("Send one file at a time.")
        return self.cleaned_data["file"]


class HeadingForm(forms.Form):
    heading = LineField(MAX_TITLE, label="The new heading", error_messages={"required": "Give the heading some words."})
    begins = forms.ChoiceField(
        choices=Note.Heading, initial=Note.Heading.SCENE, required=False, widget=forms.RadioSelect, label="It begins"
    )
    # Makes posting it twice harmless.
    code = forms.UUIDField(required=False, initial=uuid4, widget=forms.HiddenInput)


class EntryForm(HeadingForm, ChangesForm):
    """What the writer decides of an entry."""

    heading = LineField(MAX_TITLE, required=False, label="A heading of your own, above it")
    title = LineField(MAX_TITLE, required=False, label="Its heading")
    level = forms.ChoiceField(choices=Note.Heading, required=False, widget=forms.RadioSelect, label="It begins")
    hidden = forms.BooleanField(required=False, label="Private: kept from readers")

    def __init__(self, *args: Any, max_question: int = 0, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if max_question:
            words = {"label": "The question", "help_text": "Correct its wording. The answer stays as it fell."}
            self.fields["question"] = LineField(max_question, required=False, show_hidden_initial=True, **words)


def error_messages(form: forms.Form) -> list[str]:
    """Of all its fields, for an answer that does not draw them."""
    return [str(error) for errors in form.errors.values() for error in errors]


def read_key(text: str | None) -> UUID | None:
    try:
        return UUID(text or "")
    except ValueError:
        return None


def read_number(text: Any) -> int | None:
    """A page key or an entry's number from an address or a hidden field."""
    try:
        number = int(text)
    except (TypeError, ValueError):
        return None
    return number if 0 <= number <= MAX_NUMBER else None
