"""Gathers an imported journal's cast from its notes and its tags."""

import re
from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Model

from campaigns.common.folding import fold, told_apart
from campaigns.importer.links import as_name
from campaigns.importer.notes import within_limit
from campaigns.importer.pieces import CastDetail
from campaigns.importer.plan import Planned
from campaigns.importer.rows import StoryRows
from campaigns.jobs.work import Work
from campaigns.journal.cast import subjects
from campaigns.journal.markdown import prose, secrets
from campaigns.journal.markdown.parsing import KEY
from campaigns.journal.models import Subject
from oracle.storable import storable

_PICTURE = re.compile(rf"!\[[^\[\]]*+\]\(picture:({KEY})\)")


class CastRows:
    def __init__(self, story: StoryRows) -> None:
        self._story = story
        # Both by folded names.
        self._subjects: dict[str, Subject] = {}
        self._texts: dict[str, dict[str, None]] = defaultdict(dict)
        # Those whose notes only secrets refer to.
        self._secret: set[str] = set()

    def _enrol(self, name: str, kind: str) -> Subject:
        campaign = self._story.campaign
        self._subjects[fold(name)] = Subject(
            campaign=campaign, number=campaign.take_number(), kind=kind, name=name, unlisted=True
        )
        return self._subjects[fold(name)]

    def of_note(self, note: Planned) -> Subject:
        subject = self._enrol(told_apart(note.name, self._subjects), note.role.value)
        subject.former_keys = sorted({fold(each) for each in note.aliases} - {fold(subject.name)})
        if note.is_secret:
            self._secret.add(fold(subject.name))
        return subject

    def of_tag(self, detail: CastDetail) -> Subject | None:
        """None if the cast is full."""
        name = as_name(detail.name)
        (self._story.linked if detail.private else self._story.public).add(fold(name))
        if not (subject := self._subjects.get(fold(name))):
            if len(self._subjects) >= subjects.MAX_SUBJECTS:
                return None
            subject = self._enrol(name, detail.kind)
        subject.closed = subject.closed if detail.closed is None else detail.closed
        subject.private |= detail.is_secret
        subject.unlisted = subject.unlisted and not detail.is_listed
        subject.stand_in = subject.stand_in or detail.stand_in
        return subject

    def describe(self, subject: Subject, markdown: str, *, private: bool = False) -> None:
        """Its first picture that is no secret is its portrait or its map."""
        if private and markdown.strip():
            markdown = secrets.as_callout(markdown.strip())
        elif not subject.picture and (found := _PICTURE.search(markdown)):
            subject.picture, markdown = found[1], markdown[: found.start()] + markdown[found.end() :]
        self._texts[fold(subject.name)][storable(markdown).strip()] = None

    def rows(self, work: Work) -> Iterator[Model]:
        """Once the whole story has been read."""
        linked, public, summary = self._story.linked, self._story.public, self._story.summary
        overflow: dict[str, list[str]] = {}
        for done, (key, subject) in enumerate(self._subjects.items()):
            work.report("Saving the cast", done, len(self._subjects))
            subject.markdown, *overflow[key] = within_limit("\n\n".join(filter(None, self._texts.pop(key, ()))))
            rendered = subjects.render(subject)
            linked |= rendered.mentions.keys() - {key}
            if not (subject.private or key in self._secret):
                public |= rendered.public_mentions - {key}
            for text in overflow[key]:
                linked |= prose.render(text).mentions.keys() - {key}
        for key, subject in self._subjects.items():
            keys = {key, *subject.former_keys}
            if keys & (linked | self._secret) and subject.unlisted and not (keys & public or subject.private):
                subject.private = True
                summary.remarks.append((subject.name, "Only private passages link this name, so it is private."))
            subject.unlisted &= not subject.private
            yield subject
            for text in overflow[key]:
                summary.remarks.append((subject.name, "What does not fit its page ends the journal, as private notes."))
                yield from self._story.note(text, private=True)
        summary.cast = len(self._subjects)
