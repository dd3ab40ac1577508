from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone

from campaigns.common.fields import LineField
from campaigns.jobs.work import Work
from campaigns.journal.forms import TitleForm
from campaigns.journal.markdown.prose import as_plain
from campaigns.journal.models import MAX_BLURB, MAX_TITLE, Campaign
from campaigns.journal.timeline import entries
from campaigns.journal.timeline.detail import Detail
from campaigns.play.forms.fields import Pick
from campaigns.publishing.books.formats import FORMATS
from campaigns.publishing.books.looks import Design, Look, PageSize
from campaigns.publishing.books.manuscript import Manuscript
from campaigns.publishing.books.volumes import Volume, volumes
from campaigns.publishing.extent import Extent
from campaigns.publishing.models import ShareLink
from campaigns.publishing.stops import Stop

LIFETIMES = {1: "After a day", 7: "After a week", 30: "After 30 days", 365: "After a year"}
MAX_LINKS = 200
# Past this, the other formats come in volumes too.
MAX_VOLUMES_IN_ONE = 80


class DetailField(forms.ChoiceField):
    """Left out, it is the story alone, as an address without `dice` is."""

    def to_python(self, value: Any) -> Detail:
        return Detail.read(value) if forms.BooleanField().to_python(value) else Detail.STORY


class LinkForm(forms.Form):
    name = LineField(MAX_TITLE, required=False, label="Who it is for (only you see this)")
    days = Pick(LIFETIMES, labels=LIFETIMES.__getitem__, blank="Never", required=False, label="It expires")
    detail = forms.ChoiceField(
        choices=Detail, initial=Detail.DICE, required=False, widget=forms.RadioSelect, label="The most that readers get"
    )
    waits = forms.BooleanField(required=False, label="It waits for me: readers get new passages only when I move it on")

    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        self.campaign = campaign
        self.chapters = dict(entries.chapters(campaign).reverse().values_list("number", "chapter"))
        self.fields["chapter"] = Pick(
            self.chapters,
            "That chapter has been undone. Choose again.",
            labels=lambda number: as_plain(self.chapters[number]),
            blank="The whole campaign",
            required=False,
            label="It opens",
        )

    def clean(self) -> None:
        if self.campaign.share_links.count() >= MAX_LINKS:
            self.add_error("name", f"A campaign has at most {MAX_LINKS} links. Revoke one first.")

    def save(self) -> ShareLink:
        typed = self.cleaned_data
        return self.campaign.share_links.create(
            name=typed["name"],
            chapter=typed["chapter"] or 0,
            detail=typed["detail"] or Detail.STORY,
            # It opens nothing of the story until the player has seen what it will, and said how far.
            stopped=asdict(Stop(0)) if typed["waits"] else None,
            expires_at=timezone.now() + timedelta(days=typed["days"]) if typed["days"] else None,
        )


class EditionForm(TitleForm):
    blurb = LineField(
        MAX_BLURB,
        required=False,
        label="The blurb",
        help_text="A sentence or two for the title page, and for the preview that a chat shows of a link.",
        widget=forms.Textarea({"rows": 2}),
    )
    byline = LineField(MAX_TITLE, required=False, label="Byline", help_text="Your name, as readers should have it.")
    dedication = LineField(MAX_BLURB, required=False, label="Dedication")
    sums_up = forms.BooleanField(required=False, label="Sum up each event that I have not told, in a line")


class BookForm(forms.Form):
    design = forms.ChoiceField(
        choices=Design, required=False, initial=Design.CLASSIC, widget=forms.RadioSelect, label="Design"
    )
    page_size = forms.ChoiceField(
        choices=PageSize, required=False, initial=PageSize.A5, widget=forms.RadioSelect, label="Page size of the PDF"
    )
    format = Pick(FORMATS, "Choose one of the formats.")
    dice = DetailField(
        choices=Detail, required=False, initial=Detail.OUTCOMES, widget=forms.RadioSelect, label="What it holds"
    )
    private = forms.BooleanField(
        required=False,
        label="With everything private too, for your own eyes",
        widget=forms.CheckboxInput({"autocomplete": "off", "data-unkept": True, "data-once": True}),
    )

    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        self.campaign, self.volumes = campaign, volumes(campaign)
        label = f"This journal is too long for one {'file' if self.is_vast else 'PDF'}. Which volume?"
        self.fields["volume"] = Pick(self.volumes, required=False, label=label)

    @property
    def is_vast(self) -> bool:
        return len(self.volumes) > MAX_VOLUMES_IN_ONE

    def volumes_of(self, format: str) -> list[Volume]:
        """Empty if the journal fits one file of that format."""
        return self.volumes if FORMATS[format].in_volumes or self.is_vast else []

    def manuscript(self, work: Work) -> Manuscript:
        asked = self.cleaned_data
        volume = (asked["volume"] or self.volumes[0]) if self.volumes_of(asked["format"]) else None
        extent = Extent(self.campaign, with_private=asked["private"])
        look = Look(asked["design"] or Look.design, asked["page_size"] or Look.page_size)
        return Manuscript(extent, asked["dice"], volume, work, look)
