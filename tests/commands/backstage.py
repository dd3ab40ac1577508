"""Runs inside an installation, as `python -m tests.commands.backstage seat COUNT` or `… audit`, and prints JSON."""

import json
import os
import sys
from uuid import uuid4

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()

from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402

from campaigns.accounts.models import User  # noqa: E402
from campaigns.journal.models import Campaign  # noqa: E402
from campaigns.play.engine import games, steps  # noqa: E402
from oracle.dice import ScriptedDice  # noqa: E402
from tests.helpers.archiving import check, export  # noqa: E402

OPENING_BEATS = 8


@transaction.atomic
def seat(count):
    """Accounts that are signed in already, since the limits would not let so many in from one address."""
    seats = []
    for number in range(int(count)):
        game = games.every()[number % len(games.every())]
        owner, client = User.objects.create_user(f"crowd-{uuid4().hex[:12]}"), Client()
        campaign = steps.begin(owner, game, game.demo.title, game.demo.first_state)
        with steps.lock_game(campaign) as locked:
            for beat in game.demo.beats[:OPENING_BEATS]:
                steps.play(locked, campaign.revision, beat.move, ScriptedDice(*beat.faces))
        client.force_login(owner)
        seat = {"address": campaign.get_absolute_url(), "session": client.session.session_key, "game": game.key}
        seats.append(seat | held(campaign))
    return seats


def held(campaign):
    return {
        "revision": campaign.revision,
        "moves": list(campaign.steps.order_by("number").values_list("move", flat=True)),
        "notes": {str(code): text for code, text in campaign.notes.values_list("code", "markdown")},
    }


def audit():
    """What each campaign holds, by its address. It fails on one that contradicts itself."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            assert cursor.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    connection.check_constraints()
    found = {}
    for campaign in Campaign.objects.filter(owner__username__startswith="crowd-"):
        # The importer checks every snapshot, fact and note, and the numbers by which they name each other.
        check(export(campaign))
        with steps.lock_game(campaign) as locked:
            assert campaign.waiting == steps.waiting(locked.game, locked.state)
        found[campaign.get_absolute_url()] = held(campaign)
    return found


if __name__ == "__main__":
    print(json.dumps({"seat": seat, "audit": audit}[sys.argv[1]](*sys.argv[2:])))
