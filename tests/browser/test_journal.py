"""The aids to writing, and the journal's own pages."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from campaigns.journal.models import Entry
from tests.browser.postfactum import meet_danger
from tests.browser.test_look import violations
from tests.helpers.stages import campaign_at


def add_to_cast(player, *names):
    play = player.page.url.partition("#")[0]
    for name in names:
        player.page.goto(play + "cast/new/?kind=character")
        player.page.get_by_label("Name", exact=True).fill(name)
        player.leave_by("Save")
    player.page.goto(play)


def test_shortcuts_completion_and_the_preview(player):
    player.press("Roll the reason")
    add_to_cast(player, "Éowyn", "Leofric", "Brand")
    page, box, preview = player.page, player.box, player.dock.locator(".preview")
    options = page.get_by_role("listbox", name="The cast").get_by_role("option")
    box.fill("Run")
    box.press("Control+a")
    box.press("Control+b")
    expect(box).to_have_value("**Run**")
    box.press("Control+b")
    expect(box).to_have_value("Run")
    box.press("Control+b")
    player.button("Preview", player.dock).click()
    expect(preview.locator("strong")).to_have_text("Run")

    box.press("Control+End")
    page.keyboard.type(", [[eo")
    expect(options).to_contain_text(["Éowyn", "Leofric"])
    expect(options).to_have_count(2)
    box.press("ArrowDown")
    box.press("Enter")
    page.keyboard.type(" and [[")
    options.filter(has_text="Éowyn").click()
    page.keyboard.type("!")
    expect(box).to_have_value("**Run**, [[Leofric]] and [[Éowyn]]!")
    expect(preview).to_have_text("Run, Leofric and Éowyn!")
    player.button("Hide preview", player.dock).click()
    expect(preview).to_be_empty()

    player.press("Save", player.dock)
    with page.expect_event("load"):
        player.notes.get_by_role("link", name="Éowyn").click()
    expect(page.get_by_role("heading", name="Passages")).to_be_visible()
    expect(page.locator(".found span")).to_have_text(["Run, Leofric and Éowyn!"])


def test_a_note_is_added_in_the_past_and_dated_in_the_browsers_zone(visit, owner):
    player = visit(owner, timezone_id="Asia/Tokyo").resume(campaign_at(owner, "home"))
    player.press("Roll the reason")
    player.write("Later.")
    Entry.objects.update(made_at=datetime(2025, 3, 1, 20, 30, tzinfo=UTC))
    player.leave_by("Journal", "link")
    player.leave_by("Read", "link")
    first = player.journal.locator(".entry").first
    expect(first.locator("time")).to_have_text("2 Mar 2025, 05:30")
    first.hover()
    player.follow("Add a note", first)
    expect(player.editor).to_be_focused()
    player.page.keyboard.type("Earlier.")
    player.page.reload()
    expect(player.editor).to_have_value("Earlier.")
    player.editor.press("Control+Enter")
    expect(player.notes).to_have_text(["Earlier.", "Later."])
    player.page.reload()
    expect(player.notes).to_have_text(["Earlier.", "Later."])


def test_catching_up_turns_the_page_at_each_save(player):
    meet_danger(player)
    player.press("Spend nothing")
    page, waiting = player.page, list(Entry.objects.filter(unwritten=True).order_by("place"))
    assert len(waiting) > 1
    player.leave_by("Journal", "link")
    player.leave_by("Catch up on the unwritten", "link")
    for done, entry in enumerate(waiting):
        expect(page.get_by_text(f"Catching up: {len(waiting) - done} to go")).to_be_visible()
        player.journal.get_by_label(entry.fact.prompt).fill(f"Story {done}.")
        player.leave_by("Save")
    expect(page.get_by_role("heading", name="You are all caught up")).to_be_visible()
    assert "Story" not in "".join(player.stored())
    player.leave_by("Back to the game", "link")
    expect(player.notes).to_have_text([f"Story {done}." for done in range(len(waiting))])


def test_axe_finds_nothing_on_the_journals_pages(player):
    meet_danger(player)
    add_to_cast(player, "Brand")
    page, play = player.page, player.page.url
    player.write("Gone.")
    player.note_tool("Delete")
    player.press("Delete it", player.journal)
    player.write("The well.")
    player.rewrite("[[Brand]] at the well.")
    player.notes.hover()
    versions = page.get_by_role("link", name="Versions").get_attribute("href")

    def screens():
        player.box.press_sequentially("A draft about [[")
        expect(page.get_by_role("option", name="Brand")).to_be_visible()
        expect(player.save_state).to_have_text("Draft saved")
        yield "completion"
        parts = ("contents/", "journal/", "search/?q=well", "cast/", "cast/find/?name=Brand", "catch-up/", "recover/")
        for index, address in enumerate([*(play + part for part in parts), versions]):
            page.emulate_media(color_scheme="dark" if index % 2 else "light")
            assert page.goto(address).ok
            yield address

    found = violations(page, screens())
    assert not found, "\n".join(found)
