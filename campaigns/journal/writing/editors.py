from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Any
from uuid import UUID, uuid4

from django.http import QueryDict

from campaigns.common.requests import read_number
from campaigns.journal.markdown import pairs, prose, secrets
from campaigns.journal.models import Campaign, Entry, Note
from campaigns.journal.privacy import open_secrets
from campaigns.journal.writing import turns
from oracle.storable import storable

_TEXTS = ("slot", "told_as", "caption", "prompt")
_NUMBERS = ("version", "tells", "after")
# How much of a sentence that broke off is shown as the hint.
LAST_WORDS = 8

INVITATIONS = {
    "meaning": "Say what it means",
    "scene": "Set the scene",
    "epitaph": "Write an epitaph",
    "epilogue": "Write the epilogue",
    "": "Write a note",
}


@dataclass(frozen=True)
class NoteEditor:
    """A text box in the journal. `slot` is its element's id; the default is the box in the dock."""

    slot: str = "composer"
    code: UUID = field(default_factory=uuid4)
    version: int = 0
    markdown: str = ""
    private: bool = False
    tells: int = 0
    after: int = 0
    told_as: str = ""
    caption: str = ""
    prompt: str = ""
    continues: int = 0
    # The opening mark of a secret that is still open at the journal's end, and so continues in this box.
    secret: str = ""
    # The event whose turn to be told comes after this box's, and what its telling is called.
    then: int = 0
    then_as: str = ""
    # The last event in that row, since a restored draft may be about that one already.
    last: int = 0
    # The number of the note being edited.
    number: int = 0
    errors: tuple[str, ...] = ()
    # The stored text, when it was changed elsewhere during this edit.
    theirs: Note | None = None

    @property
    def invitation(self) -> str:
        return "Edit this note" if self.version else INVITATIONS.get(self.told_as, "Write what happened")

    @property
    def hidden(self) -> dict[str, Any]:
        """Return the box's hidden fields, which a draft stores with the text so that the box can be restored."""
        return {name: getattr(self, name) for name in (*_TEXTS, *_NUMBERS, "private")} | {"code": str(self.code)}

    @classmethod
    def posted(cls, posted: QueryDict, code: UUID) -> "NoteEditor":
        """Build an editor from unvalidated POST data, cleaned just enough to be shown and stored."""
        texts: dict[str, Any] = {name: storable(posted.get(name, ""))[:1000] for name in _TEXTS}
        numbers: dict[str, Any] = {name: read_number(posted.get(name)) or 0 for name in (*_NUMBERS, "continues")}
        markdown, private = storable(posted.get("markdown", "")), posted.get("private", "") not in ("", "false")
        return cls(code=code, markdown=markdown, private=private, **texts, **numbers)

    @classmethod
    def at_end(
        cls, campaign: Campaign, newest_first: Sequence[Entry], last_step: int, wanted: int = 0, telling: int = 0
    ) -> "NoteEditor":
        """Build the dock's editor.

        `wanted` is an event to go on to, if the player has skipped those before it. `telling` is the one that the box
        was about when the last step was made.
        """
        writer, events = cls._about_end(newest_first, last_step), turns.latest(campaign, newest_first)
        if waiting := turns.untold(events, wanted):
            begun = max((each.note for each in newest_first if each.is_note), key=attrgetter("number"), default=None)
            # What follows a question in the middle of a telling still belongs to that telling.
            is_interrupted = bool(begun and max(begun.number, events[-1].number) < last_step and waiting != events)
            told = next((each for each in events if begun and each.pk == begun.tells_id), None)
            # Unless that telling was over, and the box had gone on to another.
            wanted = wanted or next((each.number for each in waiting if is_interrupted and each.number == telling), 0)
            waiting = turns.untold(events, wanted)
            if begun and told and is_interrupted:
                about = cls.first_of([told])
                # Only its own prompt says whose epitaph it is.
                prompt = about.prompt if told.fact.is_aftermath else writer.prompt or about.prompt
                writer = replace(about, prompt=prompt)._going_on(begun)
            is_overtaken = last_step > max(each.number for each in newest_first if not each.is_note)
            if not is_overtaken:
                has_gone_on = bool(begun and told and begun.number > last_step)
                is_busy = bool(writer.tells or is_interrupted) and not (wanted or has_gone_on)
                writer = writer.before(waiting) if is_busy else cls.first_of(waiting)
        return writer.in_mode(campaign, open_secrets.at_end(newest_first, last_step))

    @classmethod
    def first_of(cls, waiting: Sequence[Entry]) -> "NoteEditor":
        return replace(cls.telling(waiting[0]), slot=cls.slot).before(waiting[1:]) if waiting else cls()

    def before(self, waiting: Sequence[Entry]) -> "NoteEditor":
        if not waiting:
            return self
        return replace(self, then=waiting[0].number, then_as=waiting[0].fact.told_as, last=waiting[-1].number)

    def _going_on(self, note: Note) -> "NoteEditor":
        """Whether the next note goes on with this one's sentence is decided when its words are known."""
        begun = " ".join(prose.last_sentence(note.html, note.lead).split()[-LAST_WORDS:])[-100:]
        return replace(self, continues=note.number, prompt=f"…{begun}" if prose.breaks_off(note.html) else self.prompt)

    def in_mode(self, campaign: Campaign, mark: str) -> "NoteEditor":
        """Return a copy for the dock, with the campaign's private mode and the `mark` of any open secret."""
        return replace(self, private=campaign.writes_privately, secret=mark)

    @property
    def way_out(self) -> str:
        closer = secrets.closer(self.secret)
        depth = self.secret.count(pairs.CARRIED)
        if closer and depth:
            which = "both" if depth == 2 else f"all {depth}"
            return f"until you close {which} secrets, each with {closer}"
        return f"until you close it with {closer}" if closer else "up to an empty line, or Save"

    @classmethod
    def _about_end(cls, newest_first: Sequence[Entry], last_step: int) -> "NoteEditor":
        """Build the dock's editor, to tell the newest current event and finish any sentence that a roll broke off."""
        writer, is_overtaken = cls(), True
        for entry in newest_first:
            if entry.is_note:
                note = entry.note
                if last_step < note.number or note.undone or note.heading:
                    break
                return writer._going_on(note)
            # While a roll is pending its step has no entry, and what is written meanwhile is about that roll.
            is_overtaken &= entry.number < last_step
            if entry.unwritten and not (writer.tells or is_overtaken or entry.fact.is_aftermath):
                writer = replace(cls.telling(entry), slot=cls.slot)
            if entry.chapter or entry.scene or not (entry.fact.is_roll or entry.fact.bookkeeping):
                break
        return writer

    @classmethod
    def following(cls, entry: Entry) -> "NoteEditor":
        return cls(f"after-{entry.number}", after=entry.number, private=_begins_private(entry))

    @classmethod
    def telling(cls, entry: Entry) -> "NoteEditor":
        fact = entry.fact
        about = cls(tells=entry.number, told_as=fact.told_as, caption=entry.caption, prompt=fact.prompt)
        return replace(about, slot=f"tell-{entry.number}", private=_begins_private(entry))

    @classmethod
    def editing(cls, note: Note) -> "NoteEditor":
        return cls(
            f"edit-{note.number}",
            note.code,
            note.version,
            note.markdown,
            note.private,
            tells=note.tells.number if note.tells else 0,
            number=note.number if note.entry_id else 0,
            told_as=note.told_as,
            caption=note.caption,
            prompt=note.tells.fact.prompt if note.tells else "",
        )


def _begins_private(entry: Entry) -> bool:
    """Return whether a text box that opens under this entry starts out private."""
    return entry.campaign.writes_privately or (entry.private if entry.is_note else entry.looks_private)
