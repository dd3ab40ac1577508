"""Takes what a player did offline into the journal: each thing once, and as a note where it cannot be a step."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from typing import Any
from uuid import UUID, uuid5

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils import timezone

from campaigns.accounts.models import User
from campaigns.common.fields import MAX_PROSE, CountField, LineField
from campaigns.common.requests import MAX_NUMBER, read_key, read_number
from campaigns.games.anygame.game import ANY_GAME
from campaigns.games.anygame.rules.answers import Consulted
from campaigns.journal.markdown import prose, secrets
from campaigns.journal.models import MAX_TITLE, Campaign, Entry
from campaigns.journal.privacy import open_secrets
from campaigns.journal.timeline import entries
from campaigns.journal.writing import drafts, notes
from campaigns.journal.writing.editors import NoteEditor
from campaigns.play.desk import desk_for
from campaigns.play.engine import steps
from campaigns.play.engine.steps import LoadedGame
from campaigns.play.models import Receipt
from campaigns.play.rules.asking import Answered
from campaigns.play.rules.moves import IllegalMove, Kit, Move, Outcome
from campaigns.play.rules.tray import Rolled
from campaigns.play.submitting import Submission, must_be_private, submit
from campaigns.publishing.books.markdown import escaped
from oracle.dice import ScriptedDice, SystemDice
from oracle.rules.state import MAX_QUESTION
from oracle.storable import storable
from oracle.text import clipped

NOTE = "note"
# The player took back a note or a roll, whose own request may have arrived.
UNDO = "undo"
MOVES = ("ask", "choose", "dice")
# How much of the player's words a remark repeats.
REMARK = 80
# In milliseconds: ten years.
MAX_AGE = 10 * 365 * 24 * 60 * 60 * 1000

_line = LineField(MAX_QUESTION).to_python


class ItemForm(forms.Form):
    """Only what says which thing it is can be refused, since a device keeps a refused one and all behind it."""

    key = forms.UUIDField()
    campaign = forms.UUIDField()
    kind = forms.CharField(max_length=40)
    text = forms.Field()
    seen = CountField(0, MAX_NUMBER)
    since = forms.UUIDField(required=False)
    instead_of = forms.UUIDField(required=False)
    age = forms.Field(required=False)

    def clean_age(self) -> timedelta:
        return timedelta(milliseconds=min(read_number(self.cleaned_data["age"]) or 0, MAX_AGE))

    def clean_text(self) -> str:
        text = re.sub(r"\r\n?", "\n", storable(self.cleaned_data["text"]))
        if len(text) > MAX_PROSE:
            raise forms.ValidationError(f"Use at most {MAX_PROSE:,} characters; that is {len(text):,}.")
        return text


@dataclass(frozen=True)
class Item:
    key: UUID
    campaign: UUID
    # NOTE, UNDO, or the name of a move.
    kind: str
    # A note's Markdown, or a move in the words that the player read.
    text: str
    # The number of the newest entry that the device showed.
    seen: int
    # The key of the first thing that it has done offline since.
    since: UUID | None
    # The key of a request for the same move, whose answer never came.
    instead_of: UUID | None
    # How long ago it was done. The device says so, and not when, since its clock may be wrong.
    age: timedelta
    # With the fields of the note's or the move's own form.
    posted: QueryDict
    # Of a note: it falls inside a secret that cannot be marked in its text.
    is_secret: bool = False

    @property
    def code(self) -> UUID:
        """Of a note: the box's own, under which a save that was never answered may have arrived."""
        return read_key(self.posted.get("code")) or self.key

    @property
    def markdown(self) -> str:
        return self.text if self.kind == NOTE else f"*Offline:* {escaped(self.text)}"[:MAX_PROSE]


def take(owner: User, item: Item) -> str:
    """Returns what the player could not know of it while offline, if anything."""
    campaign = owner.campaigns.filter(code=item.campaign).first() or _stand_in(owner, item)
    if item.kind == NOTE:
        text, is_secret = open_secrets.continued(campaign, item.code, item.text, item.posted.get("secret", ""))
        item = replace(item, text=text, is_secret=is_secret)
    rendered = prose.render(item.markdown)
    with steps.lock_game(campaign) as loaded:
        if Receipt.number_of(campaign, item.key):
            return ""
        first = campaign.last_number + 1
        Receipt.give(campaign, item.key, first)
        remark = _do(loaded, item, rendered)
        for rows in (campaign.steps, campaign.entries):
            rows.filter(number__gte=first).update(made_at=timezone.now() - item.age)
    return remark


def _do(loaded: LoadedGame[Any], item: Item, rendered: prose.Rendered) -> str:
    if item.kind == NOTE:
        _write(loaded, item, rendered)
        return ""
    if item.kind == UNDO:
        _undo(loaded, item)
        return ""
    campaign, private = loaded.campaign, _was_private(loaded, item)
    if (added := _play(loaded, item, private)) is None:
        private = private or must_be_private(loaded, item.kind, entries.newest(campaign))
        # As escaped prose, its secrets and links would be only characters.
        private = private or bool(secrets.find(item.text)) or "[[" in item.text
        notes.write(campaign, item.key, item.markdown, private=private, rendered=rendered)
        return f"The game had moved on, so this is kept as a note: {clipped(item.text, REMARK)}"
    answers = (entry.fact for entry in added if isinstance(entry.fact, Answered))
    return " ".join(
        f"A {surprise.level} surprise came of {f'“{clipped(answer.text, REMARK)}”' if answer.text else 'an answer.'}"
        for answer in answers
        for surprise in answer.surprises
    )


@transaction.atomic
def _stand_in(owner: User, item: Item) -> Campaign:
    """For a campaign that was deleted for good meanwhile."""
    User.objects.select_for_update().get(pk=owner.pk)
    code = uuid5(item.campaign, owner.device_key)
    if campaign := owner.campaigns.filter(code=code).first():
        return campaign
    title = clipped(f"Written offline: {storable(_line(item.posted.get('title')))}", MAX_TITLE)
    campaign = steps.begin(owner, ANY_GAME, title, lambda numbers: ANY_GAME.state_type())
    campaign.code = code
    campaign.save(update_fields=["code"])
    return campaign


def _write(loaded: LoadedGame[Any], item: Item, rendered: prose.Rendered) -> None:
    """It tells and continues what it would have online, unless that came from another device."""
    campaign = loaded.campaign
    now = steps.writer_at_end(campaign)
    then = NoteEditor.posted(item.posted, item.key)
    if campaign.code != item.campaign:
        then, item = replace(then, tells=0), replace(item, seen=0)
    first = Receipt.number_of(campaign, item.since)

    def was_shown(number: int) -> bool:
        return 0 < number <= item.seen or 0 < first <= number

    continues = now.continues if was_shown(now.continues) else 0
    note = notes.write(
        campaign,
        item.code,
        item.text,
        tells=now.tells if was_shown(now.tells) else then.tells,
        caption=then.caption,
        continues=continues,
        private=then.private or item.is_secret,
        at_end=True,
        rendered=rendered,
    )
    drafts.end_saved(campaign, note)


def _undo(loaded: LoadedGame[Any], item: Item) -> None:
    code = read_key(item.posted.get("code"))
    if code is None:
        with suppress(IllegalMove):
            _take_back_unseen(loaded, item)
    elif note := loaded.campaign.notes.filter(code=code, markdown__endswith=item.text).first():
        notes.delete(note)


def _was_private(loaded: LoadedGame[Any], item: Item) -> bool:
    if "privately" in item.posted:
        return item.posted["privately"] == "on"
    # An item of release 1.1 does not say. Its box was private if the text before it is.
    last = loaded.campaign.entries.last()
    return bool(last and (last.note.private if last.is_note else last.hidden))


def _play(loaded: LoadedGame[Any], item: Item, private: bool) -> list[Entry] | None:
    """The step's entries, or None if it cannot be made as the player saw it."""
    with suppress(IllegalMove):
        if item.kind not in MOVES or not _take_back_unseen(loaded, item):
            return None
        waiting = loaded.state.oracle.waiting
        if item.kind == "choose" and not (waiting and waiting.text == _line(item.posted.get("question"))):
            return None
        desk = desk_for(loaded, item.kind, loaded.form(item.kind, item.posted, bound=True))
        if desk.form.is_valid():
            return submit(loaded, desk, Submission(SystemDice(), private, wrap=partial(_as_thrown, item=item))).added
    return None


def _take_back_unseen(loaded: LoadedGame[Any], item: Item) -> bool:
    """The server may have rolled too, for an answer that was lost. Returns False if that roll has been built on."""
    campaign = loaded.campaign
    unseen = campaign.steps.filter(number=Receipt.number_of(campaign, item.instead_of)).first()
    if unseen is None:
        return True
    later = {"number__gt": unseen.number}
    if campaign.steps.filter(**later).exists() or campaign.entries.filter(step=None, **later).exists():
        return False
    steps.undo(loaded, campaign.revision)
    return True


def _as_thrown(move: Move[Any], item: Item) -> Move[Any]:
    """With the device's faces. The server's own dice then make the surprise rolls, and those that a row names."""

    def thrown(state: Any, kit: Kit) -> Outcome[Any]:
        try:
            faces = [int(face) for face in item.posted.get("faces", "").split(",") if face]
            dice = ScriptedDice(*faces, then=None if item.kind == "dice" else kit.dice)
            outcome = move(state, replace(kit, dice=dice))
        except ValueError as error:
            raise IllegalMove("These are not the faces of its dice.") from error
        totals = [str(each.total) for fact in outcome.facts if isinstance(fact, Rolled) for each in fact.results]
        if dice.left or (item.kind == "ask" and not faces) or totals != item.posted.getlist("total"):
            raise IllegalMove("The server reads these dice in another way.")
        # The oracle may have been changed meanwhile, or its counter moved. Only a chosen oracle's item has a row.
        rows = [(_line(fact.row), bool(fact.doubles)) for fact in outcome.facts if isinstance(fact, Consulted)]
        if rows != [(_line(row), "doubles" in item.posted) for row in item.posted.getlist("row")]:
            raise IllegalMove("The oracle now gives another answer to these dice.")
        return outcome

    return thrown
