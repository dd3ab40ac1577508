"""What a full account can and cannot do."""

from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.journal import quota
from campaigns.journal.cast import subjects
from campaigns.journal.models import Storage
from campaigns.journal.writing import drafts, notes
from campaigns.play.demo import performing
from campaigns.play.engine import games, steps
from campaigns.publishing import forms
from tests.helpers.factories import UserFactory
from tests.helpers.playing import undo
from tests.helpers.stages import campaign_at, enrol, jot
from tests.helpers.tab import url

FULL = "Your account has used its 1 MB."


@pytest.fixture
def full(owner, settings):
    campaign = campaign_at(owner, "road")
    for _ in range(4):
        jot(campaign, "Dust and rain. " * 6000)
    settings.QUOTA = 2**20
    assert quota.use(owner.pk).is_full
    return campaign


def post(tab, address, **data):
    tab.get(reverse("account"))
    return tab.post(address, data | {"csrfmiddlewaretoken": tab.client.cookies["csrftoken"].value})


def test_the_running_sum_is_what_a_count_finds(owner):
    campaign = performing.perform(owner, games.named("fate"))
    note, key = jot(campaign, "Ünïcode and [[Kira]]. " * 500), uuid4()
    notes.write(campaign, note.code, "Shorter, with [[Pell]].", version=1)
    notes.delete(note)
    notes.restore(note, 1)
    for count, text in enumerate(["one two three " * 900, "four five six " * 400, ""], 1):
        drafts.keep(campaign, key, count, text)
    subjects.delete(campaign, enrol(campaign, "Kira", markdown="Known. " * 900))
    for _ in range(5):
        undo(campaign)
    running = quota.use(owner.pk).used
    quota.recount(owner.pk)
    # The databases spell JSON in ways of their own.
    assert running == pytest.approx(quota.use(owner.pk).used, rel=0.005)


def test_an_account_from_before_quotas_is_counted_at_the_start(owner):
    jot(campaign_at(owner, "road"), "x" * 50_000)
    Storage.objects.all().delete()
    quota.count_uncounted()
    assert 150_000 < Storage.objects.get(owner=owner).used < 250_000


def test_a_move_and_a_new_campaign_are_refused_with_the_cause(either_tab, full):
    page = post(either_tab, url("move", full, "dice"), revision=full.revision, notation="2d6", label="Luck")
    assert (page.status, FULL in page.text(), "Luck" in page.html) == (422, True, True)
    assert steps.last_step(full).move != "dice"
    page = either_tab.get(reverse("new-campaign")).form("main form").press("", {"title": "Another"})
    assert (page.status, FULL in page.text(), "Another" in page.html) == (422, True, True)


def test_a_note_is_the_last_thing_refused_and_keeps_its_text(tab, full):
    pages = [post(tab, url("note", full, uuid4()), markdown=f"{number} " + "word " * 19_000) for number in range(5)]
    assert [page.status for page in pages] == [200, 200, 200, 422, 422]
    assert FULL in pages[-1].text()
    assert pages[-1].one("textarea").string.strip().startswith("4 word word")
    refused = post(tab, url("draft", full, uuid4()), markdown="word " * 100_000, draft_count=1)
    assert (refused.status, FULL in refused.response.json()["refusal"]) == (422, True)
    assert jot(campaign_at(UserFactory(), "road"), "A neighbour plays on.").pk


def test_showing_one_of_the_cast_to_readers_is_refused_with_the_cause(tab, full):
    subject = enrol(full, "Kira", unlisted=True)
    Storage.objects.update(used=10 * 2**20)
    assert FULL in post(tab, url("list-subject", full, subject.number), version=subject.version).text()
    assert full.subjects.get(name="Kira").unlisted


def test_reading_downloading_and_deleting_always_work(tab, owner, full):
    subject, key = enrol(full, "Kira", markdown="Known."), uuid4()
    drafts.keep(full, key, 1, "Some words that wait.")
    Storage.objects.update(used=10 * 2**20)
    for address in (url("play", full), url("download", full, format="epub"), url("download-archive", full)):
        assert tab.client.get(address).status_code == 200
    assert "It is full" in tab.get(reverse("account")).text()
    subjects.delete(full, subject)
    drafts.keep(full, key, 1)
    undo(full)
    notes.delete(note := full.notes.exclude(entry=None).first())
    assert FULL in post(tab, url("versions", full, note.code)).text()
    post(tab, url("bin-campaign", full))
    post(tab, url("destroy-campaign", full))
    assert quota.use(owner.pk).used == 0
    assert "0 bytes of your quota of 1.0 MB" in tab.get(reverse("account")).text().replace("\xa0", " ")


def test_campaigns_and_links_have_a_most(tab, owner, monkeypatch):
    monkeypatch.setattr(steps, "MAX_CAMPAIGNS", 1)
    monkeypatch.setattr(forms, "MAX_LINKS", 1)
    campaign = campaign_at(owner, "empty")
    assert "at most 1 campaigns" in tab.get(reverse("new-campaign")).form("main form").press().text()
    assert [post(tab, url("share", campaign), detail="off").status for _ in range(2)] == [200, 422]
