from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.games.postfactum.rules import setting_out
from campaigns.journal.timeline.detail import Detail
from tests.helpers.playing import undo
from tests.helpers.stages import campaign_at, jot, step
from tests.helpers.tab import url


@pytest.fixture
def campaign(owner):
    campaign = campaign_at(owner, "rested")
    jot(campaign, "The first story.")
    step(campaign, setting_out.roll_reason, 2)
    jot(campaign, "The second story.")
    return campaign


def create(tab, campaign, **typed):
    page = tab.get(url("share", campaign)).press("Create", typed)
    return page, campaign.share_links.last()


def test_a_link_is_listed_with_its_name_scope_dice_and_end(tab, campaign):
    first = campaign.entries.exclude(chapter="").first()
    page, link = create(tab, campaign, name="For <Mum>", chapter=first.number, days=7, detail="off")
    assert page.text(".share-link label") == "For <Mum>"
    assert page.text(".share-link .help").startswith(f"{first.chapter} · the story alone · until ")
    assert (link.chapter, link.detail) == (first.number, Detail.STORY)
    assert round((link.expires_at - link.created_at) / timedelta(hours=1)) == 7 * 24


def test_a_plain_link_opens_everything_for_good(tab, campaign):
    page, link = create(tab, campaign)
    assert (link.chapter, link.detail, link.expires_at) == (0, Detail.DICE, None)
    assert page.text(".share-link .help") == "The whole campaign · all the dice"


@pytest.mark.parametrize(
    "typed", [{"name": "x" * 121}, {"days": 3}, {"detail": "most"}, {"chapter": 1}, {"chapter": "one"}]
)
def test_a_bad_choice_makes_no_link(tab, campaign, typed):
    page, link = create(tab, campaign, **typed)
    assert (page.status, link) == (422, None)
    assert page.error_beside(*typed)


def test_the_owners_preview_is_the_readers_page(tab, visitor, campaign):
    page, link = create(tab, campaign)
    preview = page.follow("See it as a reader")
    assert "The first story." in preview.text()
    assert preview.html == visitor.get(link.get_absolute_url()).html


def test_a_link_without_dice_has_no_way_to_them(tab, visitor, campaign):
    address = create(tab, campaign, detail="off")[1].get_absolute_url()
    page = visitor.get(address + "?dice=on")
    assert "The first story." in page.text()
    with_dice = visitor.get(campaign.share_links.create().get_absolute_url() + "?dice=on")
    for selector in (".dice", ".detail-switch", ".mechanics"):
        assert with_dice.soup.select(selector)
        assert not page.soup.select(selector)
    assert visitor.get(f"{address}entries/{campaign.entries.get(kind='postfactum.counted').number}/").status == 404


def test_every_link_that_opens_nothing_gives_the_same_answer(owner, tab, visitor, campaign):
    binned = campaign_at(owner, "called")
    links = {
        "revoked": campaign.share_links.create(),
        "expired": campaign.share_links.create(expires_at=timezone.now() + timedelta(days=1)),
        "undone": campaign.share_links.create(chapter=campaign.entries.exclude(chapter="").last().number),
        "binned": binned.share_links.create(),
    }
    addresses = [link.get_absolute_url() for link in links.values()]
    assert [visitor.get(each).status for each in addresses] == [200] * 4
    tab.get(url("share", campaign)).form(f'form:has([href="{addresses[0]}"])').press("Revoke")
    campaign.share_links.filter(pk=links["expired"].pk).update(expires_at=timezone.now())
    undo(campaign)
    step(campaign, setting_out.roll_reason, 2)
    tab.get(url("manage", binned)).press("Move to")

    unknown = visitor.get(f"/read/{'x' * 43}/")
    assert unknown.status == 404
    for address in addresses:
        for part in ("", "who/", "cast/", "chronicle/", "feed/", "chapters/20/", "entries/20/"):
            assert visitor.get(address + part).response.serialize() == unknown.response.serialize()
    listed = tab.get(url("share", campaign))
    assert "expired" in listed.text(".share-link")
    assert "Its chapter was undone" in listed.text(".share-link")
    assert "See it as a reader" not in listed.text()


def test_the_blurb_is_on_the_title_page_and_in_the_preview(tab, visitor, campaign):
    blurb = 'Salt & "sorrow" <b>'
    form = tab.get(url("edition", campaign)).form_with("Save")
    form.press("Save", {"blurb": "An earlier one"})
    assert [form.press("Save", {"blurb": each}).status for each in (blurb, "x" * 401)] == [200, 422]
    page = visitor.get(campaign.share_links.create().get_absolute_url())
    preview = {each["property"]: each["content"] for each in page.soup.select("meta[property]")}
    assert page.text(".title-page p") == preview["og:description"] == blurb
    assert preview["og:title"] == "The Salt Road"
    assert preview["og:image"].startswith("http://testserver/")


def test_saving_the_edition_from_an_older_tab_changes_only_what_was_edited_there(tab, campaign):
    older, newer = (tab.get(url("edition", campaign)).form_with("Save") for _ in range(2))
    renaming = tab.get(url("manage", campaign)).form_with("Rename")
    newer.press("Save", {"title": "A newer title", "blurb": "A newer blurb"})
    older.press("Save", {"byline": "Ada"})
    renaming.press("Rename")
    campaign.refresh_from_db()
    assert (campaign.title, campaign.blurb, campaign.byline) == ("A newer title", "A newer blurb", "Ada")
