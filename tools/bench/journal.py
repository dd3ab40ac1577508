"""Journals of 10,000 and 100,000 entries beside one of 100. On PostgreSQL if DATABASE_URL is set."""

import io
import os
import random
import sys
import time
from collections import defaultdict
from functools import partial
from uuid import uuid4

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.conf import settings  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402
from django.urls import reverse  # noqa: E402

from campaigns.archive import branching  # noqa: E402
from campaigns.jobs.work import Work  # noqa: E402
from campaigns.journal.destroying import destroy  # noqa: E402
from campaigns.journal.models import Entry, Note, Step  # noqa: E402
from campaigns.journal.timeline import entries  # noqa: E402
from campaigns.journal.writing import notes  # noqa: E402
from campaigns.play.demo import performing  # noqa: E402
from campaigns.play.engine import games, redo_stack, steps  # noqa: E402
from campaigns.play.rules import asking  # noqa: E402
from oracle.dice import SystemDice  # noqa: E402
from oracle.rules.answers import Odds  # noqa: E402
from tests.helpers.archiving import export, import_campaign  # noqa: E402
from tests.helpers.factories import UserFactory  # noqa: E402
from tests.play.test_queries import copy  # noqa: E402

SHORT, LONG, LONGEST = 100, 10_000, 100_000
ROUNDS, REPEATS = 8, 5
MAX_GROWTH, MAX_SEARCH, MAX_BRANCH = 1.2, 3, 1
# The card on which each game is left, and what rolls on it.
ASK = ("ask", {"odds": "great", "question": "Is it so?"})
ROLLS = {"postfactum": ("face", {}), "fate": ASK, "anygame": ASK}


def lengthen(campaign, size):
    """All sizes end on the same page of entries and the same card, so that only their past differs."""
    game = games.named(campaign.game)
    for _ in performing.lengthen(campaign, size - entries.PAGE):
        pass
    chance = random.Random(1)
    with steps.lock_game(campaign) as locked:
        while game.next_move(locked.state) != ROLLS[game.key][0] or locked.state.oracle.waiting:
            steps.play(locked, campaign.revision, game.demo.improvise(locked.state, chance), SystemDice(chance))
        chance.seed(2)
        for _ in range(entries.PAGE // 2):
            ask = partial(asking.ask, text="Is the way clear?", odds=Odds.GREAT)
            (entry,) = steps.play(locked, campaign.revision, ask, SystemDice(chance))
            notes.write(campaign, uuid4(), "It was, *more or less*. " * 20, tells=entry.number * entry.unwritten)


def repeat(campaign, times):
    """Adds its steps, entries and notes to it again and again, which is far quicker than playing them."""
    made, story = list(campaign.steps.order_by("number")), list(campaign.entries.select_related("note"))
    span = campaign.last_number
    for shift in range(span, span * times, span):
        with transaction.atomic():
            again = Step.objects.bulk_create(copy(each, number=each.number + shift) for each in made)
            keys = {old.pk: new.pk for old, new in zip(made, again, strict=True)}
            rows = Entry.objects.bulk_create(
                copy(each, number=each.number + shift, place=each.place + shift, step_id=keys.get(each.step_id))
                for each in story
            )
            keys = {old.pk: new.pk for old, new in zip(story, rows, strict=True)}
            told = ((old.note, new) for old, new in zip(story, rows, strict=True) if old.is_note)
            Note.objects.bulk_create(
                copy(note, entry_id=new.pk, number=new.number, code=uuid4(), tells_id=keys.get(note.tells_id))
                for note, new in told
            )
    campaign.last_number = span * times
    campaign.save(update_fields=["last_number"])


def use(name):
    connection.close()
    connection.settings_dict["NAME"] = name


def measure(client, campaign, times):
    def timed(what, send, name, data=None, *args):
        campaign.refresh_from_db()
        posted = {"revision": campaign.revision, **(data or {})}
        headers = {"HX-Request": "true", "Revision": str(campaign.revision)} if send == client.post else {}
        address = reverse(name, args=[campaign.code, *args])
        start = time.perf_counter()
        response = send(address, posted, headers=headers)
        times[what].append(time.perf_counter() - start)
        assert response.status_code == 200, (what, response.status_code)
        campaign.refresh_from_db()
        assert (campaign.revision > posted["revision"]) == (what in ("roll", "undo", "redo")), what

    move, choices = ROLLS[campaign.game]
    code = uuid4()
    timed("open", client.get, "play")
    timed("roll", client.post, "move", choices, move)
    timed("undo", client.post, "undo")
    timed("redo", client.post, "redo")
    timed("undo", client.post, "undo")
    timed("save", client.post, "note", {"markdown": "A *new* thought. " * 20}, code)
    notes.delete(campaign.notes.get(code=code))
    # A word that is nowhere makes the search read every entry.
    timed("search for nothing", client.get, "search-campaign", {"q": "zeppelin"})
    timed("search for much", client.get, "search-campaign", {"q": "the was"})


def branch_share(campaign):
    """The time of a branch from the last entry, over that of an export and an import."""
    start = time.perf_counter()
    made = [branching.branch(campaign, campaign.entries.last().number, "A branch", uuid4(), Work())]
    between = time.perf_counter()
    made.append(import_campaign(campaign.owner, io.BytesIO(export(campaign))))
    branched, imported = between - start, time.perf_counter() - between
    for each in made:
        assert each.entries.count() == campaign.entries.count()
        destroy(each)
    print(f"  {campaign.game}, branch: {branched:.1f} s, {branched / imported:.2f} times an export and an import")
    return branched / imported


def main():
    original, journals, missed = connection.settings_dict["NAME"], {}, False
    try:
        # A database each, or a scan of a whole table would slow both alike.
        for kind in ("short", "long"):
            use(original)
            name = f"afterword_bench_{kind}"
            connection.settings_dict["TEST"]["NAME"] = (
                name if connection.vendor != "sqlite" else str(settings.DATA_FOLDER / name)
            )
            created = connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
            client, owner = Client(SERVER_NAME="localhost"), UserFactory()
            journals[kind] = created, client, [performing.perform(owner, game) for game in games.every()]
            client.force_login(owner)
        for kind, size in (("short", SHORT), ("long", LONG), ("long", LONGEST)):
            (name, _, campaigns), start = journals[kind], time.perf_counter()
            use(name)
            for campaign in campaigns:
                if size == LONGEST:
                    with steps.lock_game(campaign):
                        redo_stack.end(campaign)
                        campaign.save(update_fields=["redoable"])
                    repeat(campaign, LONGEST // LONG)
                lengthen(campaign, size)
            if connection.vendor == "postgresql":
                connection.cursor().execute("ANALYZE")
            print(f"{connection.vendor}: growing to {size:,} entries took {time.perf_counter() - start:.0f} s")
            if size == LONG:
                missed |= max(map(branch_share, campaigns)) > MAX_BRANCH
            if size != SHORT:
                missed |= report(compare(journals), judges_search=size == LONG)
        return "A target was missed." if missed else 0
    finally:
        for name, _, _ in journals.values():
            use(name)
            connection.creation.destroy_test_db(original, verbosity=0)


def compare(journals):
    times = defaultdict(lambda: defaultdict(list))
    for _ in range(ROUNDS):
        for kind, (name, client, campaigns) in journals.items():
            use(name)
            for campaign in campaigns:
                measure(client, campaign, defaultdict(list))
                for _ in range(REPEATS):
                    measure(client, campaign, times[campaign.game, kind])
    # The best of each: on shared cores a median follows the neighbours, by a third either way.
    return {key: {what: min(each) for what, each in found.items()} for key, found in times.items()}


def report(best, judges_search):
    missed = False
    for game in games.every():
        short, long = (best[game.key, kind] for kind in ("short", "long"))
        for what, seconds in long.items():
            is_search = what.startswith("search")
            base, of, most = (long["open"], "a page", MAX_SEARCH) if is_search else (short[what], "at 100", MAX_GROWTH)
            print(f"  {game.title}, {what}: {1000 * seconds:.1f} ms, {seconds / base:.2f} times {of}")
            missed |= seconds / base > most and (judges_search or not is_search)
    return missed


if __name__ == "__main__":
    sys.exit(main())
