"""A game step beside the least that a Django view could do. On PostgreSQL if DATABASE_URL is set."""

import os
import random
import sys
import time
from collections import defaultdict
from statistics import median
from urllib.parse import urlencode
from uuid import uuid4

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.db import connection, transaction  # noqa: E402
from django.http import HttpResponse  # noqa: E402
from django.template import engines  # noqa: E402
from django.test import Client  # noqa: E402
from django.urls import path, reverse  # noqa: E402

from campaigns.journal.models import Campaign, Entry, Step  # noqa: E402
from campaigns.play.demo import performing  # noqa: E402
from campaigns.play.engine import games, redo_stack, steps  # noqa: E402
from campaigns.play.rules.moves import is_open  # noqa: E402
from config import urls  # noqa: E402
from oracle.dice import SystemDice  # noqa: E402
from tests.helpers.factories import UserFactory  # noqa: E402

MOST = 2.5
REPEATS = 200
STEPS_FOR_SIZE, MAX_BYTES = 1000, 2000


def _from_text(dock, **fields):
    """A question, or with fields a roll, from under the dock that shows this move."""
    return {"resting": dock, "command": "new"} | (fields or {"odds": "great", "question": "Is it so?"})


# The card on which the game is left, and the moves that are timed on it.
TIMED = {
    "postfactum": ("face", {"face": {}, "ask": _from_text("face"), "dice": _from_text("face", notation="d20")}),
    "fate": (
        "ask",
        {"ask": _from_text("ask"), "dice": _from_text("ask", notation="d20"), "declare": {"text": "A rope"}},
    ),
    "anygame": (
        "ask",
        {"ask": _from_text("ask"), "dice": _from_text("ask", notation="d20"), "scene": {"title": "The ford"}},
    ),
}
LINES = engines["django"].from_string(
    '{% for line in lines %}<p class="line"><b>{{ line.name }}</b> rolled <i>{{ line.total }}</i> on the road.</p>\n'
    "{% endfor %}"
)


def least(request, code):
    """Checks the login, locks a row, writes three and renders 3 kB, behind the same middleware."""
    with transaction.atomic():
        campaign = Campaign.objects.select_for_update().get(owner=request.user, code=code)
        number = campaign.take_number()
        step = Step.objects.create(campaign=campaign, number=number, label="a step")
        Entry.objects.create(campaign=campaign, number=number, place=number, step=step, kind="least")
        campaign.save(update_fields=["last_number"])
    lines = [{"name": f"Adventurer {at}", "total": at} for at in range(42)]
    return HttpResponse(LINES.render({"lines": lines}, request))


urls.urlpatterns.append(path("least/<uuid:code>/", least, name="least"))


def play_on(campaign, until):
    chance = random.Random(1)
    with steps.lock_game(campaign) as locked:
        while not until(locked):
            steps.play(locked, campaign.revision, locked.game.demo.improvise(locked.state, chance), SystemDice(chance))


def can_make(locked, moves):
    return not locked.state.oracle.waiting and all(is_open(locked.form, move) for move in moves)


def post(client, campaign, name, *args, **data):
    campaign.refresh_from_db()
    headers = {"HX-Request": "true", "Revision": str(campaign.revision)}
    address = reverse(name, args=[campaign.code, *args])
    key = {"key": uuid4()} if "command" in data else {}
    body = urlencode({"revision": campaign.revision, **data, **key})
    start = time.perf_counter()
    response = client.post(address, body, "application/x-www-form-urlencoded", headers=headers)
    seconds = time.perf_counter() - start
    assert response.status_code == 200, (name, response.status_code)
    # A card that is only drawn again is a 200 too, and costs less than a step.
    assert name == "least" or Campaign.objects.get(pk=campaign.pk).revision > campaign.revision, (name, *args)
    return seconds


def stored_bytes():
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            return cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[
                0
            ]
        cursor.execute("VACUUM FULL")
        cursor.execute("SELECT pg_database_size(current_database())")
        return cursor.fetchone()[0]


def measure(client, owner, game):
    card, moves = TIMED[game.key]
    campaign, blank = (
        performing.perform(owner, game),
        Campaign.objects.create(owner=owner, game=game.key, title="Least"),
    )
    before, first = stored_bytes(), campaign.revision
    play_on(campaign, lambda locked: campaign.revision >= first + STEPS_FOR_SIZE)
    size = (stored_bytes() - before) / STEPS_FOR_SIZE
    print(f"  {game.title}: {size / 1000:.2f} kB stored for a step")
    play_on(campaign, lambda locked: game.next_move(locked.state) == card and can_make(locked, moves))
    times = defaultdict(list)
    for _ in range(REPEATS):
        for move, choices in moves.items():
            times["least"].append(post(client, blank, "least"))
            times[move].append(post(client, campaign, "move", move, **choices))
            post(client, campaign, "undo")
            # Few moves follow an undo, and only those have undone steps to delete.
            with steps.lock_game(campaign):
                redo_stack.end(campaign)
                campaign.save(update_fields=["redoable"])
    base = median(times.pop("least"))
    for move, seconds in times.items():
        print(f"    {move}: {1000 * median(seconds):.1f} ms, {median(seconds) / base:.2f} times {1000 * base:.1f} ms")
    return size > MAX_BYTES or max(map(median, times.values())) / base > MOST


def main():
    original = connection.settings_dict["NAME"]
    connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
    try:
        print(f"{connection.vendor}: a step beside the least view")
        client, owner = Client(SERVER_NAME="localhost"), UserFactory()
        client.force_login(owner)
        missed = [measure(client, owner, game) for game in games.every()]
    finally:
        connection.creation.destroy_test_db(original, verbosity=0)
    return "A target was missed." if any(missed) else 0


if __name__ == "__main__":
    sys.exit(main())
