"""Plays a game's demonstration into a real campaign."""

import random
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any
from uuid import uuid4

from campaigns.accounts.models import User
from campaigns.common.folding import fold
from campaigns.journal.cast import subjects
from campaigns.journal.models import Campaign, Entry, Subject
from campaigns.journal.pictures import gallery
from campaigns.journal.timeline import entries
from campaigns.journal.writing import notes
from campaigns.play import previously
from campaigns.play.engine import games, steps
from campaigns.play.engine.games import Game
from campaigns.play.rules.demo import Demo
from oracle.dice import ScriptedDice, SystemDice

STEPS_PER_TRANSACTION = 200

_OPENINGS = (
    "It began before anyone was ready.",
    "They had talked about this, and the talk was no help.",
    "Afterwards, no two accounts of it agreed.",
    "The day had been going well.",
    "There was a warning, for anyone who had cared to look.",
)
_ENDINGS = (
    "Then there was nothing to do but go on.",
    "Somebody laughed, much later, and that helped.",
    "It is not a thing that gets told at home.",
    "They counted what was left, twice.",
    "The quiet that followed was almost worse.",
)


def _demo(game: Game[Any]) -> Demo[Any]:
    if game.demo is None:
        raise LookupError(f"{game.title} has no demonstration.")
    return game.demo


def perform(owner: User, game: Game[Any]) -> Campaign:
    demo = _demo(game)
    campaign = steps.begin(owner, game, demo.title, demo.first_state)
    waiting = list(demo.cast)
    with steps.lock_game(campaign) as loaded:
        for beat in demo.beats:
            added = steps.play(loaded, campaign.revision, beat.move, ScriptedDice(*beat.faces))
            for entry, markdown in zip(_tellable(added), beat.told, strict=False):
                notes.write(campaign, uuid4(), markdown, tells=entry.number)
            if beat.title:
                entries.retitle(added[0], beat.title)
            if beat.note:
                notes.write(campaign, uuid4(), beat.note)
            # Add each subject when the story first names it, so that a branch has only those met by then.
            prose = fold(" ".join((*beat.told, beat.note)))
            for known in [each for each in waiting if fold(each.name) in prose or beat is demo.beats[-1]]:
                subjects.save(campaign, Subject(**asdict(known)))
                waiting.remove(known)
    previously.leave_reminder(campaign, demo.reminder)
    return campaign


def illustrate(campaign: Campaign) -> None:
    for drawing in _demo(games.named(campaign.game)).pictures:
        picture = gallery.add(
            campaign, drawing.draw(), drawing.of or "The cover", alt=drawing.alt, caption=drawing.caption
        )
        if subject := drawing.of and subjects.named(campaign, drawing.of):
            subjects.illustrate(campaign, subject, picture=picture.key)
        else:
            campaign.cover = picture.key
            campaign.save(update_fields=["cover"])


def lengthen(campaign: Campaign, wanted: int) -> Iterator[int]:
    """Plays on until the journal has that many entries, and yields its length after each transaction."""
    # Seeded, so that a benchmark compares journals with the same story.
    chance = random.Random(wanted)
    length = campaign.entries.count()
    while length < wanted:
        with steps.lock_game(campaign) as loaded:
            for _ in range(STEPS_PER_TRANSACTION):
                move = _demo(loaded.game).improvise(loaded.state, chance)
                added = steps.play(loaded, campaign.revision, move, SystemDice(chance))
                told = _tellable(added)
                for entry in told:
                    markdown = f"{chance.choice(_OPENINGS)} *{entry.caption}.* {chance.choice(_ENDINGS)}"
                    notes.write(campaign, uuid4(), markdown, tells=entry.number)
                length += len(added) + len(told)
                if length >= wanted:
                    break
        yield length


def _tellable(added: list[Entry]) -> list[Entry]:
    return [entry for entry in added if entry.unwritten]
