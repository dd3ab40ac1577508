"""axe on every card of both games, and on the pages that no tour passes, each in both themes."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.journal.timeline import entries
from tests.browser import fate
from tests.browser.player import PHONE
from tests.browser.test_look import in_both_themes, on_both_screens, violations
from tests.helpers import fate_stages, stages
from tests.helpers.factories import UserFactory
from tests.helpers.tab import url

UNFOLD = "document.querySelectorAll('#desk details').forEach((each) => each.open = true)"


@pytest.mark.parametrize(
    ("cards", "campaign_at"),
    [(stages.CARDS, stages.campaign_at), (fate_stages.CARDS, fate_stages.hero_at)],
    ids=["Post Factum", "Fate"],
)
def test_axe_finds_nothing_on_any_card(visit, owner, cards, campaign_at):
    page = visit(owner).page
    campaigns = {stage: campaign_at(owner, stage) for stage in {stage for stage, _ in cards.values()}}

    def screens():
        for card, (stage, about) in cards.items():
            page.goto(url("move", campaigns[stage], card, **about))
            expect(page.locator("#move")).to_have_attribute("data-name", card)
            page.evaluate(UNFOLD)
            yield card

    found = violations(page, in_both_themes(page, screens()), within="#desk")
    assert not found, "\n".join(found)


def test_axe_finds_nothing_on_the_pages_around_play(visit, owner):
    player = visit(owner)
    page, campaign = player.page, stages.campaign_at(owner, "rested")
    brand, table = stages.enrol(campaign, "Brand"), stages.shelve(owner, "Sky\n\n1 Rain\n2 Sun")
    note = stages.tell(campaign, "[[Brand]] at the well.")
    addresses = [
        *map(reverse, ("archive", "import", "credits")),
        reverse("game-rules", args=["fate"]),
        reverse("search", query={"q": "well"}),
        reverse("edit-table", args=[table.code]),
        *(url(name, campaign) for name in ("contents", "journal", "cast", "unwritten", "catch-up", "recover")),
        *(url(name, campaign, brand.number) for name in ("subject", "edit-subject", "delete-subject")),
        *(url(name, campaign, note.code) for name in ("edit-note", "delete-note", "versions")),
        url("search-campaign", campaign, q="well"),
        url("manage", campaign),
    ]

    def screens():
        for address in addresses:
            assert page.goto(address).ok, address
            yield address
        player.leave_by("Move to the bin")
        page.goto(reverse("bin"))
        page.get_by_role("button", name="Account").click()
        yield "bin, with the account menu"
        page.keyboard.press("Escape")
        player.leave_by("Delete for good", "link")
        yield "delete for good"
        assert page.goto("/nowhere/").status == 404
        yield "not found"

    found = violations(page, in_both_themes(page, screens()))
    assert not found, "\n".join(found)


def test_axe_finds_nothing_in_a_phones_drawer_its_menus_or_the_list_of_keys(visit, owner):
    player = visit(owner, **PHONE)
    page = player.page
    page.goto(url("play", stages.campaign_at(owner, "wiped")))

    def screens():
        for name, opened in (("Sheet", "#sides"), ("Menu", "#ways"), ("More", "#more")):
            page.keyboard.press("Escape")
            page.get_by_role("button", name=name).tap()
            expect(page.locator(opened)).to_be_visible()
            yield name
        page.get_by_role("button", name="Show all").tap()
        page.get_by_role("menuitem", name="Keyboard shortcuts").tap()
        expect(page.get_by_role("dialog", name="Keyboard shortcuts")).to_be_visible()
        yield "Keyboard shortcuts"

    found = violations(page, in_both_themes(page, screens()))
    assert not found, "\n".join(found)


@on_both_screens
def test_axe_finds_nothing_on_a_play_screen_that_starts_in_mid_scenario(visit, owner, screen):
    player, campaign = visit(owner, **screen), fate_stages.hero_at(owner, "between")
    page = player.page
    for number in range(entries.PAGE):
        stages.jot(campaign, f"Day {number}.")
    page.goto(url("play", campaign))
    fate.begin_scene(player, "The pawnshop")
    page.reload()
    # The scenario's own heading is among the earlier entries.
    expect(player.journal.get_by_role("heading")).to_have_text(["The pawnshop"])
    found = violations(page, in_both_themes(page, ["mid-scenario"]))
    assert not found, "\n".join(found)


def test_axe_finds_nothing_on_the_operators_pages(visit, owner):
    page = visit(UserFactory(is_staff=True, is_superuser=True)).page
    link = stages.campaign_at(owner, "home").share_links.create()
    rows = {"accounts/user": owner, "journal/campaign": link.campaign, "publishing/sharelink": link}
    addresses = [f"{name}/{rest}" for name, row in rows.items() for rest in ("", f"{row.pk}/change/")]

    def screens():
        for address in ("", *addresses, f"accounts/user/{owner.pk}/delete/"):
            assert page.goto(f"/admin/{address}").ok, address
            yield address

    # axe would follow the admin's @import with an inline style, which the content policy refuses.
    found = violations(page, in_both_themes(page, screens()), preload=False)
    assert not found, "\n".join(found)
