"""The card on the desk outlasts a roll from the margin, with what was typed into it."""

import pytest

from tests.web.stages import campaign_at
from tests.web.tab import HTMX, OWN, stored, url

pytestmark = pytest.mark.usefixtures("no_missing_variables")

SPENDING = "settle?draft=1&spend-15=2"


@pytest.fixture
def campaign(owner):
    return campaign_at(owner, "deciding")


def from_margin(tab, campaign, name, data):
    """As the page's script sends it, with a spending half filled in on the desk."""
    sent = tab.play(campaign).form("#undo").values() | {"resume": SPENDING} | data
    tab.htmx = True
    return tab.post(url("move", campaign, name), sent, HTMX)


def spending(page):
    return page.card == "settle" and page.form().values()["spend-15"]


@pytest.mark.parametrize(("name", "data"), [("dice", {"quick": "d100"}), ("table", {"table": "place"})])
def test_the_desk_comes_back_after_real_dice_and_after_undo(campaign, tab, name, data):
    page = from_margin(tab, campaign, name, data | OWN).throw("101")
    assert page.status == 422
    page = page.throw("7")
    assert spending(page) == ["2"]
    undo = page.form("#undo")
    assert spending(undo.send(undo.values() | {"resume": SPENDING})) == ["2"]


def test_undo_hands_typed_dice_back_over_the_card_that_was_on_the_desk(campaign, tab):
    undo = from_margin(tab, campaign, "dice", {"notation": "4d6kh3", "label": "Wits", "resume": "settle"}).form("#undo")
    form = undo.send(undo.values() | {"resume": SPENDING}).form()
    assert (form.values()["notation"], form.values()["label"]) == (["4d6kh3"], ["Wits"])
    assert spending(form.press("Roll")) == ["2"]


def test_a_stale_roll_keeps_its_typed_dice(campaign, tab):
    page = from_margin(tab, campaign, "dice", {"notation": "4d6kh3", "revision": 0})
    assert (page.status, page.form().values()["notation"]) == (409, ["4d6kh3"])


def test_the_desk_comes_back_after_a_refusal_is_mended_or_put_away(campaign, tab):
    before, form = stored(campaign), from_margin(tab, campaign, "dice", {"notation": "3x"}).form()
    assert (spending(form.send(form.values() | {"put_away": "1"})), stored(campaign)) == (["2"], before)
    assert spending(form.press("Roll", {"notation": "3d6"})) == ["2"]


def test_a_stale_roll_keeps_what_is_typed_on_the_desk(campaign, tab):
    page = from_margin(tab, campaign, "dice", {"quick": "d6", "revision": 0, "resume": "danger-list?pasted=Mutiny"})
    assert (page.status, page.form().values()["pasted"]) == (409, ["Mutiny"])
    assert "already moved on" in page.text(".notice")


@pytest.mark.parametrize(("resume", "unfolded"), [("settle?draft=1&spend-15=", False), (SPENDING, True)])
def test_spending_by_hand_is_unfolded_only_if_it_was_begun(campaign, tab, resume, unfolded):
    page = from_margin(tab, campaign, "dice", {"quick": "d6", "resume": resume})
    assert page.one(".by-hand-plan").has_attr("open") == unfolded
