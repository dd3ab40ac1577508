"""A step and the play screen with five packages in the library, beside the same with none.

Give the paths of Datasworn files, a ruleset first, to time play by them too. Without any, it uses the sample.
"""

import json
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

# It sets Django up, so it comes first.
from tools.bench.step import post

# isort: split
from django.db import connection
from django.test import Client

from campaigns.games.anygame.rules.ruled.ways import Mover
from campaigns.play.demo import performing
from campaigns.play.engine import games
from campaigns.rulesets import sample, shelf
from campaigns.rulesets.rules.contents import Move, RollType
from tests.helpers.factories import UserFactory
from tests.helpers.ruled_stages import ruled
from tests.helpers.tab import state_of

MOST, PACKAGES, REPEATS = 1.2, 5, 100


def player(files=()):
    client, owner = Client(SERVER_NAME="localhost"), UserFactory()
    client.force_login(owner)
    return client, owner, tuple(shelf.add(owner.pk, each).digest for each in files)


def five_of(ruleset):
    return [json.dumps(json.loads(ruleset) | {"_id": f"copy_{at}"}).encode() for at in range(PACKAGES)]


def screen(client, campaign):
    """It has all that `/` searches."""
    start = time.perf_counter()
    response = client.get(campaign.get_absolute_url())
    assert response.status_code == 200
    return time.perf_counter() - start, len(response.content)


def measure(files):
    sides = {}
    for name, library in (("none", ()), ("five", five_of(files[0]))):
        client, owner, _ = player(library)
        sides[name] = client, performing.perform(owner, games.named("anygame"))
    client, owner, packages = player(files)
    sides["ruled"] = client, campaign = client, ruled(owner, packages=packages, stats={})
    ruleset, state = shelf.load(owner.pk, packages), state_of(campaign)
    mover = Mover(ruleset, state, state.sheets[0])
    move = next(each for each in ruleset.every(Move) if each.roll_type is RollType.ACTION and mover.ways(each))
    times, sizes = defaultdict(list), {}
    for _ in range(REPEATS):
        for name, (client, campaign) in sides.items():
            seconds, sizes[name] = screen(client, campaign)
            times["the screen", name].append(seconds)
            made = ("make", {"move": move.id, "way": 0}) if name == "ruled" else ("dice", {"notation": "d20"})
            times["a step", name].append(post(client, campaign, "move", made[0], **made[1]))
            post(client, campaign, "undo")
    ratios = {(what, name): median(seconds) / median(times[what, "none"]) for (what, name), seconds in times.items()}
    for what in ("a step", "the screen"):
        print(
            f"  {what}: {ratios[what, 'five']:.2f} times with five packages, {ratios[what, 'ruled']:.2f} by a ruleset"
        )
    print("  the screen's bytes: " + ", ".join(f"{size:,} ({name})" for name, size in sizes.items()))
    return any(ratio > MOST for (_, name), ratio in ratios.items() if name == "five")


def main():
    files = [Path(each).read_bytes() for each in sys.argv[1:]] or [sample.data(each) for each in sample.NAMES]
    original = connection.settings_dict["NAME"]
    connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
    try:
        print(f"{connection.vendor}: beside an account without packages")
        missed = measure(files)
    finally:
        connection.creation.destroy_test_db(original, verbosity=0)
    return "A target was missed." if missed else 0


if __name__ == "__main__":
    sys.exit(main())
