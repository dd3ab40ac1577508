from django import forms
from django.http import QueryDict

from campaigns.common.fields import LineField
from campaigns.common.forms import ChangesForm
from campaigns.journal.models import MAX_REMINDER, MAX_TITLE, Campaign


class TitleForm(ChangesForm):
    title = LineField(MAX_TITLE, label="Title", error_messages={"required": "Give the campaign a title."})


class NewTitleForm(forms.Form):
    title = LineField(
        MAX_TITLE, label="Title", required=False, help_text="Left empty, it takes the party’s or the hero’s name."
    )


class ReminderForm(forms.Form):
    reminder = LineField(MAX_REMINDER, required=False, label="Your private line for next time")
    # The reminder as the page showed it, so that submitting from an old tab does not restore an old one.
    shown = LineField(MAX_REMINDER, required=False, widget=forms.HiddenInput)

    @classmethod
    def of(cls, campaign: Campaign, posted: QueryDict | None = None) -> "ReminderForm":
        return cls(posted, initial=dict.fromkeys(cls.base_fields, campaign.reminder))
