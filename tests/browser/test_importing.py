from playwright.sync_api import expect

from tests.browser.test_look import in_both_themes, violations
from tests.importer.journals import MECHANICS, VAULT, zipped


def test_a_vault_is_looked_over_imported_and_played_on(visit, owner):
    player = visit(owner)
    page = player.page

    def screens():
        page.goto("/campaigns/import/")
        vault = zipped(VAULT | {"Fen/Sessions/Session 11.md": MECHANICS})
        page.locator("[type=file]").set_input_files({"name": "Fen.zip", "mimeType": "application/zip", "buffer": vault})
        player.leave_by("Import")
        page.get_by_label("Reedham").select_option("A thread")
        page.reload()
        expect(page.get_by_label("Reedham")).to_have_value("thread")
        yield "preview"
        player.leave_by("Import the journal")
        yield "summary"
        page.get_by_role("link", name="Play on").click()
        expect(page.locator("#story")).to_contain_text("Weak hit")
        yield "play"

    found = violations(page, in_both_themes(page, screens()))
    assert not found, "\n".join(found)
    page.locator("dock-box textarea").fill("/r (2d4+3)*5 nails")
    player.key("Enter")
    expect(page.locator("#story .event").last).to_contain_text("nails")
    assert owner.campaigns.get().subjects.get(name="Reedham").kind == "thread"
