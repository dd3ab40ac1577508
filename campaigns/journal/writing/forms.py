from django import forms

from campaigns.common.fields import CountField, ProseField
from campaigns.common.requests import MAX_NUMBER
from oracle.storable import storable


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
