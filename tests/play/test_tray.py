"""The dice tray and the library's tables."""

import pytest
from django.urls import reverse

from campaigns.library import catalogue
from campaigns.library.models import Pin
from oracle.tables.table import Row, Table
from tests.helpers.factories import UserFactory
from tests.helpers.fate_stages import hero_at
from tests.helpers.stages import campaign_at, shelve
from tests.helpers.tab import OWN, Tab, newest_fact, state_of, stored, url, words
from tests.helpers.traps import TRAP, checked

pytestmark = pytest.mark.usefixtures("no_missing_variables")

ROAD = "Road\n\n1-3 [[2d6]] wolves\n4-6 A cart of [[Goods]]"
LOOP = "Loop\n\n1 [[Loop]]\n2 More [[Loop]]"


@pytest.fixture
def campaign(owner):
    return campaign_at(owner, "deciding")


def tray(tab, campaign):
    return tab.play(campaign).follow("Roll any dice").form()


def recent(page):
    return [words(each) for each in page.soup.select("#move [name=again]")]


@pytest.mark.parametrize(("begin", "stage"), [(campaign_at, "deciding"), (hero_at, "failing")], ids=["party", "hero"])
def test_a_common_die_is_a_step_that_leaves_the_game_waiting(owner, either_tab, begin, stage):
    campaign = begin(owner, stage)
    before, logged, screen = state_of(campaign), campaign.entries.count(), either_tab.play(campaign)
    form = tray(either_tab, campaign)
    page = form.press("d20")
    assert (page.card, state_of(campaign), campaign.entries.count()) == ("dice", before, logged + 1)
    assert page.follow("Close").card == screen.card
    assert newest_fact(campaign).notation == "1d20"
    assert page.text(".entry .from-tray .total") == f"= {newest_fact(campaign).results[0].total}"
    assert form.press("d20").status == 409
    page.undo()
    assert (state_of(campaign), campaign.entries.count()) == (before, logged)


def test_typed_dice_show_every_face_and_the_dropped_one(campaign, either_tab):
    page = tray(either_tab, campaign).press("Roll", OWN | {"notation": "4d6kh3+1", "label": "Wits"})
    entry = page.throw("6 1 4 3").one(".entry .from-tray")
    assert ["dropped" in die["class"] for die in entry.select(".die")] == [False, True, False, False]
    assert "real dice" in words(entry)
    assert newest_fact(campaign).caption == "Wits: 4d6kh3+1 = 14"


def test_recent_rolls_repeat_with_their_label(campaign, tab):
    page = tab.card(campaign, "dice")
    for notation, label in (("3d6", "Wits"), ("d6", ""), ("2d8+1", ""), ("2d8+1", "")):
        page = page.form().press("Roll", {"notation": notation, "label": label})
    assert recent(page) == ["2d8+1", "Wits: 3d6"]
    page = page.form().press("Wits")
    assert (newest_fact(campaign).notation, newest_fact(campaign).label) == ("3d6", "Wits")
    assert recent(page) == ["Wits: 3d6", "2d8+1"]
    assert recent(page.undo().follow("Roll any dice")) == ["2d8+1", "Wits: 3d6"]


@pytest.mark.parametrize(("notation", "message"), [("1001d6", "1,000 dice"), ("wolves", "wolves"), ("", "d6")])
def test_bad_notation_is_explained_and_kept(campaign, either_tab, notation, message):
    before = stored(campaign)
    page = tray(either_tab, campaign).press("Roll", {"notation": notation})
    assert (page.status, stored(campaign), page.form().values()["notation"]) == (422, before, [notation])
    assert message in page.error_beside("notation")


def test_a_table_is_rolled_with_real_dice_through_another_and_undone(owner, campaign, either_tab):
    shelve(owner, ROAD)
    shelve(owner, "Goods\n\n1. [[1d4]] sacks\n2. iron")
    logged = campaign.entries.count()
    page = either_tab.card(campaign, "table").form().press("Road", OWN).throw("5")
    assert "the table “Goods”" in page.text("#move")
    page = page.throw("1", "3")
    assert (page.text(".reading"), len(page.soup.select(".casts .die"))) == ("A cart of 3 sacks", 3)
    assert (page.card, page.text("#undo")) == ("settle", "Undo the roll on Road")
    assert (page.undo().text(".reading"), campaign.entries.count()) == ("", logged)


def test_a_loop_ends_in_a_message_and_no_step(owner, campaign, either_tab):
    shelve(owner, LOOP)
    before = stored(campaign)
    page = either_tab.card(campaign, "table").form().press("Loop")
    assert (page.status, stored(campaign)) == (422, before)
    assert "loop: Loop → Loop" in page.text(".error")


def test_editing_or_deleting_a_table_leaves_the_journal_alone(owner, campaign, tab):
    table = shelve(owner, ROAD)
    page = tab.card(campaign, "table").form().press("Road", OWN).throw("1", "3 4")
    entry, offer = page.text(".from-table"), tab.card(campaign, "table").form()
    assert "7 wolves" in entry
    edit = tab.get(reverse("edit-table", args=[table.code]))
    shown = edit.press("Save the changes", {"source": "1-3 Bears\n4-6 Boars", "name": "Woods"})
    assert (shown.text("h1"), tab.play(campaign).text(".from-table")) == ("Woods", entry)
    shown.follow("Delete", "main").press("Delete the table")
    assert tab.play(campaign).text(".from-table") == entry
    assert "no longer in your library" in offer.press("Road").text(".error")


def test_the_card_finds_and_pins_a_table_without_a_step(owner, campaign, tab):
    shelve(owner, ROAD)
    before = stored(campaign)
    form = tab.card(campaign, "table").form()
    assert form.preview({"q": "wolves cart"}).text(".rollable bdi") == "Road"
    assert form.press("Search", {"q": "wolves cart"}).text(".rollable bdi") == "Road"
    for label in ("Pin Road", "Pin Place", "Pin Road"):
        page = form.press(label)
    assert (page.text("#pins button"), stored(campaign)) == ("Road Place", before)
    page = page.press("Unpin Road")
    assert page.text("#pins button") == "Place"
    assert page.follow("Close").click("#pins button").text(".from-table .mechanics-head") == "Table Place"


def test_anothers_table_cannot_be_rolled_pinned_copied_or_named(owner, campaign, tab):
    key = shelve(UserFactory(), "Goods\n\n1 Secret\n2 Secret").code
    form = tab.card(campaign, "table").form()
    refused = form.send(form.values() | {"table": key})
    pinned = tab.post(url("pin", campaign), form.values() | {"pin": key})
    assert (refused.status, Pin.objects.count()) == (422, 0)
    shelve(owner, ROAD)
    named = tab.card(campaign, "table").form().press("Road", OWN).throw("6")
    assert named.text(".reading") == "A cart of Goods"
    for page in (refused, pinned, named, tab.get(reverse("new-table", query={"copy": key}))):
        assert "Secret" not in page.html


def test_a_table_cannot_be_pinned_to_anothers_campaign(owner, campaign, tab):
    page = tab.get(reverse("table", args=[shelve(owner, ROAD).code]))
    page.press("Save the pins", {"campaign": [campaign.code, campaign_at(UserFactory(), "empty").code]})
    assert [pin.campaign for pin in Pin.objects.all()] == [campaign]


def test_imported_markup_is_text_on_every_page(owner, campaign, tab):
    text = f"{TRAP} [[{TRAP}?]]"
    (table,) = catalogue.add(owner.pk, [Table(TRAP, "1d3", (Row(1, 2, text), Row(2, 2, text)), TRAP)])
    catalogue.set_pin(campaign, str(table.code), on=True)
    for tab.htmx in (False, True):
        asking = checked(tab.card(campaign, "table").form().press(TRAP, OWN))
        assert TRAP in checked(asking.throw("2")).text(".reading")
        rolled = tray(tab, campaign).press("Roll", {"notation": "d6[<x-y>]", "label": TRAP, "dice": "system"})
        assert TRAP in checked(rolled).text(".from-tray")
    addresses = [reverse(name, args=[table.code]) for name in ("table", "edit-table", "delete-table")]
    addresses += [reverse("tables"), url("play", campaign), url("journal", campaign), url("move", campaign, "table")]
    for address in [*addresses, url("search-campaign", campaign, q="textarea")]:
        assert TRAP in checked(tab.get(address)).text(), address
    checked(tab.get(reverse("edit-table", args=[table.code])).form("#table-form").press("Preview"))
    chapter = campaign.entries.exclude(chapter="").last().number
    read = f"{campaign.share_links.create().get_absolute_url()}chapters/{chapter}/"
    page = checked(Tab().get(f"{read}?dice=on"))
    assert (TRAP in page.text(".reading"), TRAP in page.text(".credit")) == (True, True)
    campaign.owner.campaigns.update(sums_up=True)
    assert TRAP in checked(Tab().get(read)).text(".summed-up")
