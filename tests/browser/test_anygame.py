"""Any game in a browser: building a sheet, playing from it, and keeping the screen calm."""

import pytest
from msgspec.structs import replace as changed
from playwright.sync_api import expect

from campaigns.games.anygame.game import ANY_GAME
from campaigns.games.anygame.rules import building
from campaigns.games.anygame.rules.parts import CounterPart, NumberPart
from campaigns.play.demo import performing
from tests.browser import in_view
from tests.browser.player import LAPTOP, PHONE
from tests.browser.test_look import in_both_themes, violations
from tests.helpers.anygame_stages import OTHERS, cards, part, with_parts
from tests.helpers.playing import play
from tests.helpers.tab import url


@pytest.mark.journey
def test_from_a_title_to_a_sheet_a_roll_and_a_card(visit, owner):
    player = visit(owner)
    page = player.page
    page.goto("/campaigns/new/")
    page.get_by_label("Any game").check()
    player.leave_by("Begin")
    expect(player.box).to_be_focused()
    player.write("The ferry did not come.")
    player.follow("Add a sheet", player.side)
    player.desk.get_by_label("Name").fill("Maren")
    player.desk.get_by_label("2d6 plus a stat").check()
    player.press("Add the sheet")
    player.desk.get_by_label("Wits", exact=True).fill("9")
    player.press("Save, and change its parts")
    player.follow("Deck Playing cards")
    player.desk.get_by_label("Name", exact=True).fill("Omens")
    expect(player.desk.get_by_label("Cards can come reversed")).to_be_hidden()
    player.desk.get_by_label("tarot").check()
    expect(player.desk.get_by_label("Cards can come reversed")).to_be_checked()
    player.press("Add it")
    player.press("Done")
    player.press("Roll Wits", player.side)
    expect(player.journal.locator(".event").last).to_contain_text("You do it")
    player.box.fill("She turned one over.\n/omens")
    player.key("Enter")
    expect(player.journal.locator(".event").last.locator("summary .playing-card")).to_be_visible()
    expect(player.notes.last).to_have_text("She turned one over.")
    expect(page).to_have_title("Maren · Afterword")


@pytest.mark.parametrize("screen", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_no_press_is_lost_to_an_answer_that_comes_while_the_button_is_down(visit, owner, screen):
    campaign = with_parts(owner, CounterPart(name="Health", high=9, value=9))
    player = visit(owner, **screen).resume(campaign)
    less, mouse = player.button("Health: one less", player.sides()), player.page.mouse
    with player.page.expect_response("**/adjust/**"), player.page.expect_event("requestfinished"):
        held = []
        player.page.route("**/adjust/**", lambda route: held.append(route), times=1)
        less.click()
        mouse.down()
        held[0].continue_()
    mouse.up()
    for _ in range(3):
        less.click()
    expect(player.side.locator(".now")).to_have_text("4")
    expect(less).to_be_focused()
    expect(player.journal).to_contain_text("Health falls from 9 to 4")


@pytest.mark.parametrize(("screen", "words", "controls"), [(LAPTOP, 60, 15), (PHONE, 40, 14)], ids=["laptop", "phone"])
def test_sixty_parts_put_no_more_in_the_middle(visit, owner, screen, words, controls):
    campaign = performing.perform(owner, ANY_GAME)
    kinds = (NumberPart(name=""), CounterPart(name="", high=5), *OTHERS)
    parts = [changed(kinds[at % len(kinds)], name=f"Part {at}") for at in range(60)]
    for name in ("Osk", "The fen", "Maren"):
        play(campaign, building.add_sheet, name=name, is_world=name == "The fen", parts=parts)
    page = visit(owner, **screen).resume(campaign).page
    assert in_view.words(page) >= words
    page.locator("#sides, .masthead").evaluate_all("(all) => all.forEach((each) => each.style.visibility = 'hidden')")
    assert len(in_view.controls(page)) <= controls


def test_axe_finds_nothing_on_any_card_and_none_is_wider_than_a_phone(visit, owner):
    page, campaign = visit(owner, **PHONE).page, with_parts(owner)
    addresses = [
        url("move", campaign, name, **about)
        for name, about in cards(campaign)
        if "sheet" not in about or "set" not in name
    ]

    def screens():
        for address in (url("sheet", campaign), *addresses):
            page.goto(address)
            page.evaluate("document.querySelectorAll('#desk details').forEach((each) => each.open = true)")
            assert page.locator("#desk > .desk").evaluate("(each) => each.scrollWidth <= each.clientWidth"), address
            yield address

    found = violations(page, screens(), within="#desk")
    page.set_viewport_size(LAPTOP["viewport"])
    page.goto(url("play", performing.perform(owner, ANY_GAME)))
    found += violations(page, in_both_themes(page, ["the demonstration"]))
    assert not found, "\n".join(found)


def test_a_half_built_roll_outlives_a_detour(visit, owner):
    campaign = with_parts(owner)
    player = visit(owner)
    player.page.goto(url("move", campaign, "set-roll", part=part(campaign, "Action").number, whole=1))
    player.desk.get_by_label("Rolling under").check()
    player.desk.get_by_label("At or under", exact=True).fill("Just barely")
    player.follow("Close")
    player.follow("Add and arrange")
    player.follow("Change the Roll Action")
    expect(player.desk.get_by_label("At or under", exact=True)).to_have_value("Just barely")


def test_presses_stay_with_the_character_and_the_parts_that_were_unfolded(visit, owner):
    campaign = with_parts(owner, *(CounterPart(name=f"Meter {at}", high=9, value=9) for at in range(36)))
    play(campaign, building.add_sheet, name="Osk", parts=OTHERS)
    player = visit(owner, **PHONE).resume(campaign)
    player.sides().get_by_role("heading", name="Maren").tap()
    expect(player.side.locator(".character[open] .rest")).to_contain_text("Meter 35 9")
    player.side.get_by_text("4 more").tap()
    for _ in range(2):
        player.press("Meter 35: one less", player.side)
    assert part(campaign, "Meter 35").value == 7
    expect(player.page.locator("#status")).to_contain_text("Maren:")


def test_a_command_takes_an_amount_or_a_title(visit, owner):
    player = visit(owner).resume(with_parts(owner))
    for command, shown in (
        ("/health -2", "Health falls from 5 to 3"),
        ("/lore +4", "Lore + 4"),
        ("/roll d1+Lore", "= 4"),
    ):
        player.box.fill(command)
        player.key("Enter")
        expect(player.journal.locator(".entry").last).to_contain_text(shown)
        expect(player.box).to_have_value("")
    player.box.fill("/chapter The barrow")
    player.key("Enter")
    player.press("Begin the scene")
    expect(player.journal.get_by_role("heading", level=2)).to_have_text("The barrow")
