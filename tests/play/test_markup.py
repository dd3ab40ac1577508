"""A player's text is text on every page."""

import pytest
from django.urls import reverse

from tests.helpers.stages import CORVANE, campaign_at, jot
from tests.helpers.tab import OWN, Tab, state_of, url
from tests.helpers.traps import TRAP, checked

pytestmark = pytest.mark.usefixtures("no_missing_variables")


@pytest.mark.parametrize("ending", ["home", "wipe"])
@pytest.mark.slow
def test_a_campaign_in_which_every_word_is_a_trap(owner, either_tab, ending):
    tab = either_tab

    def press(page, label, typed=None, *faces):
        page = checked(page.press(label, (typed or {}) | (OWN if faces else {})))
        for each in faces:
            page = checked(page.throw(each))
        return page

    def card(name, **about):
        return checked(tab.card(campaign, name, **about))

    start = {"game": "postfactum", "title": TRAP, "postfactum-party": "fantasy"}
    press(tab.get(reverse("new-campaign")), "Begin", start)
    campaign = owner.campaigns.get()
    press(card("enlist"), "Add this danger", {"danger_name": TRAP, "danger_expertise": TRAP})
    lore = {"reason-3": TRAP, "safe_places": TRAP, "names": TRAP}
    press(card("setting"), "Save the setting", {"d9-name": f"{TRAP}9", "d9-expertise": TRAP} | lore)
    checked(tab.get(url("keep-setting", campaign)).press("Keep it", {"name": TRAP}))
    checked(tab.get(reverse("new-campaign")))
    own = state_of(campaign).dangers[-1].number
    build = {f"level-{own}": 4, "broad0-name": TRAP, "broad0-level": 2, "broad0-dangers": [1, 2, 3, own]}
    press(card("enlist"), "Add to the party", build | {"name": f"{TRAP}1"})
    checked(card("enlist").press("Add to the party", build | {"name": f"{TRAP}1"}), 422)
    checked(card("enlist").form().preview(build))
    press(card("muster"), "Roll their", {"party_name": TRAP, "safe_place": TRAP}, "1")
    page = press(card("enlist"), "Recruit", build | {"name": f"{TRAP}2"}, "1")
    first, second = (each.number for each in state_of(campaign).party.members)
    card("retire", adventurer=first)
    press(card("march"), "March", {"order": f"{second},{first}"})
    page = press(card("correct-adventurer", adventurer=second), "Correct", {"name": f"{TRAP}3"})
    page = press(checked(press(page, "Roll the reason", {}, "3").onward()), "Roll the number", {"table": [9, own]}, "1")
    page = press(page, "Set out", {}, "1", "3")
    page = press(press(page, "Face", {}, "3 3 4" if ending == "home" else "6 6 6"), "Spend nothing")
    if ending == "home":
        press(press(page, "Arrive", {}), "Come home", {}, "1")
        press(card("level-up", adventurer=first), "Spend", {"buy": 1})
    assert campaign.entries.filter(kind="postfactum.died").exists()
    for writer in checked(tab.get(url("unwritten", campaign))).soup.select(".writer"):
        checked(tab.get(url("unwritten", campaign)).form(f"#{writer['id']} form").press(typed={"markdown": TRAP}))
    read = campaign.share_links.create().get_absolute_url()
    addresses = [reverse("shelf"), read]
    addresses += [url(name, campaign) for name in ("play", "sheet", "journal", "manage", "share")]
    addresses += [f"{read}chapters/{each.number}/?dice=on" for each in campaign.entries.exclude(chapter="")]
    note = campaign.notes.latest("pk")
    addresses += [url(name, campaign, note.code) for name in ("edit-note", "move-note", "delete-note")]
    for address in addresses:
        assert TRAP in checked(tab.get(address)).text(), address
    page = tab.play(campaign)
    for _ in range(4):
        page = checked(page.undo())
    assert TRAP in press(tab.get(url("manage", campaign)), "Move to the bin").text(".notice")
    press(checked(checked(tab.get(reverse("bin"))).follow("Delete for good")), "Delete for good")


def test_an_address_cannot_put_markup_into_a_card(owner, tab):
    page = tab.card(campaign_at(owner, "home"), "correct-adventurer", adventurer=CORVANE, name=TRAP, sp=TRAP)
    assert checked(page).form().values()["name"] == [TRAP]


def test_markdown_gives_emphasis_and_nothing_that_acts(owner, tab):
    campaign = campaign_at(owner, "empty")
    jot(campaign, '*Soft* <script>1</script> <b hx-post="/">x</b> [a](javascript:alert(1)) ![b](/static/x.png)')
    for page in (tab.play(campaign), Tab().get(campaign.share_links.create().get_absolute_url())):
        prose = page.one(".prose[hx-disable]")
        assert prose.em.text == "Soft"
        assert not prose.select("script, img, [hx-post], [href^=javascript]")
        assert "<script>1</script>" in prose.text
