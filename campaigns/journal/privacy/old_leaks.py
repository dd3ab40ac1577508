"""Hides private content that releases up to 1.1 showed to readers, where it can be detected. It deletes no text.

A migration and the import of an old archive both call it, so it gets its models from their `apps`.
"""

import json
import re
from itertools import takewhile
from typing import Any
from urllib.parse import parse_qsl

from django.db.models import F, Q

from campaigns.common.fields import MAX_PROSE
from campaigns.common.folding import fold
from campaigns.journal.markdown import prose, secrets
from campaigns.journal.models import MAX_TITLE
from campaigns.journal.privacy import asked_from, open_secrets
from campaigns.journal.timeline.entries import Position
from campaigns.journal.writing.notes import fill

CLOSED_IN_FORMAT = 4
_MAY_HOLD_SECRET = r"%%|\|\||<!--|>!|<details|\[!|ad-"
# An import left front matter that it could not read in the text, and listed the rest at the end of a page.
_FRONT_MATTER = re.compile(r"\s*+---\n+(?=[^\n]{0,200}:)(?:[^\n]*+\n){1,200}?---(?:\n|$)")
_PROPERTIES = re.compile(r"(?:\A|(?<=\n\n))(?:(?!>).++\n){0,50}?- [^\n:]{1,200}+: .*+(?:\n.++)*+")
_UNPUBLISHED = re.compile(r"(?i)publish(?:ed)?\W{1,4}(?:false|no)\b|(?:draft|private)\W{1,4}(?:true|yes)\b")
_SECRET_TAG = re.compile(rf"(?i)(?<!\S)#(?:[\w-]+/)*{secrets.KINDS}s?(?![\w-])")


def close(apps: Any, campaign: Any) -> None:
    """Close every known leak in the campaign. This is safe to repeat."""
    old = _Old(apps, campaign.pk)
    old.carry_secrets()
    old.hide_rolls()
    old.withhold_words()
    if campaign.game == "anygame":
        old.close_import()
    old.follow_hidden()


def render_again(apps: Any, campaign: Any) -> None:
    """Render again the notes and subjects whose HTML may differ from what older releases made."""
    old = _Old(apps, campaign.pk)
    changed = Q(markdown__iregex=_MAY_HOLD_SECRET)
    for key in list(old.notes.filter(changed | Q(heading__gt="")).values_list("pk", flat=True)):
        old.store(old.notes.get(pk=key))
    for key in list(old.subjects.filter(changed).values_list("pk", flat=True)):
        old.describe(old.subjects.get(pk=key))


class _Old:
    def __init__(self, apps: Any, campaign: int) -> None:
        self.entries, self.notes, self.subjects, self.steps = (
            apps.get_model("journal", name)._base_manager.filter(campaign=campaign)
            for name in ("Entry", "Note", "Subject", "Step")
        )
        self.entries = self.entries.order_by("place", "rank")

    def store(self, note: Any) -> None:
        rendered = prose.render(note.markdown)
        note.html = rendered.html
        if note.entry:
            fill(note, note.entry, rendered)
            note.entry.save()
        note.save()

    def describe(self, subject: Any) -> None:
        subject.html = prose.to_html(subject.markdown)
        subject.save()

    def _hide(self, entries: list[Any]) -> None:
        self.entries.filter(pk__in=[each.pk for each in entries], step__isnull=False).update(hidden=True)

    def carry_secrets(self) -> None:
        """Carry each open secret past any rolls, into the note that closes it or finishes its sentence."""
        opening = self.notes.filter(html__regex='data-secret="[^"]', entry__isnull=False, heading="").order_by("number")
        waiting = list(opening.values_list("pk", flat=True))[::-1]
        while waiting:
            note = self.notes.get(pk=waiting.pop())
            mark, following = secrets.left_open(note.markdown), asked_from.following(self.entries, note.entry)
            rolls = list(takewhile(lambda each: each.step_id, following))
            later = [each.note for each in following if not each.step_id]
            if not (mark and later) or later[0].markdown.startswith(mark):
                continue
            closer = secrets.closer(mark)
            count = next((each.markdown.count(closer) for each in later if closer and closer in each.markdown), 0)
            if count % 2 or later[0].continues == note.number:
                self._hide(rolls)
                text, must_be_private = open_secrets.reopened(mark, later[0].markdown, is_interrupted=bool(rolls))
                later[0].markdown, later[0].private = text, later[0].private or must_be_private
                self.store(later[0])
                waiting.append(later[0].pk)

    def hide_rolls(self) -> None:
        for key in list(self.entries.filter(note__private=True, note__heading="").values_list("pk", flat=True)):
            self._hide(asked_from.rolls(self.entries, self.entries.defer("folded").get(pk=key)))

    def follow_hidden(self) -> None:
        self.steps.filter(entries__hidden=True).update(private=True)

    def withhold_words(self) -> None:
        """Withhold the phrases that were typed for a hidden event and that no earlier visible entry contains."""
        hidden = self.entries.filter(hidden=True, step__typed__gt="").exclude(kind__startswith="oracle.")
        for step, typed, number, data in list(hidden.values_list("step", "step__typed", "number", "data")):
            said, earlier = json.dumps(data, ensure_ascii=False), self.entries.filter(number__lt=number, hidden=False)
            phrases = {value.strip() for _, value in parse_qsl(typed) if " " in value.strip() and "\n" not in value}
            new = [
                each for each in phrases if each in said and not earlier.filter(folded__contains=fold(each)).exists()
            ]
            if new:
                self.steps.filter(pk=step).update(withheld="\n".join(sorted(new)))

    def close_import(self) -> None:
        if not (last := self._last_imported()):
            return
        first = self.entries.order_by("number").values_list("number", flat=True)[0]
        # An import numbers its cast before its entries.
        for key in list(self.subjects.filter(number__lt=first).values_list("pk", flat=True)):
            self._close_page(self.subjects.get(pk=key))
        self.entries = self.entries.filter(number__lte=last)
        told = self.notes.filter(entry__isnull=False, heading="", number__lte=last)
        suspect = (
            Q(markdown__startswith="---") | Q(markdown__contains="#") | Q(private=True, markdown__icontains="publish")
        )
        for key in list(told.filter(suspect).values_list("pk", flat=True)):
            self._close_note(self.notes.get(pk=key))
        # A file that only a secret embedded became a chapter, and left its name in that secret.
        named = {
            fold(text)
            for text in told.filter(private=True).values_list("markdown", flat=True)
            if len(text) <= MAX_TITLE
        }
        for chapter in list(self.entries.filter(chapter__gt="", step=None, private=False)):
            if fold(chapter.chapter) in named:
                self._hide_chapter(chapter)

    def _last_imported(self) -> int:
        """The number of the last entry that an import made, or 0. Only an import dates a note as it dates its entry."""
        unedited = self.notes.filter(version=1, entry__isnull=False).order_by("number")
        typed = unedited.exclude(edited_at=F("entry__made_at")).values_list("number", flat=True).first()
        played = (
            self.steps.exclude(entries__kind="anygame.recorded").order_by("number").values_list("number", flat=True)
        )
        end = min(filter(None, (typed, played.first())), default=None)
        if not (unedited.filter(number__lt=end) if end else unedited).exists():
            return 0
        imported = self.entries.filter(number__lt=end) if end else self.entries
        return int(imported.order_by("number").values_list("number", flat=True).last())

    def _close_page(self, subject: Any) -> None:
        text = subject.markdown
        front = _FRONT_MATTER.match(text)
        subject.private |= bool(front or _SECRET_TAG.search(text))
        subject.private |= any(_UNPUBLISHED.search(listed) for listed in _PROPERTIES.findall(text))
        closed = _PROPERTIES.sub(lambda listed: secrets.as_callout(listed[0]), text)
        subject.markdown = closed if len(closed) <= MAX_PROSE else text
        # A subject that was never edited reflects no choice by the player, so unlist it.
        subject.unlisted |= (subject.version == 1 or len(closed) > MAX_PROSE) and not subject.private
        self.describe(subject)

    def _close_note(self, note: Any) -> None:
        front = _FRONT_MATTER.match(note.markdown)
        properties = front[0] if front else note.markdown if note.private and _PROPERTIES.match(note.markdown) else ""
        if _UNPUBLISHED.search(properties) or (not note.private and _SECRET_TAG.search(note.markdown)):
            self._hide_chapter(note.entry)
        elif front and not note.private:
            closed = f"{secrets.as_callout(front[0].strip())}\n\n{note.markdown[front.end() :].lstrip()}"
            note.markdown, note.private = (closed, False) if len(closed) <= MAX_PROSE else (note.markdown, True)
            self.store(note)

    def _hide_chapter(self, entry: Any) -> None:
        chapters, after = self.entries.filter(chapter__gt=""), Position(entry.place, entry.rank + 1)
        start, end = (
            each.values_list("place", "rank")
            for each in (chapters.filter(after.earlier), chapters.filter(after.onward))
        )
        within = self.entries.filter(Position(*start.last() or ()).onward)
        within = within.filter(Position(*following).earlier) if (following := end.first()) else within
        within.filter(step__isnull=False).update(hidden=True)
        self.notes.filter(entry__in=within.values("pk")).update(private=True)
        within.filter(step=None).update(private=True)
