"""Whole games of Post Factum Solo, as a newcomer plays them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.postfactum import begin, meet_danger
from tests.helpers.stages import campaign_at


def build(player, name, danger):
    player.desk.get_by_role("textbox", name="Name", exact=True).fill(name)
    player.desk.get_by_role("spinbutton", name=danger).fill("6")
    player.press("Add to the party")


@pytest.mark.journey
@pytest.mark.both_databases
def test_from_sign_up_to_a_second_expedition_and_a_friend_reading(visit):
    player = visit()
    page = player.page
    player.sign_up("Élodie")
    page.get_by_label("From the fantasy dangers").check()
    player.leave_by("Begin")
    loads = []
    page.on("load", lambda page: loads.append(page.url))

    player.follow("Build the first adventurer")
    build(player, "Isolde", "Physical attacks")
    player.follow("Add an adventurer")
    build(player, "Борис", "Getting lost")
    player.desk.get_by_label("Their safe place").fill("The mill")
    player.roll("Roll their Resources", "1 2")
    expect(player.journal).to_contain_text("The mill")

    player.roll("Roll the reason", "1")
    page.get_by_label("Give this expedition a title").fill("The quiet well")
    page.keyboard.press("Enter")
    expect(player.box).to_be_focused()
    player.write("The well went *quiet*.")
    expect(player.notes.locator("em")).to_have_text("quiet")
    player.follow("Plan the expedition")
    player.roll("Roll the number", "1")
    player.roll("Set out", "6", "2")
    player.roll("Face the danger", "5 5")
    expect(player.desk).to_contain_text("Isolde will die")
    player.press("Spend nothing")
    expect(player.journal).to_contain_text("Борис is at the front now")
    expect(player.box).to_have_attribute("placeholder", re.compile(r"^[\w ]+\. .*Isolde"))
    player.box.fill("The ice gave way.")
    player.press("Next: epitaph")
    expect(player.box).to_have_attribute("placeholder", re.compile("Isolde"))
    expect(player.journal.locator(".note:has(+ .event .fallen)")).to_contain_text("The ice gave way.")
    player.write("She went first, as always.")

    player.press("Arrive")
    player.roll("Come home", "4")
    player.follow("Spend 6 XP")
    expect(player.heading).to_have_text("6 XP to spend")
    player.follow("Level up")
    player.desk.get_by_label("Maximum SP").check()
    player.press("Spend")
    player.follow("Open the sheet", player.side)
    expect(player.desk).to_contain_text("7/7 SP")
    player.follow("Back to the story")
    player.roll("Roll the reason", "2")
    expect(player.journal.get_by_text("Expedition 2", exact=True)).to_be_visible()
    assert not loads

    friend = visit().page
    friend.goto(player.share())
    friend.get_by_text("Contents").click()
    friend.get_by_role("link", name="Expedition 1: The quiet well").click()
    expect(friend.locator(".prose")).to_have_text(
        ["The well went quiet.", "The ice gave way.", "She went first, as always."]
    )
    expect(friend.get_by_role("textbox")).to_have_count(0)
    expect(friend.get_by_text("real dice")).to_have_count(0)
    friend.get_by_role("link", name="Show the dice").click()
    expect(friend.get_by_text("real dice").first).to_be_visible()
    player.leave_by("Revoke")
    assert friend.reload().status == 404


def test_an_expedition_without_javascript(visit, owner):
    player = begin(visit(owner, java_script_enabled=False))
    meet_danger(player)
    player.more("Spend Resources by hand")
    player.desk.get_by_role("spinbutton").first.fill("2")
    player.press("Update the figures")
    expect(player.desk).to_contain_text("That spends 2 Resources")
    player.press("Spend as shown")
    player.write("It cost us the rope.")
    player.press("Arrive")
    player.roll("Come home", "1 1 1 1")
    expect(player.journal).to_contain_text("Homecoming")
    player.press("Undo")
    expect(player.next_action).to_have_text("Come home")
    expect(player.notes).to_have_text(["It cost us the rope."])


def test_a_title_and_a_telling_outlast_a_reload_and_a_reopened_roll(visit, owner):
    player = visit(owner).resume(campaign := campaign_at(owner, "called"))
    page = player.page
    page.route("**/title/", lambda route: route.abort())
    page.get_by_label("Give this expedition a title").fill("The dry river")
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/title/")):
        page.reload()
    with page.expect_response("**/title/"):
        page.unroute("**/title/")
    assert campaign.entries.last().title == "The dry river"

    player.resume(campaign := campaign_at(owner, "road")).roll("Face the danger", "3 3")
    player.box.fill("The reeds burned.")
    player.press("Spend Resources after all", player.waiting)
    assert campaign.notes.latest("number").markdown == "The reeds burned."
