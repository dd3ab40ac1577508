"""The rows of an imported story's headings, notes and events, in the order in which they are read."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from uuid import uuid4

import msgspec
from django.db.models import Model
from django.utils import timezone

from campaigns.games.anygame.rules.recorded import Recorded
from campaigns.games.anygame.rules.state import State
from campaigns.importer.pieces import Event, Title
from campaigns.importer.summary import Summary
from campaigns.journal.markdown import prose, secret_html
from campaigns.journal.models import MAX_TITLE, Campaign, Entry, Mention, Note, Step
from campaigns.journal.packing import Packer
from campaigns.journal.privacy.names import Names
from campaigns.journal.timeline import entries
from campaigns.journal.writing import notes
from campaigns.play.engine import snapshots
from oracle.storable import storable, storable_json
from oracle.text import clipped, one_line


class StoryRows:
    def __init__(self, campaign: Campaign, summary: Summary) -> None:
        self.campaign, self.summary, self.state = campaign, summary, State()
        self.day: date | None = None
        # The folded names that any text links, and those that a public one links or writes out.
        self.linked: set[str] = set()
        self.public: set[str] = set()
        self.cast_names = Names(())
        self._packer, self._last_note = Packer(), 0
        # The HTML of the last note, and the same again once an event has followed it.
        self._last_html = self._before_roll = ""

    def date_from(self, day: date | None) -> None:
        """What follows is of this day."""
        self.day = day or self.day
        # A campaign is known by this moment, so only the same journal brought in again may share it.
        begun = self._moment - timedelta(microseconds=zlib.crc32(self.campaign.title.encode()))
        self.campaign.created_at = min(begun, self.campaign.created_at) if day else self.campaign.created_at

    @property
    def _moment(self) -> datetime:
        # Noon is the same day in nearly every time zone.
        return datetime.combine(self.day, time(12), UTC) if self.day else timezone.now()

    def title(self, title: Title) -> Iterator[Model]:
        self.date_from(title.day)
        text, state = clipped(one_line(title.text), MAX_TITLE) or "Untitled", self.state
        if title.level == "chapter":
            self.state = replace(state, chapters=state.chapters + 1)
        else:
            scene_title = "" if title.private else re.sub(r"^Scene [\w.]++(?:: |$)", "", text)
            self.state = replace(state, scenes=state.scenes + 1, scene_title=scene_title)
        self.summary.chapters, self.summary.scenes = self.state.chapters, self.state.scenes
        return self.note(text, title.private, heading=title.level)

    def note(self, markdown: str, private: bool, *, continues: bool = False, heading: str = "") -> Iterator[Model]:
        markdown = storable(markdown)
        campaign, number, rendered = self.campaign, self.campaign.take_number(), prose.render(markdown)
        entry = Entry(campaign=campaign, number=number, place=number, kind=Entry.NOTE, made_at=self._moment)
        note = Note(campaign=campaign, entry=entry, number=number, code=uuid4(), markdown=markdown, heading=heading)
        # Whatever wrote the file may have set a roll between two halves of a sentence.
        continues |= not heading and prose.surely_goes_on(self._before_roll, rendered.html)
        self._last_html, self._before_roll = "" if heading else rendered.html, ""
        note.private, note.continues, note.edited_at = private, self._last_note * continues, entry.made_at
        notes.fill(note, entry, rendered)
        self._last_note = number
        self.linked.update(rendered.mentions)
        if not private:
            written = self.cast_names.find(prose.plain_text(secret_html.removed(rendered.html)))
            self.public.update(rendered.public_mentions, *(each.name.spellings for each in written))
        self.summary.words += 0 if heading else rendered.words
        self.summary.private += private and not heading
        yield from (entry, note, *Mention.rows(entry, rendered))

    def event(self, event: Event) -> Iterator[Model]:
        # An escape in the journal's own notation can stand for any character.
        fact = msgspec.json.decode(storable_json(msgspec.json.encode(Recorded(tuple(event.mechanics)))), type=Recorded)
        label = f"the imported “{clipped(fact.caption, 30)}”"
        step = Step(campaign=self.campaign, number=self.campaign.take_number(), label=label, made_at=self._moment)
        step.packed, step.is_base = self._packer.pack(snapshots.dump(self.state))
        entry = entries.entry_for(step, fact, self.campaign.take_number())
        entry.made_at, entry.hidden, step.private = step.made_at, event.private, event.private
        self.summary.events += 1
        self._before_roll = self._last_html
        yield from (step, entry)
