"""Each game, from a new campaign."""

from selenium.webdriver import Keys

from tests.engines.player import PHONE


def test_an_expedition_of_post_factum_solo(player):
    player.begin()
    player.press("Roll their Resources")
    player.find("#journal .die")
    player.press("Roll the reason")
    player.press("Plan the expedition")
    player.find("#forecast-1", "all die")
    player.click("#desk label", "My own dice")
    player.press("Roll the number")
    player.throw("1")
    player.press("Set out")
    player.throw("4", "3")
    player.press("Face the danger")
    player.throw("6 6 6")
    player.press("Spend nothing")
    player.find("#journal .fallen")
    player.press("Undo")
    player.gone("#journal .fallen")
    player.press("Spend nothing")
    player.write("We buried him under the ford stone.")
    player.more("Let Afterword roll the dice")
    player.press("Arrive")
    player.press("Come home")

    player.reload()
    player.find("#journal .prose", "We buried him under the ford stone.")
    player.find("#desk :is(a, button)", "XP")


def test_a_scene_of_fate_solo_on_a_narrow_screen(player):
    player.resize(*PHONE)
    player.begin("Fate Solo", "Ida Marchetti")
    player.type("#desk [name=title]", "The night before")
    player.press("Begin the scene")
    player.gone("#side, #ways, #more, #shortcuts")
    player.click(".masthead button", "Sheet")
    player.click("#side :is(a, button)", "Investigate")
    player.gone("#side")
    player.find("#waiting .die")
    player.press("Let it stand")
    player.find("#journal .event", "Investigate")

    player.press("More")
    player.type("#more [type=search]", "end the scene")
    player.gone(".moves [data-command=ask]")
    player.keys(Keys.ENTER)
    player.press("End the scene")
    player.find("#desk .primary", "New scene")
    assert player.run("return document.documentElement.scrollWidth <= innerWidth")
    player.click(".masthead button", "Menu")
    player.leave_by("Journal")
    player.find("main", "The night before")


def test_a_sheet_of_any_game(player):
    player.begin("Any game")
    player.click("#side a", "Add a sheet")
    player.type("#desk [name=name]", "Maren")
    player.click("#desk label", "2d6 plus a stat")
    player.press("Add the sheet")
    player.press("Save")
    for _ in range(2):
        player.click("#side [aria-label^='Harm: one more']")
    player.find("#journal .remark", "Harm rises from 0 to 2")
    player.click("#side button", "Wits")
    player.find("#journal .event .die")


def test_menus_open_and_close(player):
    player.begin()
    player.press("Roll their Resources")
    player.press("More")
    player.find("#more")
    player.keys(Keys.ESCAPE)
    player.gone("#more")
    player.keys(Keys.ENTER)
    player.click("#more button", "Show all")
    player.click("#more button", "Keyboard shortcuts")
    player.find("#shortcuts")
    player.click("#shortcuts button", "Close")
    player.gone("#shortcuts")

    player.visit("/campaigns/")
    player.gone("#account")
    for _ in range(3):
        player.click(".masthead button", "Account")
    player.find("#account", "Signed in as")
    player.click("h1")
    player.gone("#account")
