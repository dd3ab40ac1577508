"""What readers of a link that waits get of a text that was edited since: nothing new, and nothing taken back."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches
from functools import cached_property
from typing import TypeVar, cast

from django.db.models import Q

from campaigns.common.folding import fold
from campaigns.journal.markdown import prose, secret_html
from campaigns.journal.models import Campaign, Note, Subject
from campaigns.journal.privacy.covering import Text
from campaigns.journal.privacy.names import BREAK, WORD
from campaigns.journal.privacy.private_names import Held
from campaigns.journal.privacy.veil import Veil
from campaigns.publishing.stops import Stop

T = TypeVar("T")

_TOKEN = re.compile(rf"{WORD.pattern}|[^\s{BREAK}]")
_ADDRESSED = re.compile(r"<(a|img) [^>]*>")
# Up to so many words in a row can be a correction of their spelling.
_MAX_CORRECTED = 6


class WaitingVeil(Veil):
    """It also covers what was private when the link was moved, and gives texts as they were then."""

    def __init__(self, campaign: Campaign, stop: Stop) -> None:
        super().__init__(campaign)
        self._stop = stop

    @property
    def private_steps(self) -> Q:
        return super().private_steps | self._stop.held

    @property
    def hidden_entries(self) -> Q:
        return super().hidden_entries | self._stop.held

    @property
    def _held_names(self) -> Held:
        return Held(self._stop.moved, self._stop.holds.exclude(names=[]).values_list("names", flat=True))

    def over(self, thing: T) -> T:
        covered = super().over(thing)
        if isinstance(thing, Note) and self._stop.moved_at and thing.edited_at > self._stop.moved_at:
            self._as_written(cast(Note, covered), thing)
        elif isinstance(thing, Subject) and thing.number in self._changed_cast:
            self._as_described(cast(Subject, covered), thing.html)
        return covered

    @cached_property
    def _changed_cast(self) -> set[int]:
        return set(self._campaign.former_subjects.filter(until__gte=self._stop.moved).values_list("number", flat=True))

    def _as_written(self, note: Note, stored: Note) -> None:
        versions = note.versions.order_by("version").values_list("markdown", flat=True)
        # An imported note can have any date.
        markdown = versions.filter(saved_at__lte=self._stop.moved_at).last() or versions.first()
        if markdown and not note.heading:
            note.html = self._remaining(prose.to_html(markdown), stored.html, stored.lead, stored.rest)

    def _as_described(self, subject: Subject, stored: str) -> None:
        formers = self._campaign.former_subjects.filter(number=subject.number, until__gte=self._stop.moved)
        then = formers.earliest("until")
        name = self.over(then.name)
        subject.name = subject.name if subject.name in name else name
        subject.kind, subject.closed = then.kind, then.closed
        subject.picture = subject.picture if subject.picture == then.picture else ""
        subject.html = self._remaining(prose.to_html(then.markdown), stored)

    def _remaining(self, old: str, new: str, lead: str = "", rest: str = "") -> str:
        # A word that has gone into a secret could be taken for a misspelling of its neighbour.
        may_be_misspelt = secret_html.SECRET.findall(old) == secret_html.SECRET.findall(new)
        return _remaining(self._html(old, lead, rest), self._html(new, lead, rest), may_be_misspelt)


def _remaining(old: str, new: str, may_be_misspelt: bool) -> str:
    """Returns the old HTML, less the words, pictures and addresses that the new one lacks."""
    addressed = {tag[0] for tag in _ADDRESSED.finditer(new)}
    gone = {"a": "<a>", "img": secret_html.as_mark("")}
    text = Text.of(old)
    cuts = list(_cuts(text.plain, Text.of(new).plain, may_be_misspelt))
    unsaid = {at: "[…]" for at, (*_, is_replaced) in enumerate(cuts) if is_replaced}
    old = text.rewritten([cut[:2] for cut in cuts], lambda at, *_: unsaid.pop(at, secret_html.as_mark("")))
    return secret_html.removed(_ADDRESSED.sub(lambda tag: tag[0] if tag[0] in addressed else gone[tag[1]], old))


def _cuts(old: str, new: str, may_be_misspelt: bool) -> Iterator[tuple[int, int, bool]]:
    """Where each run of words that has gone begins and ends in the old text, and whether others took its place."""
    tokens = list(_TOKEN.finditer(old))
    had, has = [fold(each[0]) for each in tokens], [fold(each) for each in _TOKEN.findall(new)]
    for change, start, end, *span in SequenceMatcher(None, had, has).get_opcodes():
        lost, gained = ([each for each in part if WORD.match(each)] for part in (had[start:end], has[slice(*span)]))
        may_be_corrected = may_be_misspelt and max(len(lost), len(gained)) <= _MAX_CORRECTED
        is_corrected = may_be_corrected and all(get_close_matches(each, gained) for each in lost)
        if change != "equal" and lost and not is_corrected:
            yield tokens[start].start(), tokens[end - 1].end(), bool(gained)
