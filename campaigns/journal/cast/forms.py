from django import forms

from campaigns.common.fields import CountField, LineField, ProseField
from campaigns.common.folding import fold
from campaigns.common.requests import MAX_NUMBER
from campaigns.journal.markdown import prose
from campaigns.journal.models import MAX_TITLE, Standing, Subject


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
