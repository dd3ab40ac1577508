"""Short cuts through a game of Fate Solo. The ready-made hero is Ida Marchetti, with Fight +1 and Investigate +5."""

from playwright.sync_api import expect


def begin(player, hero="Ida Marchetti"):
    player.page.goto("/campaigns/new/")
    player.page.get_by_role("radio", name="Fate Solo").check()
    player.page.get_by_role("radio", name=hero).check()
    player.leave_by("Begin")
    return player


def describe_hero(player):
    fields = {"Name": "Mara Voss", "High Concept": "An honest judge", "Trouble": "Owes a thief", "Goal": "Try the Duke"}
    for label, text in fields.items():
        player.desk.get_by_role("textbox", name=label, exact=True).fill(text)


def begin_scene(player, title):
    if player.box.is_visible():
        player.follow("New scene")
    player.desk.get_by_label("The scene’s title").fill(title)
    player.press("Begin the scene")


def end_scene(player):
    player.more("End the scene")
    player.press("End the scene")


def ask(player, question, *throws):
    """At even odds, on the oracle's card."""
    if player.box.is_visible():
        player.more("Ask the oracle")
    player.desk.get_by_label("A question with").fill(question)
    player.roll("Even", *throws)


def roll(player, skill, *throws):
    """Against the usual opposition."""
    player.follow("Roll", exact=True)
    player.roll(skill, *throws)


def use(player, skill, button, *throws):
    """In a conflict or a contest."""
    skills = player.desk.locator("select[name=skill]")
    skills.select_option(skills.locator("option", has_text=skill).get_attribute("value"))
    player.roll(button, *throws)


def name_foe(player, name, *, count=None):
    """A mob of Average foes, or with no count a named one with Fight +3, two boxes and a mild consequence."""
    player.desk.get_by_label("Who is it?").fill(name)
    if count:
        player.desk.get_by_role("spinbutton", name="How many").fill(str(count))
    else:
        player.desk.get_by_label("A named foe").check()


def begin_conflict(player, name, *, count=None):
    player.more("Begin a conflict")
    name_foe(player, name, count=count)
    player.press("Begin the conflict")


def from_sheet(player, link):
    player.follow("Open the sheet", player.sides())
    player.follow(link)


def tour(player):
    """Stops at each main screen, and yields its name. At those called "play", nothing lies over the dock."""
    desk = player.desk
    begin(player, "Make my own")
    yield "play: hero"
    describe_hero(player)
    player.press("On to the skills")
    yield "play: pyramid"
    for skill in ("Investigate", "Will", "Fight"):
        player.button(skill).click()
    yield "the pyramid, begun"
    player.press("Keep this pyramid")
    yield "play: stunt"
    player.follow("Later")
    yield "play: before the story"
    player.follow("New scene")
    yield "play: framing"
    desk.get_by_label("An aspect of the scene").fill("Rain on the skylight")
    begin_scene(player, "The night before")
    yield "play: scene"
    player.box.fill("The door gives. Is anyone in?")
    yield "play: asking from the box"
    player.box.fill("/")
    expect(player.page.get_by_role("listbox", name="Moves")).to_be_visible()
    yield "the moves after a slash"
    player.box.fill("")
    player.follow("Ask", exact=True)
    yield "play: oracle"
    ask(player, "Is the witness alive?", "0+-0", "+++0", "15", "0-00")
    yield "play: answer"
    player.journal.locator(".event summary").last.click()
    yield "play: an opened event"
    player.write("Alive, and not who she said she was.")
    player.follow("Take the compel", player.offers)
    desk.get_by_label("Owes a thief").check()
    yield "play: compel"
    player.press("Accept")
    ask(player, "Is the door locked?", "0000")
    yield "play: four blanks"
    player.press("your way")
    yield "play: real Fate dice"
    player.throw("----", "----")
    player.follow("Roll", exact=True)
    yield "play: roll"
    player.roll("Lore", "-000")
    yield "play: open roll"
    player.follow("Invoke")
    yield "play: invokes"
    player.follow("Close")
    player.press("Let it stand")

    player.more("Begin a conflict")
    name_foe(player, "The Duke’s men", count=3)
    yield "play: conflict"
    player.press("Begin the conflict")
    player.more("Add a foe")
    name_foe(player, "Varga")
    yield "play: named foe"
    player.press("Add the foe")
    yield "play: fight"
    use(player, "Fight", "Defend", "---0", "+++0")
    player.press("Let it stand")
    yield "play: absorb"
    desk.get_by_label("Name the mild").fill("Cracked rib")
    player.press("Absorb it")
    yield "play: hurt"
    player.button("More").click()
    yield "More"
    player.page.keyboard.press("Escape")
    player.more("Concede")
    sides = player.sides()
    sides.locator("summary", has_text="Cracked rib").click()
    yield "the sides, with an aspect's offers"
    player.follow("Open the sheet", sides)
    yield "play: sheet"
    player.follow("Treat")
    yield "play: treatment"
    player.roll("Roll", "+000")
    player.press("Let it stand")

    player.more("Begin a contest")
    desk.get_by_label("What is at stake?").fill("Reach the ferry first")
    desk.get_by_label("Against whom").fill("The watch")
    player.press("Begin the contest")
    use(player, "Will", "Roll the exchange", "+000", "0000")
    player.press("Let it stand")
    yield "play: contest"
    use(player, "Will", "Roll the exchange", "0000", "0000")
    player.press("Let it stand")
    from_sheet(player, "End it")
    yield "play: Goal"
    player.press("Achieved")
    player.more("Name a new Goal")
    yield "play: new Goal"
    desk.get_by_role("textbox", name="Goal", exact=True).fill("Leave the city by dawn")
    player.press("Write it on the sheet")
    player.more("End the scene")
    yield "play: end of scene"
    player.press("End the scene")
    player.more("Reach a milestone")
    desk.get_by_role("radio", name="Major").check()
    player.press("Reach it")
    player.follow("Choose what changes")
    expect(player.heading).to_contain_text("changed?")
    yield "play: milestone"

    link = player.share()
    player.page.goto(link)
    yield "reader"
    player.page.goto(link + "?dice=on")
    yield "reader with dice"
