"""A campaign's pictures: adding and deleting them, and where each is used."""

import hashlib
import re
from collections import defaultdict
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import Model

from campaigns.journal import quota
from campaigns.journal.access import lock
from campaigns.journal.markdown import prose
from campaigns.journal.markdown.parsing import KEY, KEY_LENGTH
from campaigns.journal.models import Campaign, Entry, Picture, PictureFile, Subject
from campaigns.journal.pictures import resizing, uploads
from campaigns.journal.pictures.resizing import BadPicture
from campaigns.journal.writing import drafts

# These limits keep a campaign's archive small enough to import.
MAX_PICTURES, MAX_BYTES = 1000, 600 * 2**20
FULL = f"A campaign holds at most {MAX_PICTURES:,} pictures, and {MAX_BYTES // 2**20} MB of them."


def key_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:KEY_LENGTH]


def add(campaign: Campaign, content: bytes, name: str = "", *, alt: str = "", caption: str = "") -> Picture:
    """Add a picture, keyed by its content, so that posting twice is harmless and a deleted one can be added back."""
    key = key_of(content)
    if not (known := campaign.pictures.filter(key=key).first()):
        return store(Picture(campaign=campaign, key=key, name=name, alt=alt, caption=caption), uploads.prepare(content))
    known.alt, known.caption = alt or known.alt, caption or known.caption
    campaign.pictures.filter(key=key).update(alt=known.alt, caption=known.caption)
    return known


def store(picture: Picture, prepared: resizing.Prepared) -> Picture:
    campaign, made = picture.campaign, rows(picture, prepared)
    with transaction.atomic():
        lock(campaign)
        if known := campaign.pictures.filter(key=picture.key).first():
            return known
        if campaign.pictures.count() >= MAX_PICTURES or campaign.picture_bytes + picture.length > MAX_BYTES:
            raise BadPicture(f"{FULL} Delete one first.")
        quota.charge(campaign.owner_id, quota.weight(made))
        for row in made:
            row.save()
        campaign.picture_bytes += picture.length
        campaign.save(update_fields=["picture_bytes"])
    return picture


def rows(picture: Picture, prepared: resizing.Prepared) -> list[Model]:
    """Fill in the picture's details, and return it and its files as unsaved rows."""
    picture.extension, picture.width, picture.height = prepared.extension, prepared.width, prepared.height
    picture.length = len(prepared.files[resizing.FULL])
    files = (PictureFile(picture=picture, size=size, content=content) for size, content in prepared.files.items())
    return [picture, *files]


@transaction.atomic
def delete(campaign: Campaign, picture: Picture) -> None:
    """Delete the picture. Notes, subjects and the cover keep their references to its key."""
    lock(campaign)
    if (found := campaign.pictures.filter(pk=picture.pk)).exists():
        quota.add(campaign.owner_id, -quota.stored_weight(found) - quota.stored_weight(picture.files.all()))
        found.delete()
        campaign.picture_bytes -= picture.length
        campaign.save(update_fields=["picture_bytes"])


def as_markdown(picture: Picture) -> str:
    alt, caption = (re.sub(r"[\\\[\]\"*_`~&<|]", r"\\\g<0>", each) for each in (picture.alt, picture.caption))
    return f'![{alt}](picture:{picture.key} "{caption}")' if caption else f"![{alt}](picture:{picture.key})"


@dataclass
class Uses:
    is_cover: bool = False
    in_draft: bool = False
    # The subjects that have it as their portrait or map, or show it in their description.
    subjects: list[Subject] = field(default_factory=list)
    notes: list[Entry] = field(default_factory=list)

    def __bool__(self) -> bool:
        return self.is_cover or self.in_draft or bool(self.subjects or self.notes)


def uses(campaign: Campaign) -> dict[str, Uses]:
    """Return where each picture is used, by the picture's key."""
    found: dict[str, Uses] = defaultdict(Uses)
    found[campaign.cover].is_cover = True
    for subject in campaign.subjects.defer("markdown", "folded").order_by("key").iterator(50):
        for key in {subject.picture, *prose.pictures(subject.html)}:
            found[key].subjects.append(Subject(number=subject.number, name=subject.name))
    for markdown in (
        drafts.waiting(campaign).filter(markdown__contains="picture:").values_list("markdown", flat=True).iterator(5)
    ):
        for key in re.findall(f"picture:({KEY})", markdown):
            found[key].in_draft = True
    illustrated = campaign.entries.filter(pictures__gt="").select_related("note")
    for entry in illustrated.only("campaign", "number", "pictures", "private", "note__caption", "note__undone"):
        for key in entry.pictures.split():
            found[key].notes.append(entry)
    return found
