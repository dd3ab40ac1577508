"""A reader's pages: in a journal of 10,000 entries, and with 1,000 private names, beside one of 1,000 with none."""

import os
import random
import sys
import time
from uuid import uuid4

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.db import connection  # noqa: E402
from django.test import Client  # noqa: E402

from campaigns.journal.cast import subjects  # noqa: E402
from campaigns.journal.models import Subject  # noqa: E402
from campaigns.journal.writing import notes  # noqa: E402
from campaigns.play.demo import performing  # noqa: E402
from campaigns.play.engine import games  # noqa: E402
from tests.helpers.factories import UserFactory  # noqa: E402
from tools.bench.journal import repeat  # noqa: E402

SHORT, TIMES, NAMES, ROUNDS, MAX_GROWTH = 1000, 10, 1000, 30, 1.3
SYLLABLES = ("ka", "ri", "mo", "vash", "ti", "len", "dor", "su", "bel", "an")


def journal(owner, game):
    campaign = performing.perform(owner, game)
    campaign.subjects.filter(private=True).delete()
    for _ in performing.lengthen(campaign, SHORT):
        pass
    return campaign, [text for beat in game.demo.beats for text in beat.told if text]


def finish(campaign, prose, names):
    """Its last chapter is the same in all, and has one of the names in every note."""
    chapter = notes.write(campaign, uuid4(), "The last chapter", heading="chapter")
    for at in range(100):
        notes.write(campaign, uuid4(), f"{prose[at % len(prose)]} Then {names[at]} came.")
    root = campaign.share_links.create().get_absolute_url()
    return {
        "the opening": f"{root}?dice=on",
        "a chapter": f"{root}chapters/{chapter.number}/",
        "the feed": f"{root}feed/",
        "the cast": f"{root}cast/",
    }


def best(pages):
    client, times = Client(SERVER_NAME="localhost"), {}
    for _ in range(ROUNDS):
        for kind, addresses in pages.items():
            for what, address in addresses.items():
                start = time.perf_counter()
                assert client.get(address).status_code == 200
                times[kind, what] = min(times.get((kind, what), 1e9), time.perf_counter() - start)
    return times


def main():
    original, chance, worst = connection.settings_dict["NAME"], random.Random(0), 0
    words = ["".join(chance.choices(SYLLABLES, k=4)).title() for _ in range(4 * NAMES)]
    names = list(dict.fromkeys(map(" ".join, zip(words[::2], words[1::2], strict=True))))[:NAMES]
    connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
    try:
        for game in games.every():
            pages = {}
            for kind in ("plain", "ten times as long", "with 1,000 private names"):
                campaign, prose = journal(UserFactory(), game)
                if kind.startswith("ten"):
                    repeat(campaign, TIMES)
                for name in (
                    names[: subjects.MAX_SUBJECTS - campaign.subjects.count()] if kind.startswith("with") else ()
                ):
                    subjects.save(campaign, Subject(kind="character", name=name, private=True))
                pages[kind] = finish(campaign, prose, names)
            times = best(pages)
            for (kind, what), seconds in times.items():
                ratio = seconds / times["plain", what]
                print(f"  {game.title}, {what}, {kind}: {1000 * seconds:.1f} ms, {ratio:.2f} times")
                worst = max(worst, ratio)
    finally:
        connection.creation.destroy_test_db(original, verbosity=0)
    return "A target was missed." if worst > MAX_GROWTH else 0


if __name__ == "__main__":
    sys.exit(main())
