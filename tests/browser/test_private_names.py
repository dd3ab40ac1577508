from playwright.sync_api import expect

from campaigns.journal.models import Subject
from tests.helpers.fate_stages import hero_at


def test_the_list_of_names_says_which_are_private(visit, owner):
    campaign = hero_at(owner, "scene")
    for number, (name, private) in enumerate([("Vashti", True), ("Varga", False)], 900):
        Subject.objects.create(
            campaign=campaign, number=number, kind="character", name=name, key=name.lower(), private=private
        )
    player = visit(owner)
    player.page.goto(campaign.get_absolute_url())
    player.box.fill("We met [[va")
    names = player.page.get_by_role("listbox", name="The cast").get_by_role("option")
    expect(names).to_contain_text(["Varga", "Vashti"])
    expect(names.locator("small")).to_have_text(["character", "character · private"])
    names.last.click()
    expect(player.box).to_have_value("We met [[Vashti]]")
