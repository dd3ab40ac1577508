"""Short cuts through a game of Post Factum Solo with the first ready-made party."""

from playwright.sync_api import expect


def begin(player):
    player.page.goto("/campaigns/new/")
    player.leave_by("Begin")
    player.roll("Roll their Resources", "3 3 3 3")
    player.desk.get_by_label("My own dice").uncheck()
    return player


def set_out(player):
    """Leaves the party before one danger of 2d6, from the table's last row."""
    player.roll("Roll the reason", "1")
    player.roll("Roll the number", "1")
    player.roll("Roll the route", "6", "2")


def meet_danger(player):
    set_out(player)
    player.roll("Face the danger", "4 4")


def tour(player, owner):
    """Stops at each main screen, and yields its name."""
    for address in ("/", "/accounts/signup/", "/rules/"):
        player.page.goto(address)
        yield address
    player.sign_in(owner)
    player.page.goto("/campaigns/new/")
    yield "new campaign"
    player.leave_by("Begin")
    yield "play: muster"
    player.follow("Add an adventurer")
    yield "play: builder"
    player.follow("Cancel")
    player.roll("Roll their Resources", "3 3 3 3")
    player.roll("Roll the reason", "1")
    player.write("A word without end: " + "o" * 120)
    player.roll("Roll the number", "7")
    yield "play: refused dice"
    player.follow("Cancel")
    yield "play: plan"
    player.roll("Roll the number", "1")
    player.roll("Roll the route", "4", "3")
    player.roll("Face the danger", "6 6 6")
    yield "play: danger"
    player.press("Spend nothing")
    player.roll("Come home", "1 1 1")
    expect(player.heading).to_contain_text("XP to spend")
    yield "play: home"
    link = player.share()
    yield "share"
    player.page.goto("/campaigns/")
    yield "shelf"
    player.page.goto(link + "?dice=on")
    yield "reader"
