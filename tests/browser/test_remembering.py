"""Previously, keeping a rolled person, the list of names, and the pyramid, where a script does the work."""

from functools import partial

import pytest
from playwright.sync_api import expect

from campaigns.play.rules import asking
from oracle.tables.inspiration import words
from tests.helpers.fate_stages import hero_at
from tests.helpers.stages import campaign_at, enrol, jot, step
from tests.play.test_previously import leave, line_of


@pytest.mark.journey
def test_one_key_goes_on_from_previously_and_a_line_is_left_for_next_time(visit, owner):
    campaign = hero_at(owner, "scene")
    jot(campaign, "The tide was out.")
    player = visit(owner)
    page = player.page
    page.goto(leave(campaign).get_absolute_url())
    expect(page.locator(".previously")).to_contain_text("The tide was out.")
    expect(player.box).to_be_hidden()
    player.key("Enter")
    expect(player.box).to_be_focused()
    player.more("Leave a line")
    page.keyboard.type("Mind the tide")
    page.reload()
    expect(page.get_by_label("Your private line")).to_have_value("Mind the tide")
    player.press("Go on")
    page.reload()
    expect(player.box).to_be_visible()
    assert line_of(campaign) == "Mind the tide"


def test_a_rolled_name_is_kept_in_place_and_then_completes_before_names_that_only_hold_its_letters(visit, owner):
    campaign, name = hero_at(owner, "scene"), words("name")[0]
    for other in (f"Aa{name.lower()}", f"Aunt {name}"):
        enrol(campaign, other)
    step(campaign, partial(asking.inspire, tables=["name"]), 1)
    player = visit(owner)
    page = player.page
    page.goto(campaign.get_absolute_url())
    page.get_by_role("button", name="in the cast").dblclick()
    expect(page.locator(".keeping")).to_contain_text("Kept as a character")
    player.box.fill(f"[[{name[:4].lower()}")
    names = page.get_by_role("listbox", name="The cast").get_by_role("option")
    expect(names).to_have_text([f"{each}character" for each in (name, f"Aunt {name}", f"Aa{name.lower()}")])


def test_a_full_pyramid_says_so(visit, owner):
    campaign = hero_at(owner, "ready")
    page = visit(owner).page
    page.goto(f"{campaign.get_absolute_url()}moves/skills/")
    page.get_by_role("button", name="Crafts").click()
    expect(page.get_by_text("The pyramid is full")).to_be_visible()
    page.get_by_role("button", name="Fight").click()
    expect(page.get_by_text("The pyramid is full")).to_be_hidden()


def test_previously_has_the_whole_height_though_a_choice_waits(visit, owner):
    campaign = campaign_at(owner, "deciding")
    jot(campaign, "The tide was out. " * 30)
    page = visit(owner).page
    page.goto(leave(campaign).get_absolute_url())
    expect(page.locator(".previously summary")).to_be_in_viewport(ratio=1)
