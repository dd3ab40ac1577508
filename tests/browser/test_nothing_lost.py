"""Any field of any form survives a reload, Back, a detour, the dice prompt, an ended login and an outage."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from campaigns.journal.models import Note
from tests.helpers import fate_stages, stages
from tests.helpers.fate_stages import hero_at
from tests.helpers.stages import campaign_at, enrol, jot
from tests.helpers.tab import url

OLD = "The ferry left without them."
# Changes every field that can be seen, and returns what the form then holds.
CHANGE_ALL = """(form) => {
  for (const fold of form.querySelectorAll("details")) fold.open = true;
  for (const field of [...form.elements].filter((each) => each.name && each.checkVisibility())) {
    // The choice of a private book is never remembered.
    if (field.matches("button, [type=file], [name=dice], [name=private][data-unkept]")) continue;
    if (field.options) field.selectedIndex = field.options.length - 1;
    else if (field.matches("[type=checkbox], [type=radio]")) field.checked = field.type === "radio" || !field.checked;
    else field.value = field.type === "number" ? "2" : `Typed ${field.name}`;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}"""
HELD = """(form) => [...new FormData(form)]
  .filter(([name, value]) => !/^(csrf|draft|parent)/.test(name) && !(value instanceof File))"""


@pytest.fixture
def open_page(visit, owner):
    player = visit(owner)

    def open_page(address):
        player.page.goto(address if isinstance(address, str) else address.get_absolute_url())
        return player

    return open_page


def recoverable(player, campaign):
    player.page.goto(url("recover", campaign), wait_until="networkidle")
    player.page.reload()
    return player.page.locator("main")


def edit(player, text):
    player.follow("Edit", player.journal, exact=True)
    player.journal.locator("note-box textarea").fill(text)
    expect(player.journal.locator(".state")).to_have_text("Draft saved")


def survives_a_reload(page, form, wait_until="load"):
    """Returns whether there was anything to change."""
    fresh = form.evaluate(HELD)
    form.evaluate(CHANGE_ALL)
    typed = form.evaluate(HELD)
    page.reload(wait_until=wait_until)
    assert form.evaluate(HELD) == typed, page.url
    return typed != fresh


@pytest.mark.parametrize(
    ("at", "cards"), [(campaign_at, stages.CARDS), (hero_at, fate_stages.CARDS)], ids=["pf", "fate"]
)
def test_every_field_of_every_card_survives_a_reload(open_page, owner, at, cards):
    campaigns, changed = {stage: at(owner, stage) for stage, _ in cards.values()}, 0
    for card, (stage, about) in cards.items():
        page = open_page(url("move", campaigns[stage], card, **about)).page
        changed += survives_a_reload(page, page.locator("#move"))
    assert changed > len(cards) / 2


def test_every_field_of_the_other_pages_survives_a_reload(open_page, owner):
    campaign = campaign_at(owner, "home")
    pages = [url(name, campaign) for name in ("manage", "share", "download", "add-subject")]
    for address in (*pages, "/campaigns/new/", "/tables/new/"):
        page = open_page(address).page
        forms = page.locator("main form").filter(has=page.locator("input:not([type=hidden]), textarea")).all()
        assert forms
        for form in forms:
            # A draft comes back only once the server has been asked about it.
            assert survives_a_reload(page, form, "networkidle")


def test_a_form_that_was_taken_starts_afresh(open_page, owner):
    player = open_page(url("share", campaign_at(owner, "home")))
    name = player.page.locator("[name=name]")
    name.fill("For my sister")
    player.leave_by("Create a link")
    expect(player.page.get_by_label("For my sister")).to_be_visible()
    expect(name).to_have_value("")


@pytest.mark.both_databases
def test_a_draft_that_another_tab_replaces_goes_to_recover(open_page, owner):
    campaign = campaign_at(owner, "called")
    first = open_page(campaign)
    first.box.fill("What the first tab wrote.")
    expect(first.save_state).to_have_text("Draft saved")
    second = first.another_tab()
    expect(second.box).to_have_value("What the first tab wrote.")
    second.write("Something else entirely.")
    expect(recoverable(first, campaign)).to_contain_text("What the first tab wrote.")


def test_an_unsaved_edit_never_takes_todays_scene(open_page, owner):
    campaign = campaign_at(owner, "called")
    jot(campaign, OLD)
    player = open_page(campaign)
    edit(player, "The ferry left, and they were glad.")
    player.page.reload()
    expect(player.journal.get_by_label("Editing this note")).to_have_value("The ferry left, and they were glad.")
    expect(player.box).to_have_value("")
    player.write("Today it rained.")
    assert [note.markdown for note in campaign.notes.order_by("number")] == [OLD, "Today it rained."]


@pytest.mark.both_databases
def test_two_tabs_that_share_a_draft_make_two_notes(open_page, owner):
    campaign = campaign_at(owner, "called")
    first = open_page(campaign)
    first.box.fill("They set out")
    expect(first.save_state).to_have_text("Draft saved")
    second = first.another_tab()
    expect(second.box).to_have_value("They set out")
    first.write("They set out at dawn.")
    second.write("They set out at dusk.")
    second.page.reload()
    expect(second.notes).to_have_text(["They set out at dawn.", "They set out at dusk."])


@pytest.mark.both_databases
def test_two_edits_of_one_note_can_both_be_kept(open_page, owner):
    campaign = campaign_at(owner, "called")
    jot(campaign, OLD)
    first = open_page(campaign)
    second = first.another_tab()
    second.follow("Edit", second.journal, exact=True)
    edit(first, "It left at dawn.")
    first.press("Save", first.journal)
    second.journal.locator("note-box textarea").fill("It left at dusk.")
    second.press("Save", second.journal)
    second.press("Keep both", second.journal)
    expect(second.notes).to_have_text(["It left at dawn.", "It left at dusk."])


def test_cancel_moves_a_rewrite_to_recover(open_page, owner):
    campaign = campaign_at(owner, "called")
    jot(campaign, OLD)
    player = open_page(campaign)
    edit(player, "A rewrite that was thought better of.")
    player.journal.get_by_role("link", name="Cancel").click()
    expect(player.notes).to_have_text([OLD])
    expect(recoverable(player, campaign)).to_contain_text("A rewrite that was thought better of.")
    expect(open_page(campaign).journal.locator("note-box textarea")).to_have_count(0)


def test_a_text_that_is_replaced_while_offline_goes_to_recover(open_page, owner):
    campaign = campaign_at(owner, "called")
    player = open_page(campaign)
    player.page.context.set_offline(True)
    player.box.fill("Written in the tunnel.")
    player.box.fill("Oops")
    expect(player.save_state).to_contain_text("Not saved yet")
    player.page.context.set_offline(False)
    expect(recoverable(player, campaign)).to_contain_text("Written in the tunnel.")


@pytest.mark.parametrize("trouble", ["outage", "ended login"])
def test_a_cast_members_text_outlasts_a_save_that_fails(open_page, owner, trouble):
    campaign = campaign_at(owner, "home")
    subject = enrol(campaign, "Nino", markdown="Her brother.")
    address = url("edit-subject", campaign, subject.number)
    player = open_page(address)
    if trouble == "outage":
        player.page.route("**/campaigns/**", lambda route: route.fulfill(status=502, body="Bad gateway"))
    else:
        Session.objects.all().delete()
    player.page.get_by_label("Name", exact=True).fill("Nino Marchetti")
    player.page.get_by_label("What is known").fill("Her brother, who drove the cart.")
    player.leave_by("Save")
    player.page.unroute("**/campaigns/**")
    if trouble == "ended login":
        player.sign_in(owner)
    open_page(address)
    expect(player.page.get_by_label("What is known")).to_have_value("Her brother, who drove the cart.")
    player.leave_by("Save")
    subject.refresh_from_db()
    assert (subject.name, subject.markdown) == ("Nino Marchetti", "Her brother, who drove the cart.")
    open_page(address).page.wait_for_load_state("networkidle")
    expect(player.page.locator("main")).not_to_contain_text("brought back")
    assert list(Note.objects.values_list("markdown", flat=True)) == ["Her brother."]


def test_the_plan_outlasts_every_detour(open_page, owner):
    player = open_page(campaign_at(owner, "called"))
    chosen = player.desk.locator("#move :is([name=risk], [name=table]):checked")

    def plan():
        return chosen.evaluate_all("fields => fields.map((each) => [each.name, each.value])")

    player.follow("Plan the expedition")
    player.desk.get_by_label("Curse").check()
    player.desk.locator("[name=table]:checked").first.uncheck()
    player.desk.get_by_role("radio", name="2d6").check()
    planned = plan()

    with player.page.expect_request("**/forecast/?order=*") as asked:
        player.follow("Change the marching order")
    assert [each for each in asked.value.url.split("&") if each.startswith("table=")] == [
        f"table={number}" for name, number in planned if name == "table"
    ]
    with player.answered():
        player.button("Back").first.click()
    player.press("March in this order")
    assert plan() == planned

    player.roll("Roll the number")
    player.follow("Cancel")
    assert plan() == planned

    player.roll("Roll the number", "1 1")
    player.press("Undo")
    player.follow("Plan the expedition")
    assert plan() == planned

    with player.answered():
        player.page.go_back()
    player.follow("Plan the expedition")
    assert plan() == planned
    player.button("Start afresh").click()
    assert plan() != planned


def test_a_builder_outlasts_another_card(open_page, owner):
    player = open_page(campaign_at(owner, "muster"))
    player.desk.locator("[name=party_name]").fill("The Latecomers")
    player.follow("Add an adventurer")
    player.desk.get_by_label("Name", exact=True).fill("Odile")
    player.follow("Open the sheet", player.side)
    player.follow("Close")
    player.follow("Gather the party")
    expect(player.desk.locator("[name=party_name]")).to_have_value("The Latecomers")
    player.follow("Add an adventurer")
    expect(player.desk.get_by_label("Name", exact=True)).to_have_value("Odile")


def test_the_skill_pyramid_keeps_what_was_tapped(open_page, owner):
    player = open_page(url("move", hero_at(owner, "named"), "skills"))
    player.button("Lore").click()
    player.page.reload()
    expect(player.button("Lore")).to_have_attribute("aria-pressed", "true")


def test_real_dice_keep_the_question_and_the_throws(open_page, owner):
    player = open_page(hero_at(owner, "scene"))
    player.use_own_dice()
    player.box.fill("Is the door locked?")
    player.press("Good", player.dock)
    player.throw("++00")
    heading = player.heading.inner_text()
    player.desk.locator("#faces").fill("-0")
    player.page.reload()
    expect(player.heading).to_have_text(heading)
    expect(player.desk.locator("#faces")).to_have_value("-0")
    player.follow("Cancel")
    expect(player.desk.get_by_label("A question with")).to_have_value("Is the door locked?")
    player.press("Good")
    expect(player.desk.locator("#faces")).to_have_value("++00")
    player.press("Use these")
    expect(player.desk.locator("#faces")).to_have_value("-0")


def test_pressing_on_with_real_dice_shows_what_each_throw_cost(open_page, owner):
    player = open_page(campaign_at(owner, "road"))
    player.roll("Press on", "1 2")
    expect(player.journal).to_contain_text("Corvane 6 to 4")
    expect(player.desk.locator("#faces")).to_be_visible()


def test_cancelling_the_dice_prompt_keeps_the_tick_for_real_dice(open_page, owner):
    player = open_page(url("move", campaign_at(owner, "called"), "count"))
    player.roll("Roll the number")
    player.follow("Cancel")
    expect(player.desk.get_by_label("My own dice")).to_be_checked()


def test_a_correction_left_unmade_gives_way_to_play(open_page, owner):
    player = open_page(hero_at(owner, "scene"))
    points = player.desk.locator("[name=fate_points]")
    player.more("Correct the hero")
    before = int(points.input_value())
    points.fill("9")
    player.follow("Close")
    player.more("Declare a story detail")
    player.desk.get_by_role("textbox").fill("There is a back door")
    player.press("Spend a fate point")
    player.more("Correct the hero")
    expect(points).to_have_value(str(before - 1))
