"""The Previously recap: where things stand, for a player who comes back."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from django.db import transaction

from campaigns.journal import facts, quota
from campaigns.journal.access import lock
from campaigns.journal.cast import subjects
from campaigns.journal.cast.roster import Member, Roster
from campaigns.journal.markdown import parsing, prose
from campaigns.journal.models import Campaign, Entry, Subject
from campaigns.journal.timeline import entries, story
from campaigns.journal.writing import notes
from campaigns.play.engine.steps import LoadedGame

# How many characters to show of the chapter's or scene's opening, and of the story's end.
PURPOSE, ENDING = 400, 650
RECENT_NOTES = 4
MAX_PRESENT = 18
# How many of the latest dead or beaten characters are checked for a part in this scene.
MAX_GONE = 4


@dataclass(frozen=True)
class Previously:
    chapter: Entry | None
    scene: Entry | None
    # Paragraphs of HTML.
    purpose: list[str]
    ending: list[str]
    answer: Entry | None
    threads: list[Subject]
    more_threads: int
    # The game's own people in this scene or expedition, and the other names that its notes link.
    present: list[Member]
    named: list[Member]
    unwritten: str


def gather(loaded: LoadedGame[Any]) -> Previously:
    campaign = loaded.campaign
    chapter = entries.chapters(campaign).last()
    scene = campaign.entries.filter(scene__gt="", place__gte=chapter.place if chapter else 0).defer("data").last()
    heading = scene or chapter
    written = campaign.entries.filter(note__undone=False, note__heading="").values_list("note__html", flat=True)
    opening = prose.paragraphs(told) if heading and (told := written.filter(note__tells=heading).first()) else []
    purpose = _fitting(opening, PURPOSE)
    latest = (each for html in _last_notes(campaign) for each in reversed(prose.paragraphs(html)))
    # Do not repeat the opening as the ending. A long paragraph can still supply both, from its start and its end.
    ending = _fitting(takewhile(lambda each: each not in purpose, latest), ENDING, from_end=True)[::-1]
    in_play, roster = subjects.in_play(campaign), Roster(campaign, loaded.game.casting, loaded.state)
    since = heading.place if heading else 0
    present = [each for each in roster.members if each.role and each.kind == "character" and not each.is_gone]
    gone = [each for each in roster.members if each.role and each.kind == "character" and each.is_gone]
    gone.sort(key=lambda each: each.role.number if each.role else 0)
    present += [each for each in gone[-MAX_GONE:] if any(entry.place > since for entry, _ in roster.befell(each)[0])]
    linked = campaign.mentions.filter(entry__place__gte=since).exclude(entry__note__undone=True).order_by("-pk")
    named: list[Member] = []
    for member in filter(None, map(roster.named, linked.values_list("name", flat=True)[: 4 * MAX_PRESENT])):
        if member.kind != "thread" and not any(member is each for each in (*present, *named)):
            named.append(member)
    questions = [kind for kind, fact in facts.kinds("oracle", campaign.game).items() if fact.max_question]
    return Previously(
        chapter,
        scene,
        purpose,
        ending,
        campaign.entries.filter(kind__in=questions).order_by("number").last(),
        in_play.threads,
        len(subjects.open_names(campaign, Subject.Kind.THREAD)) - len(in_play.threads),
        sorted(present, key=lambda each: not each.is_protagonist)[:MAX_PRESENT],
        named[: subjects.MAX_BESIDE_PLAY],
        entries.count_to_most(campaign.entries.filter(unwritten=True)),
    )


def _last_notes(campaign: Campaign) -> list[str]:
    """Return the last notes' HTML, newest first, joining any sentence that a roll interrupted."""
    written = entries.to_read(campaign.entries.filter(note__undone=False, note__heading=""))
    whole = story.with_sentences_whole(list(written.reverse()[: 2 * RECENT_NOTES])[::-1])
    return [entry.note.html for entry in reversed(whole)][:RECENT_NOTES]


def _fitting(paragraphs: Iterable[str], room: int, *, from_end: bool = False) -> list[str]:
    """Return as many paragraphs as fit in `room` characters, or part of the first if none does."""
    fit: list[str] = []
    for paragraph in paragraphs:
        text = prose.plain_text(paragraph)
        if len(text) > room:
            part = f"…{text[-room:].split(' ', 1)[-1]}" if from_end else f"{text[:room].rsplit(' ', 1)[0]}…"
            return fit or [parsing.as_typed(part)]
        fit.append(paragraph)
        room -= len(text)
    return fit


@transaction.atomic
def leave_reminder(campaign: Campaign, line: str) -> None:
    """Set the campaign's reminder, and keep the old one as a deleted note."""
    lock(campaign)
    if campaign.reminder not in line:
        kept = notes.set_aside(campaign, campaign.reminder, "A line for next time", private=True)
        quota.charge(campaign.owner_id, kept, prose=True)
    campaign.reminder = line
    campaign.save(update_fields=["reminder"])
