"""The part of a journal that leaves its owner's screen. Every reader's page and every book starts from one.

It chooses the rows, and all that it gives has passed the veil, which covers the words within them.
"""

from copy import copy
from functools import cached_property
from typing import Any

from django.db.models import Case, Q, QuerySet, TextField, Value, When

from campaigns.common.folding import fold
from campaigns.journal.cast import roster
from campaigns.journal.cast.portraits import Figure, Portrait
from campaigns.journal.markdown import prose
from campaigns.journal.models import Campaign, Entry, Picture, Subject
from campaigns.journal.privacy.veil import OpenVeil, Veil
from campaigns.journal.timeline.entries import HEADING, START, Position, to_read
from campaigns.play.engine import games, past_states
from campaigns.play.rules.asking import Answered
from campaigns.publishing.stops import Stop
from campaigns.publishing.waiting import WaitingVeil


class Extent:
    def __init__(self, campaign: Campaign, *, with_private: bool = False, stop: Stop | None = None) -> None:
        self._source, self.with_private, self.stop = campaign, with_private, stop
        veil = OpenVeil if with_private else Veil
        self._veil = WaitingVeil(campaign, stop) if stop and stop.moved else veil(campaign)
        self.campaign = self._veil.over(campaign)
        self.game: games.Game[Any] = games.named(campaign.game)
        # From `start`, and up to but not including `end`.
        self.start, self.end = START, stop.end(campaign) if stop else None

    @property
    def is_whole(self) -> bool:
        return self.start == START and self.end is None

    @property
    def entries(self) -> QuerySet[Entry]:
        shown = self._within if self.with_private else self._within.filter(private=False, hidden=False)
        return self._veil.rows(shown.exclude(note__undone=True).select_related("note"))

    @property
    def notes(self) -> QuerySet[Entry]:
        """By number, so that a story which is told late still comes as news."""
        return self.entries.filter(kind=Entry.NOTE).order_by("number")

    @property
    def chapters(self) -> QuerySet[Entry]:
        return self.entries.filter(chapter__gt="")

    @property
    def headings(self) -> QuerySet[Entry]:
        return self.entries.filter(HEADING)

    @property
    def cast(self) -> QuerySet[Subject]:
        """A part of the story has none: what is known of them may tell of the rest."""
        subjects = self._veil.rows(self._source.subjects.order_by(*self._cast_order))
        if not self.is_whole:
            return subjects.none()
        if self.with_private:
            return subjects
        listed = subjects.filter(private=False, unlisted=False).exclude(key__in=self._concealed.cast)
        return listed.filter(~self.stop.held, number__lte=self.stop.number) if self.stop else listed

    @cached_property
    def _cast_order(self) -> list[Case]:
        """By kind and name as readers have them, or the order would tell of a change that still waits."""
        formers = self._source.former_subjects.order_by("-until").values_list("number", "kind", "name")
        changed = formers.filter(until__gte=self.stop.moved) if self.stop and self.stop.moved else ()
        then = {number: {"kind": kind, "key": fold(name)} for number, kind, name in changed}
        return [
            Case(
                *(When(number=number, then=Value(had[column])) for number, had in then.items()),
                default=column,
                output_field=TextField(),
            )
            for column in ("kind", "key")
        ]

    @property
    def _within(self) -> QuerySet[Entry]:
        # A needless bound on the place would keep the database from reading the newest notes by their number.
        within = self._source.entries.filter(*([self.start.onward] if self.start != START else []))
        within = within.filter(self.end.earlier) if self.end else within
        return within.filter(self.stop.had) if self.stop else within

    @cached_property
    def _concealed(self) -> games.Concealment:
        return self.game.secrecy.read(self._source)

    def between(self, start: Position, end: Position | None) -> "Extent":
        part = copy(self)
        part.start, part.end = max(self.start, start), min(filter(None, (self.end, end)), default=None)
        vars(part).pop("_people", None)
        return part

    def chapter(self, first: Entry, *, strictly: bool = False) -> "Extent":
        """It reads on past a chapter's heading that is hidden, but `strictly` ends there too."""
        chapters = self._source.entries.filter(chapter__gt="") if strictly else self.chapters
        later = chapters.filter(Position.of(first).onward).exclude(pk=first.pk)
        following = later.values_list("place", "rank").first()
        return self.between(Position.of(first), following and Position(*following))

    def state(self) -> Any:
        """The game as it stood at the end."""
        return self._veil.over(self._state())

    def _state(self) -> Any:
        ends = [self.stop.last_step + 1] if self.stop else []
        if self.end is not None:
            beyond = self._source.entries.filter(self.end.onward, step__isnull=False)
            ends += beyond.values_list("step__number", flat=True)[:1]
        end = min(ends, default=None)
        if self.with_private:
            return self._concealed.for_readers(past_states.before(self._source, end))
        return self._concealed.for_readers(past_states.for_readers(self._source, end, self._veil.private_steps))

    @cached_property
    def _people(self) -> tuple[Portrait, list[Picture | None]]:
        state = self._state()
        faces = roster.portraits(self.campaign, with_private=self.with_private)
        pictures = [faces.get(fold(figure.name)) for figure in self.game.portrait(state).figures] if faces else []
        return self.game.portrait(self._veil.over(state)), pictures

    @property
    def portrait(self) -> Portrait:
        return self._people[0]

    @property
    def figures(self) -> list[tuple[Figure, Picture | None]]:
        """The party or the hero, each with their picture."""
        portrait, faces = self._people
        # One whose very name is a secret may have left the list, and then no face is sure to fit.
        is_sure = len(faces) == len(portrait.figures)
        return [(figure, faces[at] if is_sure else None) for at, figure in enumerate(portrait.figures)]

    def has_picture(self, key: str) -> bool:
        notes = to_read(self.entries.filter(pictures__gt="", pictures__contains=key))
        cast = self.cast.filter(Q(picture=key) | Q(html__contains=f'<img data-picture="{key}"'))
        return (
            key == self.campaign.cover
            or any(key in prose.pictures(each.note.html) for each in notes.iterator(1))
            or any(key in (each.picture, *prose.pictures(each.html)) for each in cast.iterator(1))
            or any(face and face.key == key for _, face in self.figures)
        )

    def has_question(self, number: int) -> bool:
        """Whether one that follows it up may quote it."""
        return number > self.start.place and number not in self._hidden_questions

    @cached_property
    def _hidden_questions(self) -> set[int]:
        hidden = self._source.entries.filter(self._veil.hidden_entries, kind=Answered.kind)
        return set(hidden.values_list("data__question", flat=True))
