"""Short cuts through a game of Post Factum Solo with the first ready-made party."""

from playwright.sync_api import expect


def begin(player):
    player.page.goto("/campaigns/new/")
    player.leave_by("Begin")
    player.roll("Roll their Resources", "3 3 3 3")
    player.more("Let Afterword roll the dice")
    return player


def open_plan(player):
    player.press("Roll the reason")
    player.follow("Plan the expedition")


def set_out(player, row="6", dice="2"):
    """Leaves the party before one danger: by default of 2d6, from the table's last row."""
    player.roll("Roll the reason", "1")
    player.follow("Plan the expedition")
    player.roll("Roll the number", "1")
    player.roll("Set out", row, dice)


def meet_danger(player):
    """Leaves its roll waiting."""
    set_out(player)
    player.roll("Face the danger", "4 4")
    player.press("Spend Resources after all", player.waiting)
    player.follow("Close")


def tour(player, owner):
    """Stops at each main screen, and yields its name. At those called "play", nothing lies over the dock."""
    page = player.page
    for address in ("/", "/accounts/signup/", "/rules/"):
        page.goto(address)
        yield address
    player.sign_in(owner)
    page.goto("/campaigns/new/")
    yield "new campaign"
    player.leave_by("Begin")
    yield "play: muster"
    player.follow("Add an adventurer")
    yield "play: builder"
    player.follow("Close")
    player.follow("Gather the party")
    player.roll("Roll their Resources", "3 3 3 3")
    yield "play: at home"
    player.roll("Roll the reason", "1")
    player.box.fill("A word without end: " + "o" * 120)
    yield "play: writing"
    player.write("A word without end: " + "o" * 120)
    player.edit("The well went quiet.")
    yield "play: a note being edited"
    player.press("Save", player.journal)
    player.button("More").click()
    yield "More"
    page.keyboard.press("Escape")
    sides = player.sides()
    yield "the sides"
    player.follow("Open the sheet", sides)
    yield "play: sheet"
    player.follow("Close")

    player.follow("Plan the expedition")
    player.roll("Roll the number", "7")
    yield "play: refused dice"
    player.follow("Cancel")
    expect(player.desk.locator("#forecast-1")).to_contain_text("all die")
    yield "play: plan"
    player.roll("Roll the number", "1")
    player.follow("Change the table")
    yield "play: setting out"
    player.roll("Set out", "4", "3")
    yield "play: road"
    player.roll("Face the danger", "6 6 6")
    yield "play: danger"
    player.more("Spend Resources by hand")
    yield "play: spending by hand"
    player.follow("Close")
    player.press("Spend nothing")
    yield "play: a death"
    player.press("Arrive")
    player.roll("Come home", "1 1 1")
    yield "play: homecoming"
    player.follow("XP")
    expect(player.heading).to_contain_text("XP to spend")
    yield "play: levelling"
    player.follow("Close")

    set_out(player, "4", "4")
    player.roll("Face the danger", "6 6 6 6")
    player.press("Spend nothing")
    expect(player.next_action).to_have_text("Raise a new party")
    yield "play: the end of the party"
    link = player.share()
    yield "share"
    page.goto("/campaigns/")
    yield "shelf"
    page.goto(link + "?dice=on")
    yield "reader"
