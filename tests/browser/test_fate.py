"""Fate Solo, as a newcomer plays it."""

import pytest
from playwright.sync_api import expect

from campaigns.journal.models import Entry
from tests.browser import fate
from tests.helpers.fate_stages import SKILL, hero_at
from tests.helpers.tab import url


@pytest.fixture
def player(visit, owner):
    return visit(owner).resume(hero_at(owner, "bare"))


@pytest.mark.journey
@pytest.mark.both_databases
def test_three_scenes_with_a_surprise_a_compel_and_a_conflict(visit, owner):
    player = fate.begin(visit(owner))
    desk, journal, points = player.desk, player.journal, player.side.locator(".figures")
    factor, foes = points.locator("b").last, player.page.locator(".foes")
    loads = []
    player.page.on("load", lambda page: loads.append(page.url))

    fate.begin_scene(player, "Pier Nine")
    player.write("The ashes were still warm.")
    fate.ask(player, "Is the watchman here?", "+000", "++00")
    journal.locator("summary", has_text="Is the watchman here?").click()
    expect(journal.get_by_text("short of 3")).to_be_visible()
    fate.end_scene(player)
    expect(factor).to_have_text("1")

    # The dice that fell short in the first scene are enough now.
    fate.begin_scene(player, "The pawnshop")
    fate.ask(player, "Is my brother in?", "+000", "++00", "15")
    expect(journal.locator(".surprising")).to_contain_text("A minor surprise, and a good one")
    expect(factor).to_have_text("0")
    player.follow("Take the compel", player.offers)
    desk.get_by_label("Lies for her brother").check()
    player.press("Accept")
    expect(points).to_contain_text("5 fate points")
    expect(player.offers.get_by_role("link", name="Take the compel")).to_have_count(0)
    fate.end_scene(player)
    expect(factor).to_have_text("0")

    fate.begin_scene(player, "Tallow Street")
    fate.begin_conflict(player, "Dock thugs", count=3)
    fate.use(player, "Fight", "Defend", "-000", "++00")
    player.press("Let it stand")
    expect(player.heading).to_contain_text("Ida Marchetti takes 5 shifts.")
    desk.get_by_label("Name the mild").fill("Cracked rib")
    player.press("Absorb it")
    expect(player.side.locator(".ticked")).to_have_text("3 (ticked)")
    fate.use(player, "Fight", "Attack", "+000", "-000")
    expect(player.heading).to_contain_text("A tie")
    player.follow("Invoke")
    player.press("+2 : Raised over a pawnshop")
    expect(points).to_contain_text("4 fate points")
    player.press("Let it stand")
    expect(foes).to_contain_text("Average (+1)")
    expect(foes).not_to_contain_text("together")
    fate.use(player, "Fight", "Attack", "+000", "0000")
    player.press("Let it stand")
    expect(foes).to_have_count(0)
    expect(player.side.locator(".ticked")).to_have_count(0)
    expect(player.side).to_contain_text("Cracked rib")
    fate.end_scene(player)
    player.follow("New scene")
    expect(player.heading).to_have_text("Scene 4")
    assert not loads

    friend = visit().page
    friend.goto(player.share())
    expect(friend.get_by_role("heading", level=3)).to_have_text(["Pier Nine", "The pawnshop", "Tallow Street"])
    expect(friend.locator(".prose")).to_have_text(["The ashes were still warm."])
    friend.get_by_role("link", name="Show the dice").click()
    expect(friend.get_by_text("A minor surprise, and a good one")).to_be_visible()


def test_skills_are_tapped_into_the_pyramid_and_out_again(visit, owner):
    player = fate.begin(visit(owner), "Make my own")
    fate.describe_hero(player)
    player.press("On to the skills")
    for skill in ("Will", "Fight", "Lore", "Drive", "Fight", "Notice"):
        player.button(skill).click()
    expect(player.desk.get_by_role("button", pressed=True)).to_have_text(["Drive", "Lore", "Notice", "Will"])
    expect(player.desk.locator(".places option:checked").nth(1)).to_have_text("Notice")
    player.press("Keep this pyramid")
    player.follow("Open the sheet", player.side)
    ranks = player.desk.locator(".pyramid dd")
    expect(ranks.nth(0)).to_have_text("Will")
    expect(ranks.nth(1)).to_have_text("Lore Notice")
    expect(ranks.nth(2)).to_have_text("Drive empty empty")


def test_the_first_scene_opens_on_its_prompt_with_a_place_to_ask(player):
    expect(player.box).to_be_in_viewport(ratio=1)
    expect(player.box).to_have_attribute("placeholder", Entry.objects.exclude(scene="").get().fact.prompt)
    expect(player.desk.get_by_role("link", name="Ask", exact=True)).to_be_in_viewport(ratio=1)


def test_a_skill_is_chosen_by_keyboard(player):
    player.follow("Roll", exact=True)
    player.button("Investigate").focus()
    player.page.keyboard.press("Tab")
    player.key("Enter")
    expect(player.waiting).to_contain_text("Empathy")


def test_a_failure_offers_the_invokes_and_a_second_paid_one_is_refused(player):
    fate.roll(player, "Fight", "---0")
    for _ in range(2):
        player.follow("Invoke")
        player.press("+2 : Raised over a pawnshop")
    expect(player.desk.locator(".error", has_text="An aspect takes one paid invoke")).to_be_in_viewport()
    player.follow("Close")
    expect(player.heading).to_contain_text("Failure, −2, unless you pay.")
    expect(player.side.locator(".figures")).to_contain_text("3 fate points")


def test_a_conflict_stays_with_the_foe_last_chosen(player):
    fate.begin_conflict(player, "Dock thugs", count=3)
    player.more("Add a foe")
    fate.name_foe(player, "Varga")
    player.press("Add the foe")
    against = player.desk.get_by_label("Against")
    against.select_option(label="Varga, Athletics +2")
    fate.use(player, "Fight", "Attack", "++00", "0000")
    player.press("Let it stand")
    expect(player.heading).to_contain_text("Varga takes 1 shift.")
    player.press("Absorb it")
    expect(against.locator("option:checked")).to_have_text("Varga, as fits")
    expect(player.desk.locator(".pairings > span").last).to_contain_text("against Fight +3")


def test_after_a_reload_the_dock_names_the_skill_that_it_will_roll(player):
    fate.begin_conflict(player, "Dock thugs", count=3)
    player.desk.locator("select[name=skill]").select_option(str(SKILL["Investigate"]))
    # The fields come back long before htmx does.
    player.page.route("**/htmx*.js", lambda route: (player.page.wait_for_timeout(300), route.continue_()))
    player.page.reload()
    expect(player.desk.locator(".pairings")).to_contain_text("Defend: Investigate")


def test_two_stress_boxes_are_refused_and_the_ticks_kept(player):
    fate.begin_conflict(player, "Dock thugs", count=3)
    fate.use(player, "Fight", "Defend", "-000", "0000")
    player.press("Let it stand")
    player.more("Absorb it another way")
    player.desk.get_by_text("More ways").click()
    player.desk.get_by_label("Another way").check()
    for box in ("Box 1", "Box 2"):
        player.desk.get_by_role("checkbox", name=box).check()
    player.press("Absorb it")
    expect(player.desk.get_by_text("at most one stress box")).to_be_in_viewport()
    expect(player.desk.get_by_role("checkbox", name="Box", checked=True)).to_have_count(2)


def test_a_contest_keeps_its_skill_from_one_exchange_to_the_next(visit, owner):
    player = visit(owner)
    player.page.goto(url("play", hero_at(owner, "contest")))
    fate.use(player, "Notice", "Roll the exchange", "0000", "0000")
    player.press("Let it stand")
    expect(player.desk.locator("option:checked")).to_have_text(["Notice +4", "Fair (+2)"])
