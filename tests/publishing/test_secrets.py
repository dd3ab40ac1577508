"""What no reader gets by any path."""

import io
import logging
import re
from functools import partial
from uuid import uuid4

import pytest
from django.templatetags.static import static
from django.test import Client

from campaigns.games.fate.game import FATE_SOLO
from campaigns.games.postfactum.rules import encounters, homecoming, party, setting_out
from campaigns.games.postfactum.rules.state import Expertise
from campaigns.journal.writing import drafts, notes
from campaigns.play.demo import performing
from campaigns.play.rules import asking, random_pick
from campaigns.publishing import reader
from oracle.rules.answers import Odds
from tests.helpers.playing import play, present, undo
from tests.helpers.stages import FLAME, PHYSICAL, TABLE, campaign_at, enrol, jot, step, tell
from tests.oracle.rules.asker import PLUS
from tests.publishing.crawler import PARTS, crawl, source


def on_a_hidden_route(owner, *route, hidden=True):
    """One is dead, and the party is past the first of three dangers."""
    campaign = campaign_at(owner, "counted", hidden_route=hidden)
    undo(campaign)
    play(campaign, setting_out.roll_count, 3, risk=1, table=TABLE)
    play(campaign, setting_out.depart, 2, *route[:2], 5, *route[2:], table=TABLE)
    play(campaign, encounters.face, 6, 6, 5, 2, 2)
    play(campaign, encounters.settle, spending={})
    return campaign


def test_no_marker_is_in_any_public_response(owner):
    owner.email = "marker-email@example.org"
    owner.save()
    campaign = on_a_hidden_route(owner, 1, 1, 1, 1)
    death = campaign.entries.filter(kind="postfactum.died").first()
    notes.write(campaign, uuid4(), "Public epitaph", tells=death.number)
    notes.write(campaign, uuid4(), "marker-epitaph", tells=death.number, private=True)
    notes.delete(notes.write(campaign, uuid4(), "marker-deleted-epitaph", tells=death.number))
    notes.write(campaign, uuid4(), "marker-note", private=True)
    notes.write(campaign, jot(campaign, "marker-version").code, "Public rewording", version=1)
    notes.delete(jot(campaign, "marker-deleted"))
    drafts.keep(campaign, uuid4(), 1, "marker-draft")
    secret = enrol(campaign, "marker-cast", markdown="marker-known", private=True)
    enrol(campaign, "Public abbot", markdown="He fears [[marker-cast|a rider]].")
    jot(campaign, "[[marker-cast|Public rider]] waits.")
    play(
        campaign,
        random_pick.draw,
        1,
        what="character",
        lots=[random_pick.Lot(secret.number, secret.name, private=True)],
    )
    play(campaign, asking.ask, *PLUS, text="marker-question", odds=Odds.EVEN)
    tell(campaign, "marker-undone")
    undo(campaign)

    chapter = campaign.entries.exclude(chapter="").get().number
    link = campaign.share_links.create(name="marker-link")
    pages = crawl(link)
    assert all(f"Public {each}" in source(pages) for each in ("epitaph", "rewording", "abbot", "rider"))
    assert all("Public epitaph" in pages[link.get_absolute_url() + part].html for part in ("feed/", "chronicle/"))
    of_chapter = crawl(campaign.share_links.create(name="marker-link", chapter=chapter))
    assert "Public epitaph" in source(of_chapter)
    for address, page in (pages | of_chapter).items():
        sent = page.response.serialize().decode()
        assert not re.findall(rf"marker-[\w-]*|{owner.username}|{campaign.code}", sent), address
        assert not page.response.cookies
        assert not any(each in page.html for each in ("<script>", "<form"))
        assert {each.get("src") for each in page.soup.select("script")} <= {static("js/reader.js")}
        assert page.response["Referrer-Policy"] == "no-referrer"
        assert "noindex" in page.response["X-Robots-Tag"]


@pytest.mark.slow
def test_two_campaigns_that_differ_only_in_a_hidden_route_read_the_same(owner):
    """A route has no words of its own in which to plant a marker."""

    def read(campaign):
        link = campaign.share_links.create()
        pages = crawl(link)
        # The feed has the time of day.
        return {
            at.replace(link.token, ""): page.html.replace(link.token, "")
            for at, page in pages.items()
            if "/feed/" not in at
        }

    routes = (1, 1, 1, 1), (2, 2, 4, 3)
    one, other = (on_a_hidden_route(owner, *route) for route in routes)
    ahead = [[stop.danger for stop in present(each).away.route[1:]] for each in (one, other)]
    assert ahead == [[PHYSICAL] * 2, [FLAME] * 2]
    assert read(one) == read(other)
    one, other = (on_a_hidden_route(owner, *route, hidden=False) for route in routes)
    assert read(one) != read(other)


@pytest.mark.slow
def test_a_link_to_an_expedition_shows_nothing_of_the_others(owner):
    campaign = campaign_at(owner, "home")
    jot(campaign, "elsewhere-prologue")
    enrol(campaign, "elsewhere-cast")
    for word in ("elsewhere-before", "within", "elsewhere-after"):
        step(campaign, setting_out.roll_reason, 1)
        tell(campaign, f"{word}-told")
        step(campaign, partial(setting_out.roll_count, risk=1, table=TABLE), 1)
        step(campaign, partial(setting_out.depart, table=TABLE), 1, 1)
        if word == "elsewhere-after":
            break
        step(campaign, encounters.face, 1)
        step(campaign, homecoming.arrive)
        step(campaign, partial(homecoming.come_home, safe_place="The inn"), 1, 1, 1, 1)
    step(campaign, encounters.face, 1)
    step(campaign, homecoming.arrive)
    step(campaign, partial(homecoming.come_home, safe_place="elsewhere-inn"), 1, 1, 1, 1)
    play(campaign, party.enlist, 1, name="elsewhere-recruit", expertise=[Expertise((PHYSICAL,), 6)])

    published = source(crawl(campaign.share_links.create(chapter=campaign.entries.exclude(chapter="")[1].number)))
    assert "within-told" in published
    assert "Expedition 2" in published
    assert not any(each in published for each in ("elsewhere-", "Expedition 1", "Expedition 3"))


@pytest.mark.slow
def test_a_link_to_a_scenario_leaves_out_the_prologue_and_the_cast(owner):
    campaign = performing.perform(owner, FATE_SOLO)
    enrol(campaign, "elsewhere-cast")
    notes.write(campaign, uuid4(), "elsewhere-prologue", after=campaign.entries.first().number)
    published = source(crawl(campaign.share_links.create(chapter=campaign.entries.exclude(chapter="").get().number)))
    assert "Tallow Street" in published
    assert "elsewhere-" not in published


def test_a_token_stays_out_of_the_log(owner, monkeypatch):
    def fail(*args):
        raise RuntimeError(f"at {address}")

    link = campaign_at(owner, "called").share_links.create()
    address, log = link.get_absolute_url(), io.StringIO()
    (handler,) = [each for each in logging.getLogger().handlers if each.name == "stderr"]
    monkeypatch.setattr(handler, "stream", log)
    monkeypatch.setattr(reader, "show", fail)
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    assert [client.get(address + part).status_code for part in PARTS[:2]] == [500, 500]
    assert client.post(address).status_code == 403
    assert "Internal Server Error: /read/…/who/" in log.getvalue()
    assert link.token not in log.getvalue()
