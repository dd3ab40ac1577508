"""No page grows with what an account has stored, and all of it can still be reached."""

import re
from urllib.parse import urljoin
from uuid import uuid4

import pytest
from django.test import Client

from campaigns.common import paging
from campaigns.games.postfactum import chronicle
from campaigns.journal.timeline import entries
from campaigns.journal.writing import drafts, notes
from tests.helpers.stages import campaign_at, enrol, jot
from tests.helpers.tab import url
from tests.journal.test_costly_prose import PILED

LONG = "Dust and rain. " * 6000
MOST = paging.CHARACTERS + 60_000


def walk(client, address, label):
    """The pages that a link of this label leads through."""
    pages = []
    while address:
        pages.append(client.get(address).content.decode())
        found = re.search(rf'href="([^"]*)"[^>]*>(?:<small>[^<]*</small> )?{label}', pages[-1])
        address = found and urljoin(address, found[1].replace("&amp;", "&"))
    return pages


def marks(pages):
    return [int(each) for page in pages for each in dict.fromkeys(re.findall(r"Mark(\d+)", page))]


@pytest.fixture
def campaign(owner):
    return campaign_at(owner, "called")


@pytest.mark.parametrize(("count", "text"), [(8, LONG), (170, "A line.")], ids=["long", "many"])
@pytest.mark.slow
def test_a_chain_of_notes_is_paged_for_the_player_and_the_reader(tab, campaign, count, text):
    chain = [campaign.entries.last()]
    for number in range(count):
        chain.append(notes.write(campaign, uuid4(), f"Mark{number} {text}", after=chain[-1].number).entry)
    assert len({each.place for each in chain}) == 1
    link = campaign.share_links.create().get_absolute_url()
    onward = walk(tab.client, url("journal", campaign), "Later entries")
    back = walk(tab.client, url("play", campaign), "Earlier entries")
    read = walk(Client(), link, "The chapter continues")
    for pages in (onward, back[::-1], read):
        assert marks(pages) == list(range(count))
        assert len(pages) > 1
        assert max(map(len, pages)) < MOST
    assert max(len(marks([page])) for page in back) <= entries.PAGE + entries.SPARE
    assert len(Client().get(f"{link}feed/").content) < MOST
    for entry in (chain[1], chain[count // 2], chain[-1]):
        for address in (url("entry", campaign, entry.number), f"{link}entries/{entry.number}/"):
            assert f'id="entry-{entry.number}"' in tab.get(address).html


def test_a_note_ahead_of_many_takes_no_query_for_each(campaign, django_assert_max_num_queries):
    first = campaign.entries.last().number
    written = [notes.write(campaign, uuid4(), "Before the rest.", after=first).number for _ in range(30)]
    with django_assert_max_num_queries(16):
        written.append(notes.write(campaign, uuid4(), "Before the rest.", after=first).number)
    assert list(campaign.entries.filter(kind="note").values_list("number", flat=True)) == written[::-1]


def test_a_page_carries_the_newest_drafts_that_fit_and_recover_has_them_all(tab, campaign):
    for number, text in enumerate([LONG] * 4 + [LONG * 5]):
        drafts.keep(campaign, uuid4(), 1, f"Mark{number} {text}", {"slot": "composer"})
    screen = tab.play(campaign).html
    assert (marks([screen]), len(screen) < MOST) == ([2, 3], True)
    pages = walk(tab.client, url("recover", campaign), "Earlier drafts")
    assert [marks([page.partition("<main")[2]]) for page in pages] == [[4], [3, 2], [1, 0]]


def test_deleted_notes_versions_and_the_cast_are_paged_by_size(tab, campaign):
    edited = jot(campaign, "First.")
    for number in range(5):
        notes.delete(jot(campaign, f"Mark{number} {LONG}"))
        notes.write(campaign, edited.code, f"Mark{number} {LONG}", version=number + 1)
        enrol(campaign, f"Mark{number}", markdown=LONG)
    for address, label in (
        (url("recover", campaign), "Earlier notes"),
        (url("versions", campaign, edited.code), "Older versions"),
        (campaign.share_links.create().get_absolute_url() + "cast/", "More"),
    ):
        pages = walk(tab.client, address, label)
        assert (sorted(set(marks(pages))), max(map(len, pages)) < MOST) == (list(range(5)), True), address


def test_a_stone_has_room_for_only_so_much(tab, owner):
    campaign = campaign_at(owner, "wiped")
    death = campaign.entries.filter(kind="postfactum.died").first()
    for number in range(chronicle.MAX_EPITAPHS + 1):
        notes.write(campaign, uuid4(), f"Mark{number} {LONG}", tells=death.number)
    page = tab.get(url("chronicle", campaign)).html
    assert (marks([page]), len(page) < len(LONG)) == (list(range(chronicle.MAX_EPITAPHS)), True)


def test_a_title_is_measured_before_it_is_normalised(tab, campaign, monkeypatch):
    normalised = []
    monkeypatch.setattr("campaigns.common.fields.normalized", lambda form, text: normalised.append(text) or text)
    page = tab.get(url("manage", campaign)).form_with("Rename").press("Rename", {"title": PILED})
    assert (page.status, page.error_beside("title")) == (422, "Use at most 120 characters; that is 80,001.")
    assert set(normalised) <= {campaign.title}
