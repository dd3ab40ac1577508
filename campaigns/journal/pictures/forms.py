from typing import Any

from django import forms

from campaigns.common.fields import LineField
from campaigns.common.forms import ChangesForm
from campaigns.journal.models import MAX_PICTURE_WORDS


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
