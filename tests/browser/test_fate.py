"""Fate Solo, as a newcomer plays it."""

import pytest
from playwright.sync_api import expect

from tests.browser import fate


@pytest.fixture
def player(visit, owner):
    player = fate.begin(visit(owner))
    fate.begin_scene(player, "Pier Nine")
    return player


def test_three_scenes_with_a_surprise_a_compel_and_a_conflict(visit, owner):
    player = fate.begin(visit(owner))
    desk, journal, points = player.desk, player.journal, player.sheet.locator(".pool")
    factor = player.margin.locator(".factor b")
    loads = []
    player.page.on("load", lambda page: loads.append(page.url))

    fate.begin_scene(player, "Pier Nine")
    player.write("The ashes were still warm.")
    fate.ask(player, "Is the watchman here?", "+000", "++00")
    expect(journal.locator(".surprise-roll")).to_contain_text("short of 3")
    fate.end_scene(player)
    expect(factor).to_have_text("1")

    # The dice that fell short in the first scene are enough now.
    fate.begin_scene(player, "The pawnshop")
    fate.ask(player, "Is my brother in?", "+000", "++00", "15")
    expect(journal.locator(".surprise")).to_contain_text("A minor surprise, and a good one")
    expect(factor).to_have_text("0")
    player.follow("Take up the compel", player.offers)
    desk.get_by_label("Lies for her brother").check()
    player.press("Accept")
    expect(points).to_contain_text("5 fate points")
    expect(player.offers.get_by_role("link", name="Take up the compel")).to_have_count(0)
    fate.end_scene(player)
    expect(factor).to_have_text("0")

    fate.begin_scene(player, "Tallow Street")
    player.follow("Conflict")
    fate.name_foe(player, "Dock thugs", count=3)
    player.press("Begin the conflict")
    fate.use(player, "Fight", "Defend", "-000", "++00")
    player.press("Let it stand")
    expect(player.heading).to_have_text("Ida Marchetti takes 5 shifts")
    desk.get_by_label("Name the mild").fill("Cracked rib")
    player.press("Absorb it")
    expect(player.sheet.locator(".ticked")).to_have_text("3 (ticked)")
    fate.use(player, "Fight", "Attack", "+000", "-000")
    expect(player.heading).to_contain_text("A tie")
    desk.get_by_text("Invoke an aspect").click()
    player.press("+2 : Raised over a pawnshop")
    expect(points).to_contain_text("4 fate points")
    player.press("Let it stand")
    expect(desk.locator(".foes")).to_contain_text("Average (+1)")
    expect(desk.locator(".foes")).not_to_contain_text("together")
    fate.use(player, "Fight", "Attack", "+000", "0000")
    player.press("Let it stand")
    expect(desk.locator(".foes")).to_have_count(0)
    expect(player.sheet.locator(".ticked")).to_have_count(0)
    expect(player.sheet).to_contain_text("Cracked rib")
    fate.end_scene(player)
    expect(player.heading).to_have_text("Scene 4")
    assert not loads

    friend = visit().page
    friend.goto(player.share())
    expect(friend.get_by_role("heading", level=3)).to_have_text(["Pier Nine", "The pawnshop", "Tallow Street"])
    expect(friend.locator(".prose")).to_have_text(["The ashes were still warm."])
    expect(friend.get_by_text("A good minor surprise")).to_be_visible()


def test_skills_are_tapped_into_the_pyramid_and_out_again(visit, owner):
    player = fate.begin(visit(owner), "Make my own")
    fate.describe_hero(player)
    player.press("On to the skills")
    for skill in ("Will", "Fight", "Lore", "Drive", "Fight", "Notice"):
        player.button(skill).click()
    expect(player.desk.get_by_role("button", pressed=True)).to_have_text(["Drive", "Lore", "Notice", "Will"])
    expect(player.desk.locator(".places option:checked").nth(1)).to_have_text("Notice")
    player.press("Keep this pyramid")
    ranks = player.sheet.locator(".pyramid dd")
    expect(ranks.nth(0)).to_have_text("Will")
    expect(ranks.nth(1)).to_have_text("Lore Notice")
    expect(ranks.nth(2)).to_have_text("Drive empty empty")


def test_the_first_scene_opens_on_its_prompt_with_a_place_to_ask(player):
    expect(player.newest_box).to_be_in_viewport(ratio=1)
    expect(player.next_action).to_be_in_viewport(ratio=1)


def test_a_skill_is_chosen_with_the_arrow_keys(player):
    player.follow("Roll", exact=True)
    player.desk.get_by_role("radio", name="Investigate").focus()
    player.page.keyboard.press("ArrowRight")
    player.key("Enter")
    expect(player.desk.locator(".side").first).to_contain_text("Empathy")


def test_a_failure_unfolds_the_invokes_and_a_second_paid_one_is_refused(player):
    player.follow("Roll", exact=True)
    fate.use(player, "Fight", "Roll", "---0")
    player.press("+2 : Raised over a pawnshop")
    player.press("+2 : Raised over a pawnshop")
    expect(player.desk.get_by_text("An aspect takes one paid invoke")).to_be_in_viewport()
    expect(player.heading).to_have_text("Failure shifts: −2")
    expect(player.sheet.locator(".pool")).to_contain_text("3 fate points")


def test_a_conflict_stays_with_the_foe_last_chosen(player):
    player.follow("Conflict")
    fate.name_foe(player, "Dock thugs", count=3)
    player.press("Begin the conflict")
    player.follow("Add a foe")
    fate.name_foe(player, "Varga")
    player.press("Add the foe")
    against = player.desk.get_by_label("Against")
    against.select_option(label="Varga, Athletics +2")
    fate.use(player, "Fight", "Attack", "++00", "0000")
    player.press("Let it stand")
    expect(player.heading).to_have_text("Varga takes 1 shift")
    player.press("Absorb it")
    expect(against.locator("option:checked")).to_have_text("Varga, Athletics +2")


def test_two_stress_boxes_are_refused_and_the_ticks_kept(player):
    player.follow("Conflict")
    fate.name_foe(player, "Dock thugs", count=3)
    player.press("Begin the conflict")
    fate.use(player, "Fight", "Defend", "-000", "0000")
    player.press("Let it stand")
    player.desk.get_by_text("More ways").click()
    player.desk.get_by_label("Another way").check()
    for box in ("Box 1", "Box 2"):
        player.desk.get_by_role("checkbox", name=box).check()
    player.press("Absorb it")
    expect(player.desk.get_by_text("at most one stress box")).to_be_in_viewport()
    expect(player.desk.get_by_role("checkbox", name="Box", checked=True)).to_have_count(2)
