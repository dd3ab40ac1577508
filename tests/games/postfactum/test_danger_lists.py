"""Dangers for Post Factum, pasted or taken from another campaign."""

import pytest

from campaigns.games.postfactum.rules.state import MAX_DANGERS
from tests.helpers.factories import UserFactory
from tests.helpers.stages import campaign_at
from tests.helpers.tab import state_of, stored
from tests.helpers.traps import TRAP, checked

pytestmark = pytest.mark.usefixtures("no_missing_variables")

PASTED = "At sea:\r\n1. Drowning (Swimming)\r\n2. flame (Water)\r\n3. Mutiny (Command)"
NEW = ["Drowning (Swimming)", "Mutiny (Command)"]


def dangers(campaign):
    return [str(each) for each in state_of(campaign).dangers]


def test_a_pasted_list_is_previewed_added_and_given_back_by_undo(owner, either_tab):
    campaign = campaign_at(owner, "home")
    before, page = dangers(campaign), either_tab.card(campaign, "dangers").follow("Paste a list")
    for preview in (page.form().preview({"pasted": PASTED}), page.form().press("Preview", {"pasted": PASTED})):
        assert "2 new dangers, and 1 on the list already" in preview.text()
    assert dangers(campaign) == before
    page = page.press("Add these", {"pasted": PASTED})
    assert (page.card, dangers(campaign)) == ("dangers", before + NEW)
    page = page.take_back()
    assert (page.form().values()["pasted"][0].splitlines(), dangers(campaign)) == (PASTED.splitlines(), before)


def test_a_campaigns_dangers_are_reused_in_another(owner, tab):
    first, second = campaign_at(owner, "empty"), campaign_at(owner, "empty")
    tab.card(first, "danger-list").press("Add these", {"pasted": f"{PASTED}\n4. {TRAP} (Luck)"})
    form = tab.card(second, "danger-list").form()
    assert TRAP in checked(form.preview({"source": first.code})).text()
    checked(form.press("Add these", {"source": first.code}))
    assert dangers(second) == dangers(first)
    assert dangers(second)[-3:-1] == NEW


@pytest.mark.parametrize("others", [0, 1])
def test_anothers_campaign_is_no_source(owner, tab, others):
    theirs = campaign_at(UserFactory(), "empty")
    campaign, *_ = [campaign_at(owner, "empty") for _ in range(1 + others)]
    form = tab.card(campaign, "danger-list").form()
    page = form.send(form.values() | {"source": theirs.code})
    assert (page.status, page.text(".error")) == (422, "Choose one of your other campaigns.")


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
    before, page = stored(campaign), tab.card(campaign, "danger-list").press("Add these", {"pasted": pasted})
    assert (page.status, stored(campaign), page.form().values()["pasted"]) == (422, before, [pasted])
    assert message in page.text(".error")
