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
    player.desk.get_by_label("The scene’s title").fill(title)
    player.press("Begin the scene")


def end_scene(player):
    player.follow("End the scene")
    player.press("End the scene")


def ask(player, question, *throws):
    """At even odds."""
    player.desk.get_by_label("A question with").fill(question)
    player.roll("Even", *throws)


def use(player, skill, button, *throws):
    player.desk.get_by_role("radio", name=skill).check()
    player.roll(button, *throws)


def name_foe(player, name, *, count=None):
    """A mob of Average foes, or with no count a named one with Fight +3, two boxes and a mild consequence."""
    player.desk.get_by_label("Who is it?").fill(name)
    if count:
        player.desk.get_by_role("spinbutton", name="How many").fill(str(count))
    else:
        player.desk.get_by_label("A named foe").check()


def from_sheet(player, link):
    if player.sheet.is_hidden():
        player.button("Sheet", player.page.locator(".status")).click()
    player.follow(link, player.sheet)


def tour(player):
    """Stops at each main screen, and yields its name."""
    desk = player.desk
    begin(player, "Make my own")
    yield "play: hero"
    describe_hero(player)
    player.press("On to the skills")
    for skill in ("Investigate", "Will", "Fight"):
        player.button(skill).click()
    yield "play: pyramid"
    player.press("Keep this pyramid")
    player.follow("Later")
    desk.get_by_label("An aspect of the scene").fill("Rain on the skylight")
    begin_scene(player, "The night before")
    yield "play: scene"
    ask(player, "Is the witness alive?", "0+-0", "+++0", "15", "0-00")
    yield "play: answer"
    player.write("Alive, and not who she said she was.")
    player.follow("Take up the compel", player.offers)
    desk.get_by_label("Owes a thief").check()
    yield "play: compel"
    player.press("Accept")
    ask(player, "Is the door locked?", "0000")
    yield "four blanks"
    player.press("No, but", player.offers)
    player.throw("----", "----")
    player.follow("Roll", exact=True)
    yield "play: roll"
    use(player, "Lore", "Roll", "-000")
    yield "play: open roll"
    player.press("Let it stand")

    player.follow("Conflict")
    name_foe(player, "The Duke’s men", count=3)
    yield "play: conflict"
    player.press("Begin the conflict")
    player.follow("Add a foe")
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
    player.press("Concede")
    from_sheet(player, "Treat")
    yield "play: treatment"
    player.roll("Roll", "+000")
    player.press("Let it stand")

    player.follow("Contest")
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
    yield "play: new Goal"
    desk.get_by_role("textbox", name="Goal", exact=True).fill("Leave the city by dawn")
    player.press("Write it on the sheet")
    player.follow("End the scene")
    yield "play: end of scene"
    player.press("End the scene")
    player.follow("Reach a milestone")
    desk.get_by_role("radio", name="Major").check()
    player.press("Reach it")
    expect(player.heading).to_contain_text("changed?")
    yield "play: milestone"

    link = player.share()
    player.page.goto(link)
    yield "reader"
    player.page.goto(link + "?dice=on")
    yield "reader with dice"
