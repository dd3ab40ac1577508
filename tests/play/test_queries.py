"""A long journal or a full shelf costs no more queries than a short one."""

from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.journal.cast import subjects
from campaigns.journal.models import Entry, Mention, Note, Subject
from campaigns.journal.writing import notes
from campaigns.library import catalogue
from campaigns.play.demo import performing
from campaigns.play.engine import games
from tests.helpers.stages import campaign_at, jot, shelve
from tests.helpers.tab import Tab, url

PAGES = ("play", "journal", "contents", "unwritten", "catch-up", "recover", "cast", "chronicle", "share", "manage")


def queries(action, *args):
    with CaptureQueriesContext(connection) as captured:
        assert action(*args).status == 200
    return len(captured)


def copy(row, **changes):
    values = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return type(row)(**values | {"id": None} | changes)


def repeat_until(campaign, length):
    """Adds the journal to itself again and again, which is far quicker than playing it."""
    story = list(campaign.entries.select_related("note"))
    span, rounds = campaign.last_number, range(1, -(-length // len(story)))
    pairs = [
        (each, copy(each, number=each.number + span * n, place=each.place + span * n)) for n in rounds for each in story
    ]
    Entry.objects.bulk_create([new for _, new in pairs])
    told = [(old.note, new) for old, new in pairs if old.is_note]
    Note.objects.bulk_create(
        copy(note, entry_id=new.pk, number=new.number, code=uuid4(), tells_id=None) for note, new in told
    )
    Mention.objects.bulk_create(Mention(campaign=campaign, entry=new, key="oda") for _, new in told)
    campaign.last_number += span * len(rounds)
    campaign.save(update_fields=["last_number"])
    assert campaign.entries.count() >= length


@pytest.mark.parametrize("game", ["postfactum", "fate"])
@pytest.mark.slow
def test_every_page_makes_as_many_queries_at_10000_entries_as_at_100(owner, game):
    campaign, tab = performing.perform(owner, games.named(game)), Tab(owner, htmx=True)
    subjects.save(campaign, oda := Subject(kind="character", name="Oda"))
    notes.delete(notes.write(campaign, uuid4(), "Better not."))
    notes.write(campaign, uuid4(), "And [[Oda]]?")
    addresses = {name: url(name, campaign) for name in (*PAGES, "sheet")} | {
        "earlier": url("journal", campaign) + "?before=90",
        "subject": url("subject", campaign, oda.number),
        "search": url("search-campaign", campaign) + "?q=the",
        "search all": reverse("search") + "?q=the",
        "shelf": reverse("shelf"),
        "read": campaign.share_links.create().get_absolute_url() + "?dice=on",
    }

    def counts():
        found = {name: queries(tab.get, address) for name, address in addresses.items()}
        page = tab.play(campaign)
        found["note"] = queries(page.form("#composer form").press, "", {"markdown": "More of [[Oda]]."})
        asking = page.follow("Ask the oracle").form()
        asked = asking.data("Great") | {"revision": campaign.revision, "dice": "own", "faces": "0000"}
        steps = campaign.steps.count()
        found["move"] = queries(asking.send, asked)
        # A card that only asks for more dice is a 200 too.
        assert campaign.steps.count() == steps + 1
        found["undo"] = queries(tab.play(campaign).undo)
        campaign.refresh_from_db()
        return found

    repeat_until(campaign, 100)
    # Each round leaves a step to redo, and so both that are compared begin with one.
    counts()
    short = counts()
    repeat_until(campaign, 10_000)
    for _ in range(3):
        jot(campaign_at(owner, "home"), "Another story.")
        campaign.share_links.create()
    assert counts() == short


def test_a_full_library_makes_as_many_queries_as_one_table(owner):
    campaign, tab = campaign_at(owner, "home"), Tab(owner)

    def pin(name):
        table = shelve(owner, f"{name}\n\n1 [[Place]]\n2 [[Name]]")
        catalogue.set_pin(campaign, str(table.code), on=True)
        tab.card(campaign, "dice").form().press("d6", {"label": name})
        return table

    first = reverse("table", args=[pin("First").code])
    addresses = [
        reverse("tables"),
        first,
        url("play", campaign),
        *(url("move", campaign, n) for n in ("table", "dice")),
    ]
    few = [queries(tab.get, address) for address in addresses]
    for name in ("Second", "Third", "Fourth"):
        pin(name)
    assert [queries(tab.get, address) for address in addresses] == few


@pytest.mark.slow
@pytest.mark.postgresql
def test_a_longer_journal_beside_it_does_not_make_a_page_read_every_note(owner):
    campaign, longer = (performing.perform(owner, games.named("fate")) for _ in range(2))
    repeat_until(campaign, 4_000)
    repeat_until(longer, 8_000)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE journal_entry, journal_note")
        with CaptureQueriesContext(connection) as captured:
            assert Tab(owner).get(url("play", campaign)).status == 200
        pages = [each["sql"] for each in captured if '"journal_note"."html"' in each["sql"]]
        plans = [line for sql in pages for (line,) in cursor.execute(f"EXPLAIN {sql}").fetchall()]
    assert any("on journal_note" in line for line in plans)
    assert not any("Seq Scan on journal_note" in line for line in plans)
