import json
import re
from itertools import product

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from campaigns.journal.writing import drafts
from campaigns.offline import copies
from campaigns.offline.lookups import lookups
from campaigns.play.rules.state import PlainState
from oracle.rules.answers import Odds, consult
from tests.helpers.anygame_stages import with_parts
from tests.helpers.fate_stages import hero_at
from tests.helpers.stages import campaign_at, jot
from tests.helpers.tab import Tab, url


def linked(html):
    page = BeautifulSoup(html, "html.parser")
    named = (each.get("src") or each.get("href") for each in page.select("script[src], link[rel=stylesheet]"))
    return set(named)


def test_every_reading_is_the_rules_own():
    found = lookups(PlainState())["odds"]
    for odds, faces in product(Odds, product((-1, 0, 1), repeat=4)):
        answer = consult(odds, faces).answer
        reading = found[odds]["readings"][found[odds]["falls"][",".join(map(str, faces))]]
        assert reading.get("shown") == (answer and answer.shown)
    assert [odds for odds in Odds if {} in found[odds]["readings"]] == [Odds.EVEN]


def test_named_dice_have_their_totals():
    named = lookups(PlainState())["named"]
    assert (named["d66"]["totals"]["4,2"], named["d666"]["totals"]["1,2,3"], named["d%"]["sides"]) == (42, 123, 100)


@pytest.mark.parametrize(
    "begin", [lambda owner: campaign_at(owner, "deciding"), lambda owner: hero_at(owner, "empty"), with_parts]
)
def test_a_copy_has_the_sheet_and_names_every_file_that_it_needs(owner, begin):
    tab, campaign = Tab(owner), begin(owner)
    copy = tab.get(url("offline-copy", campaign))
    sheet = BeautifulSoup(copy.soup.find(id="desk-sheet").decode_contents(), "html.parser")
    assert sheet.select_one(".whole-sheet").text.split() == tab.sheet(campaign).text(".whole-sheet").split()
    files = set(json.loads(copy.soup.find(id="files").string))
    assert linked(copy.html) <= files
    assert all(tab.client.get(each).status_code == 200 for each in files)


def test_a_copy_has_the_last_200_entries(owner):
    campaign = campaign_at(owner, "empty")
    for day in range(copies.ENTRIES + 2):
        jot(campaign, f"Day {day}.")
    shown = Tab(owner).get(url("offline-copy", campaign)).soup.select("#journal .prose")
    assert [each.text.strip() for each in shown] == [f"Day {day}." for day in range(2, 202)]


def test_a_copy_is_sent_again_only_after_a_change(owner, client):
    campaign = campaign_at(owner, "road")
    client.force_login(owner)
    first = client.get(url("offline-copy", campaign))
    drafts.keep(campaign, campaign.code, 1, "A draft is no part of it.")
    known = {"If-None-Match": first["ETag"]}
    assert client.get(url("offline-copy", campaign), headers=known).status_code == 304
    jot(campaign, "News.")
    assert client.get(url("offline-copy", campaign), headers=known).status_code == 200


def test_the_worker_caches_all_that_its_page_needs_and_nothing_of_an_account(owner, client):
    client.force_login(owner)
    release = json.loads(re.match("const RELEASE = (.*);", client.get(reverse("service-worker")).text)[1])
    page = client.get(release["files"][0]).text
    assert linked(page) < set(release["files"])
    assert owner.username not in page
