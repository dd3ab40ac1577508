"""The journal as it reads: with its dice, with their outcomes in words, or only the player's prose and headings."""

from collections.abc import Sequence
from copy import copy

from campaigns.journal.facts import Gist
from campaigns.journal.markdown import prose
from campaigns.journal.models import Entry
from campaigns.journal.timeline.detail import Detail

_MARKS = tuple("?!.:…？؟")


def in_detail(entries: Sequence[Entry], detail: Detail, *, sums_up: bool) -> list[Entry]:
    """Return what a page or a book shows of the entries. `sums_up` bears only on the story alone."""
    match detail:
        case Detail.STORY:
            return without_dice(entries, sums_up=sums_up)
        case Detail.OUTCOMES:
            return with_outcomes(entries)
        case Detail.DICE:
            return with_dice(entries)


def with_dice(entries: Sequence[Entry]) -> list[Entry]:
    """Return the entries, merging adjacent facts that read as one into a copy of the last of them."""
    story: list[Entry] = []
    for entry in entries:
        last = story[-1] if story and not (entry.is_note or story[-1].is_note) else None
        are_alike = last and (last.hidden, last.private) == (entry.hidden, entry.private)
        if last and are_alike and (fact := last.fact.joined(entry.fact)):
            story[-1] = whole = copy(entry)
            # A long run reuses one list, which never belongs to an entry that was passed in.
            absorbed = last.absorbed or []
            absorbed.append(last.number)
            whole.fact, whole.caption, whole.absorbed = fact, fact.caption, absorbed
        else:
            story.append(entry)
    return story


def without_dice(entries: Sequence[Entry], *, sums_up: bool = False) -> list[Entry]:
    """Return only the notes and headings. With `sums_up`, also keep each event that no note tells, as a summary line.

    A sentence that a roll interrupted is joined up again in the note that began it.
    """
    told = {entry.note.tells_id for entry in entries if entry.is_note}
    story: list[Entry] = []
    left_out: list[int] = []
    for entry in with_sentences_whole(entries):
        is_told = entry.is_note or entry.pk in told
        if entry.is_note or entry.chapter or entry.scene or entry.title or (is_told and entry.level):
            story.append(entry)
        elif sums_up and not is_told:
            entry.is_summed_up = True
            story.append(entry)
        else:
            left_out.append(entry.number)
            continue
        entry.absorbed[:0], left_out = left_out, []
    return story


def with_outcomes(entries: Sequence[Entry]) -> list[Entry]:
    """Return the notes, the headings, and each event that has a gist.

    A sentence that a roll interrupted is joined up again, and the roll follows its paragraph.
    """
    story: list[Entry] = []
    left_out: list[int] = []
    credited: set[str] = set()
    for entry in with_sentences_whole(with_dice(entries), keeps_gists=True):
        if not (entry.is_note or entry.chapter or entry.scene):
            entry.gist = _gist(entry, story[-1] if story else None, credited)
            credited.add(entry.gist.credit if entry.gist else "")
        if entry.is_note or entry.level or entry.gist:
            story.append(entry)
            entry.absorbed[:0], left_out = left_out, []
        else:
            left_out.append(entry.number)
    return story


def _gist(entry: Entry, before: Entry | None, credited: set[str]) -> Gist | None:
    """Return the fact's gist as one line, less what its heading, the prose or an earlier credit has said."""
    if not (gist := entry.fact.gist):
        return None
    question, outcome = gist.question, gist.outcome
    for title in (entry.fact.section, entry.title) if entry.level else ():
        question, outcome = (_without_title(each, title) for each in (question, outcome))
    if question.endswith("?") and before and before.is_note and _ends_with(before.note.html, question):
        question = ""
    if not outcome:
        return None
    # A question that was taken from the text has its own mark, and a label has none.
    if question and not question.endswith(_MARKS):
        question += ":"
    return Gist(
        question, f"{outcome}." if outcome[-1].isalnum() else outcome, "" if gist.credit in credited else gist.credit
    )


def _without_title(text: str, title: str) -> str:
    return "" if text.removesuffix(".") == title else text.removeprefix(f"{title}: ")


def _ends_with(html: str, words: str) -> bool:
    # By letters alone, since prose has its quotation marks curled.
    return _letters(prose.plain_text(html[-prose.ENDING :])).endswith(_letters(words) or "?")


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def with_sentences_whole(entries: Sequence[Entry], *, keeps_gists: bool = False) -> list[Entry]:
    """Join the notes whose sentence a roll interrupted, and leave out those rolls and the bookkeeping.

    With `keeps_gists`, whatever has a gist stays, and the rolls come after the paragraph that they interrupted.
    """
    story: list[Entry] = []
    # The index of the newest note in `story`, and the number of the last note merged into it.
    at, last = 0, None
    for entry in entries:
        if not entry.is_note:
            if not entry.fact.bookkeeping or (keeps_gists and entry.fact.gist):
                story.append(entry)
            continue
        begun = story[at] if entry.note.continues == last and entry.private == story[at].private else None
        only_rolls = begun and all(_gives_way(each) for each in story[at + 1 :])
        ending, rest = prose.first_paragraph(entry.note.html) if keeps_gists else (entry.note.html, "")
        last = entry.number
        if begun and only_rolls and (whole := prose.joined(begun.note.html, ending)):
            begun.note.html, begun.note.edited_at = whole, max(begun.note.edited_at, entry.note.edited_at)
            if not keeps_gists:
                begun.absorbed += [each.number for each in story[at + 1 :]]
                del story[at + 1 :]
            if not rest:
                begun.absorbed.append(entry.number)
                continue
            entry.note.html = rest
        at = len(story)
        story.append(entry)
    return story


def _gives_way(entry: Entry) -> bool:
    """Return whether a sentence is joined up across this entry."""
    return not entry.is_note and (entry.fact.is_roll or entry.fact.bookkeeping)
