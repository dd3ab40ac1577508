"""A secret left open at the end of the journal continues until it is closed, and covers any rolls made meanwhile."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple
from uuid import UUID

from campaigns.common.fields import MAX_PROSE
from campaigns.journal.markdown import pairs, secret_html, secrets
from campaigns.journal.markdown.secrets import CALLOUT, CLOSERS
from campaigns.journal.models import Campaign, Entry, Note
from campaigns.journal.timeline import entries
from campaigns.journal.timeline.entries import Position

# How many notes back an edit looks for the secret that it closes.
_REACH = 30


def at_end(newest_first: Sequence[Entry], last_step: int | None = None) -> str:
    """Return the opening mark of the secret that is open at the end of the journal, or "".

    A callout has no closing mark. Given `last_step`, it goes on only if a step has interrupted it.
    """
    since = list(takewhile(lambda entry: not entry.is_note or entry.note.heading, newest_first))
    mark, note = "", None
    for entry in newest_first[len(since) : len(since) + 1]:
        mark, note = secret_html.left_open(entry.note.html), entry.note
        if mark == CALLOUT and last_step is not None and last_step < entry.number:
            mark = ""
    for entry in reversed(since):
        if mark == CALLOUT and (entry.chapter or entry.scene):
            mark = ""
        elif mark != CALLOUT and not entry.is_note and (asked := entry.fact.asked):
            after = _open_after(mark, asked)
            # The marks of a question that was kept in the prose have been counted there.
            mark = mark if after == mark or (note and note.markdown.rstrip().endswith(asked)) else after
    return mark


def is_decided_after(campaign: Campaign, place: int) -> bool:
    """Return whether at_end() would read past this place: a note follows, or a question with a secret's mark."""
    later = list(campaign.entries.filter(place__gt=place)[:_REACH])
    if len(later) == _REACH or any(each.is_note for each in later):
        return True
    asked = " ".join(each.fact.asked for each in later)
    return bool(secrets.find(asked)) or any(closer in asked for closer in CLOSERS.values())


def _open_after(mark: str, asked: str) -> str:
    # The space says that the text was interrupted, which keeps a callout open.
    opened = secrets.left_open(f"{mark}{asked} ")
    # A callout in the middle of a line ends with that line.
    return "" if opened == CALLOUT and not _begins_with_secret(asked) else opened


def is_secret(asked: str) -> bool:
    """Whether a question or a label is nothing but a secret, or begins one that goes on after it."""
    return bool(secrets.find(asked)) and bool(_open_after("", asked) or not secrets.removed(asked).strip(" ?"))


def continued(campaign: Campaign, code: UUID, markdown: str, shown: str = "") -> tuple[str, bool]:
    """Prepare a new note for the journal's end. Return its text, and whether the whole note must be private.

    The text is prefixed with the open secret's mark, so that it stays secret whatever happens to the note before.
    `shown` is the mark that its text box showed, which applies even if another tab has closed that secret since.
    """
    if stored := campaign.notes.filter(code=code).values_list("markdown", flat=True).first():
        # It has been posted before, and gets the same mark again.
        marks = (*pairs.REOPENED.findall(stored)[:1], *CLOSERS, CALLOUT)
        marked = (_with_mark(mark, markdown) for mark in marks if stored.startswith(mark))
        return next((each for each in marked if each.startswith(stored)), markdown), False
    if (shown := shown.replace("\r", "")) == CALLOUT or secrets.closer(shown):
        return reopened(shown, markdown, is_interrupted=True)
    newest = entries.newest(campaign)
    if not (mark := at_end(newest)):
        return markdown, False
    last_step = campaign.steps.order_by("number").values_list("number", flat=True).last() or 0
    return reopened(mark, markdown, is_interrupted=bool(at_end(newest, last_step)))


class Edited(NamedTuple):
    markdown: str
    must_be_private: bool = False
    # The notes that now lie wholly within a secret.
    enclosed: Sequence[Note] = ()


def edited(campaign: Campaign, code: UUID, markdown: str) -> Edited:
    """Give an edited note's text the opening mark of an earlier note's secret, if it lies in that or closes it."""
    note = campaign.notes.filter(code=code, entry__isnull=False).select_related("entry").first()
    has_closer = any(closer in markdown for closer in CLOSERS.values())
    if not (note and note.entry and (has_closer or _begins_with_secret(note.markdown))):
        return Edited(markdown)
    mark, between = _open_before(campaign, note.entry)
    if mark and all(each.private for each in between) and note.markdown.startswith(mark):
        if markdown.startswith(mark):
            return Edited(markdown)
        # Words were typed in front of the mark, or else it was deleted.
        is_displaced = markdown.count(mark) == note.markdown.count(mark)
        return Edited(*reopened(mark, markdown.replace(mark, "", int(is_displaced)), is_interrupted=True))
    if not (mark and _has_stray_closer(mark, markdown)):
        return Edited(markdown)
    if secrets.find(note.markdown) and not _nests(mark, markdown):
        # One more mark in front would turn its own secrets inside out.
        return Edited(markdown, must_be_private=True, enclosed=between)
    return Edited(*reopened(mark, markdown, is_interrupted=True), between)


def _open_before(campaign: Campaign, entry: Entry) -> tuple[str, list[Note]]:
    """Return the mark of the nearest secret that an earlier note leaves open, and the notes after that one."""
    earlier = campaign.entries.filter(Position.of(entry).earlier, note__heading="").select_related("note")
    between: list[Note] = []
    for each in earlier.reverse()[:_REACH]:
        if secrets.closer(mark := secret_html.left_open(each.note.html)):
            was_closed = bool(between) and between[-1].markdown.startswith(mark)
            return ("", []) if was_closed else (mark, between)
        between.append(each.note)
    return "", []


def _has_stray_closer(mark: str, markdown: str) -> bool:
    closer = secrets.closer(mark)
    if closer not in pairs.TWO_WAY:
        return closer in secrets.removed(markdown)
    unpaired = [each for each in secrets.find(markdown)[-1:] if each.left_open == closer]
    return any(_role(markdown, each.start) != "opens" for each in unpaired)


def reopened(mark: str, markdown: str, *, is_interrupted: bool) -> tuple[str, bool]:
    """Continue an open secret into the next text. Return that text, and whether all of it must be private."""
    if mark == CALLOUT:
        goes_on = is_interrupted and not (markdown.startswith("\n") or _begins_with_secret(markdown))
    elif pairs.REOPENED.match(mark) or (first := _first_mark(mark, markdown)) == "closes":
        goes_on = True
    elif not is_interrupted:
        return markdown, first == "either" and secrets.left_open(markdown) == mark
    elif first and not _nests(mark, markdown) and (first == "opens" or not secrets.left_open(markdown)):
        # Ambiguous: its first mark may close the secret, or the player may have forgotten that one was open.
        return markdown, True
    else:
        goes_on = True
    if goes_on and len(mark + markdown) > MAX_PROSE:
        return markdown, True
    return _with_mark(mark, markdown) if goes_on else markdown, False


def _with_mark(mark: str, markdown: str) -> str:
    # ">!" does not open a spoiler if a space follows it.
    return mark + (markdown.lstrip() if mark == ">!" else markdown)


def _nests(mark: str, markdown: str) -> bool:
    """Whether the secret that `mark` reopens would go on past the text's first closing mark."""
    text, closer = _with_mark(mark, markdown), secrets.closer(mark)
    return any(
        each.left_open or each.end > text.find(closer, len(mark)) + len(closer) for each in secrets.find(text)[:1]
    )


def _begins_with_secret(markdown: str) -> bool:
    return any(each.start == 0 for each in secrets.find(markdown)[:1])


def _first_mark(mark: str, markdown: str) -> str:
    """Whether the text's first mark of this kind "opens", "closes" or could do "either". Empty if it has none."""
    closer = secrets.closer(mark)
    if (at := markdown.find(closer)) < 0:
        return ""
    if closer not in pairs.TWO_WAY:
        return "opens" if any(each.start <= at < each.end for each in secrets.find(markdown)) else "closes"
    return _role(markdown, at)


def _role(markdown: str, at: int) -> str:
    """Whether the %% or || at this place "opens", "closes" or could do "either", by what stands around it."""
    follows_word = bool(re.search(r"(?:[^\s(“\"]|\S\")\Z", markdown[max(0, at - 2) : at]))
    after = markdown[at + 2 :][:1]
    if (after and after in ".,;:!?)") or (follows_word and not after.isalnum()):
        return "closes"
    return "opens" if after.strip() and not follows_word else "either"
