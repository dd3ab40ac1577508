"""Pictures in a text box, opened large, and what a returning reader is offered."""

from base64 import b64encode

import pytest
from playwright.sync_api import expect

from campaigns.play.demo import performing
from campaigns.play.engine import games
from tests.browser import in_view
from tests.browser.player import PHONE
from tests.helpers.stages import campaign_at, enrol, jot
from tests.helpers.tab import url
from tests.pictures.making import add, plain, shown

BRING = """(box, [how, content]) => {
  const data = new DataTransfer();
  data.items.add(new File([Uint8Array.from(atob(content), (each) => each.charCodeAt())], "map.png"));
  const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
  box.dispatchEvent(how === "paste" ? new ClipboardEvent(how, options) : new DragEvent(how, options));
}"""


def bring(box, how="paste", content=None):
    box.evaluate(BRING, [how, b64encode(content or plain(size=(2000, 1200))).decode()])


def is_upload(request):
    return request.url.endswith("/pictures/")


@pytest.mark.journey
def test_a_picture_is_chosen_on_a_phone_described_saved_and_opened_large(visit, owner):
    player = visit(owner, **PHONE).resume(campaign_at(owner, "home"))
    page = player.page
    player.button("More").tap()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("menuitem", name="Add a picture").tap()
    chooser.value.set_files({"name": "map.png", "mimeType": "image/png", "buffer": plain(size=(2000, 1200))})
    page.get_by_label("Caption of picture 1").fill('The "fen" [north]')
    page.get_by_label("Alternative text of picture 1").fill("A *map*")
    page.reload()
    expect(page.get_by_label("Caption of picture 1")).to_have_value('The "fen" [north]')
    player.press("Save", player.dock)
    expect(player.notes).to_have_text(['The "fen" [north]'])
    expect(page.locator("picture-list > *")).to_have_count(0)
    page.get_by_role("img", name="A *map*").tap()
    player.button("Full size", page).tap()
    expect(page.locator("dialog img")).to_have_js_property("width", 2000)
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)


@pytest.mark.parametrize("how", ["paste", "drop"])
def test_typing_goes_on_while_it_is_sent_and_a_save_waits_for_it(player, how):
    player.box.fill("Before.")
    with player.slow_answer(is_upload) as start:
        start(lambda: bring(player.box, how))
        expect(player.dock.get_by_role("progressbar")).to_be_visible()
        player.box.press_sequentially("After.")
        player.dock.locator("[data-save]").click()
    expect(player.notes.locator("p")).to_have_text(["Before.", "", "After."])
    expect(player.notes.locator("img")).to_be_visible()


def test_a_refusal_or_an_outage_keeps_the_text_and_says_why(player):
    player.box.fill("Keep these words.")
    bring(player.box, content=b"<svg/>")
    expect(player.dock.get_by_role("alert")).to_contain_text("Choose a JPEG")
    player.button("Dismiss", player.dock).click()
    player.page.route("**/pictures/", lambda route: route.abort(), times=1)
    bring(player.box)
    expect(player.dock.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(player.box).to_have_value("Keep these words.")
    player.button("Try again", player.dock).click()
    expect(player.page.get_by_label("Caption of picture 1")).to_be_visible()


def test_a_description_in_the_cast_takes_a_picture_too(visit, owner):
    campaign = campaign_at(owner, "home")
    player = visit(owner)
    player.page.goto(url("edit-subject", campaign, enrol(campaign, "Voss").number))
    bring(player.page.get_by_label("What is known"))
    player.page.get_by_label("Caption of picture 1").fill("In his youth")
    player.leave_by("Save")
    expect(player.page.locator(".prose .picture")).to_have_text("In his youth")


def test_the_covers_form_outlasts_an_outage(visit, owner):
    campaign, player = campaign_at(owner, "home"), visit(owner)
    page = player.page
    page.goto(url("cover", campaign))
    bring(page.locator("body"))
    page.get_by_label("Caption").fill("At dawn")
    page.route("**/pictures/", lambda route: route.abort(), times=1)
    player.button("Add it", page).click()
    expect(page.locator("form").get_by_role("alert")).to_contain_text("cannot be reached")
    player.leave_by("Add it")
    campaign.refresh_from_db()
    assert (campaign.cover, "At dawn") == campaign.pictures.values_list("key", "caption").get()


def test_a_page_keeps_a_pictures_room_and_fetches_it_late_in_the_size_that_fits(visit, owner):
    campaign = campaign_at(owner, "home")
    jot(campaign, "A long way down.\n\n" * 200 + shown(add(campaign, size=(3000, 2000)), "A map"))
    page, fetched = visit(**PHONE).page, []
    page.on("request", lambda request: "/pictures/" in request.url and fetched.append(request.url.split("/")[-2]))
    page.goto(campaign.share_links.create().get_absolute_url(), wait_until="networkidle")
    image = page.get_by_role("img", name="A map")
    room = image.bounding_box()["height"]
    assert (fetched, room > 200) == ([], True)
    with page.expect_event("requestfinished"):
        image.scroll_into_view_if_needed()
    expect(image).to_have_js_property("complete", True)
    assert (fetched, image.bounding_box()["height"]) == (["800"], pytest.approx(room, abs=1))


@pytest.mark.parametrize("game", games.every(), ids=lambda game: game.key)
def test_a_link_opens_on_the_cover_and_the_first_lines_and_remembers_its_reader(visit, owner, game):
    campaign = performing.perform(owner, game)
    performing.illustrate(campaign)
    page, address = visit(**PHONE).page, campaign.share_links.create().get_absolute_url()
    page.goto(address)
    assert in_view.is_whole(page.locator(".title-page img"))
    expect(page.locator(".prose p").first).to_be_in_viewport(ratio=1)
    expect(page.locator("#returning")).to_be_hidden()
    note = page.locator(".entry.note").nth(3)
    note.evaluate("(each) => scrollBy(0, each.getBoundingClientRect().top)")
    page.wait_for_function(f"() => Object.values(localStorage).join().includes('/{note.get_attribute('id')[6:]}/')")
    jot(campaign, "A new day.")
    page.goto("about:blank")
    page.goto(address)
    page.get_by_role("link", name="Where you stopped").tap()
    expect(note).to_be_in_viewport()
    page.goto(address)
    page.get_by_role("link", name="What is new").tap()
    expect(page.locator(".found span")).to_have_text(["A new day."])
    page.goto(address)
    expect(page.get_by_role("link", name="What is new")).to_be_hidden()
