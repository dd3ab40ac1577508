"""A Post Factum setting of the player's own: made, changed, kept and sent to a friend."""

import json

import pytest
from django.urls import reverse

from campaigns.games.postfactum.rules import setting_out
from campaigns.games.postfactum.rules.state import MAX_DANGERS, Lore
from campaigns.games.postfactum.settings import SETTINGS
from tests.helpers.factories import UserFactory
from tests.helpers.stages import campaign_at, step
from tests.helpers.tab import Tab, state_of, stored
from tests.helpers.traps import TRAP, checked

pytestmark = pytest.mark.usefixtures("no_missing_variables")

PASTED = "At sea:\r\n1. Drowning (Swimming)\r\n2. flame (Water)\r\n3. Mutiny (Command)"
NEW = ["Drowning (Swimming)", "Mutiny (Command)"]


def dangers(campaign):
    return [str(each) for each in state_of(campaign).dangers]


def test_a_pasted_list_is_previewed_added_and_given_back_by_undo(owner, either_tab):
    campaign = campaign_at(owner, "home")
    before, page = dangers(campaign), either_tab.card(campaign, "setting")
    for preview in (page.form().preview({"pasted": PASTED}), page.form().press("Preview", {"pasted": PASTED})):
        assert "2 new dangers, and 1 on the list already" in preview.text()
    assert dangers(campaign) == before
    page = page.press("Save the setting", {"pasted": PASTED})
    assert dangers(campaign) == before + NEW
    page = page.take_back()
    assert (page.form().values()["pasted"][0].splitlines(), dangers(campaign)) == (PASTED.splitlines(), before)


def test_a_campaigns_dangers_are_reused_in_another(owner, tab):
    first, second = campaign_at(owner, "empty"), campaign_at(owner, "empty")
    tab.card(first, "setting").press("Save the setting", {"pasted": f"{PASTED}\n4. {TRAP} (Luck)"})
    form = tab.card(second, "setting").form()
    assert TRAP in checked(form.preview({"source": first.code})).text()
    checked(form.press("Save the setting", {"source": first.code}))
    assert dangers(second) == dangers(first)
    assert dangers(second)[-3:-1] == NEW


@pytest.mark.parametrize("others", [0, 1])
def test_anothers_campaign_is_no_source(owner, tab, others):
    theirs = campaign_at(UserFactory(), "empty")
    campaign, *_ = [campaign_at(owner, "empty") for _ in range(1 + others)]
    form = tab.card(campaign, "setting").form()
    page = form.send(form.values() | {"source": theirs.code})
    assert (page.status, page.text(".error")) == (422, "Choose one of those on offer.")


@pytest.mark.parametrize(
    ("pasted", "message"),
    [
        ("Drowning (Swimming)\nMutiny", "Line 2"),
        ("Flame (Water)", "on the list already"),
        ("\n".join(f"Peril {n} (Luck)" for n in range(MAX_DANGERS)), f"at most {MAX_DANGERS} dangers"),
    ],
    ids=["no expertise", "nothing new", "too many"],
)
def test_a_refused_list_is_explained_and_kept(owner, tab, pasted, message):
    campaign = campaign_at(owner, "empty")
    before, page = stored(campaign), tab.card(campaign, "setting").press("Save the setting", {"pasted": pasted})
    assert (page.status, stored(campaign), page.form().values()["pasted"]) == (422, before, [pasted])
    assert message in page.text(".error")


SEA = {
    "pasted": "Drowning (Swimming)\nMutiny (Command)",
    "reason-2": "A sail on the horizon",
    "safe_places": "- The Albatross\r\n- Port Sorrow\r\n",
    "names": "Ahab, Queequeg; ahoy",
}
LORE = Lore(("", "A sail on the horizon"), ("The Albatross", "Port Sorrow"), ("Ahab", "Queequeg", "ahoy"))


def begin(tab, party):
    page = tab.get(reverse("new-campaign")).form("main form").press("Begin", {"postfactum-party": party})
    return page, page.response.wsgi_request.user.campaigns.latest("pk")


def test_a_setting_is_made_from_nothing_and_its_words_are_played_with(tab):
    page, campaign = begin(tab, "nothing")
    assert (page.card, dangers(campaign)) == ("setting", [])
    page = page.press("Save the setting", SEA)
    assert (page.card, dangers(campaign), state_of(campaign).lore) == ("muster", NEW, LORE)
    assert (campaign.entries.count(), page.soup.select("[name=ready_made]")) == (0, [])
    builder = page.follow("Build the first")
    assert builder.form().values()["name"][0] in LORE.names
    page = builder.press("Add to the party", {f"level-{state_of(campaign).dangers[0].number}": 6})
    assert page.form().values()["safe_place"] == ["The Albatross"]
    page.press("Roll their Resources")
    (called,) = step(campaign, setting_out.roll_reason, 2)
    assert called.chapter == "Expedition 1: A sail on the horizon"


def test_saving_an_old_card_keeps_what_another_tab_has_changed(owner, tab, either_tab):
    campaign = campaign_at(owner, "home")
    old, first = either_tab.card(campaign, "setting"), state_of(campaign).dangers[0].number
    tab.card(campaign, "setting").press("Save the setting", SEA | {f"d{first}-name": "Brawls"})
    theirs = dangers(campaign)
    stale = old.press("Save the setting", {"reason-1": "A storm"})
    assert (stale.status, stale.form().values()["names"][0].split()) == (409, list(LORE.names))
    stale.press("Save the setting")
    assert state_of(campaign).lore == Lore(("A storm", LORE.reasons[1]), LORE.safe_places, LORE.names)
    assert dangers(campaign) == theirs


def test_a_name_keeps_its_comma(owner, tab):
    campaign = campaign_at(owner, "home")
    tab.card(campaign, "setting").press("Save the setting", {"names": "Vane, the Elder\r\nAhab"})
    assert state_of(campaign).lore.names == ("Vane, the Elder", "Ahab")
    tab.card(campaign, "setting").press("Save the setting", {"names": "Vane, the Elder\r\nVane, the Elder"})
    tab.card(campaign, "setting").press("Save the setting", {"reason-1": "A storm"})
    assert state_of(campaign).lore == Lore(("A storm",), (), ("Vane, the Elder",))


def test_a_set_is_cleared_with_one_tick_and_what_is_in_use_stays(owner, tab):
    empty, home = campaign_at(owner, "empty"), campaign_at(owner, "home")
    for campaign in (empty, home):
        tab.card(campaign, "setting").press("Save the setting", {"clear": "on", "pasted": SEA["pasted"]})
    assert dangers(empty) == NEW
    assert (len(dangers(home)), dangers(home)[0]) == (9, "Physical attacks (Battle training)")


def test_a_setting_is_kept_sent_to_a_friend_and_used_again(owner, tab):
    page, _ = begin(tab, "nothing")
    page = page.press("Save the setting", SEA).follow("Keep the setting").press("Keep it", {"name": "The sea"})
    file = page.follow("Download it").html.encode()
    friend = Tab(other := UserFactory())
    friend.get(reverse("settings")).form("main form").upload("Bring it in", "sea.json", file)
    (row,) = SETTINGS.of_owner(other.pk)
    _, theirs = begin(friend, row.code)
    assert (row.name, dangers(theirs), state_of(theirs).lore) == ("The sea", NEW, LORE)
    assert tab.get(reverse("download-setting", args=[row.code])).status == 404
    assert begin(tab, row.code)[0].status == 422


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": "afterword-sheet"}, "not a Post Factum setting"),
        ({"dangers": [{"name": "Fog", "expertise": " "}]}, "At dangers[0].expertise"),
        ({"dangers": [{"name": "Fog", "expertise": "Ears"}, {"name": "fog", "expertise": "Eyes"}]}, "earlier danger"),
        ({"reasons": ["A sail"] * 7}, "At reasons"),
        ({"names": ["A\x00"]}, "control code"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(owner, tab, changes, message):
    file = json.dumps({"format": "afterword-setting", "version": 1, "name": "The sea"} | changes).encode()
    page = tab.get(reverse("settings")).form("main form").upload("Bring it in", "sea.json", file)
    assert (message in page.error_beside("file"), SETTINGS.of_owner(owner.pk)) == (True, [])


def test_what_two_tabs_have_both_changed_is_kept_from_both(owner, tab, either_tab):
    campaign = campaign_at(owner, "home")
    tab.card(campaign, "setting").press("Save the setting", {"pasted": "Eels (Nets)"})
    old, last = either_tab.card(campaign, "setting"), state_of(campaign).dangers[-1]
    tab.card(campaign, "setting").press("Save the setting", {"names": "Ahab", f"d{last.number}-remove": "on"})
    assert last not in state_of(campaign).dangers
    old.press("Save the setting", {"names": "Queequeg", f"d{last.number}-name": "Krakens"}).press("Save the setting")
    assert (state_of(campaign).lore.names, state_of(campaign).dangers[-1].name) == (("Ahab", "Queequeg"), "Krakens")
