"""Adding pictures, and where their owner sees them."""

import io
from functools import partial
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from campaigns.journal import quota
from campaigns.journal.destroying import destroy
from campaigns.journal.markdown import prose
from campaigns.journal.models import PictureFile
from campaigns.journal.pictures import gallery
from campaigns.journal.writing import drafts, notes
from tests.helpers.fate_stages import hero_at
from tests.helpers.stages import campaign_at, enrol, jot
from tests.helpers.tab import HTMX, state_of, url, words
from tests.helpers.traps import TRAP, checked
from tests.pictures.making import add, plain, shown

pytestmark = pytest.mark.usefixtures("no_missing_variables")


@pytest.fixture
def campaign(owner):
    return campaign_at(owner, "home")


def send(tab, campaign, content, name="map.png", **fields):
    fields = tab.get(url("pictures", campaign)).form_with("Add it").data("Add it", fields)
    fields["file"] = SimpleUploadedFile(name, content)
    return tab.client.post(url("pictures", campaign), fields, headers=HTMX)


def test_a_picture_in_a_note_has_its_room_its_sizes_and_its_words(tab, campaign):
    markdown = send(tab, campaign, plain(size=(2000, 1000)), alt="A [map]", caption='The "fen"').json()["markdown"]
    jot(campaign, f"Before.\n\n{markdown}\n\nAfter.")
    page = tab.play(campaign)
    image = page.one(".prose .picture img")
    assert [image[name] for name in ("width", "height", "loading", "alt")] == ["624", "312", "lazy", "A [map]"]
    assert page.text(".picture small") == 'The "fen"'
    for address, width in (each.split() for each in image["srcset"].split(", ")):
        assert f"{Image.open(io.BytesIO(tab.client.get(address).content)).width}w" == width
    large = tab.client.get(page.one(".picture a")["href"])
    assert (large["Content-Type"], Image.open(io.BytesIO(large.content)).width) == ("image/jpeg", 2000)
    assert tab.client.get(page.one(".picture a")["href"], headers={"If-None-Match": large["ETag"]}).status_code == 304
    assert "fen" in tab.get(url("search-campaign", campaign, q="fen")).text(".found")


@pytest.mark.parametrize(
    "markdown",
    [
        "![map](map.png)",
        "![map](https://example.org/a.png)",
        "![map](picture:short)",
        "![map](data:image/png;base64,AA)",
    ],
)
def test_any_other_address_is_shown_as_it_always_was(markdown):
    html = prose.to_html(markdown)
    assert "<img" not in html
    assert prose.plain_text(html) == "!map"


def test_a_pictures_words_stay_text(tab, campaign):
    picture = add(campaign, alt=TRAP, caption=TRAP)
    jot(campaign, gallery.as_markdown(picture))
    for address in (url("play", campaign), url("pictures", campaign), url("picture", campaign, picture.key)):
        assert TRAP in checked(tab.get(address)).text()
    assert tab.play(campaign).one(".picture img")["alt"] == TRAP


def test_the_same_file_twice_is_one_picture_and_brings_back_a_deleted_one(tab, campaign):
    first, again = (send(tab, campaign, plain()).json() for _ in range(2))
    jot(campaign, f"Words. {first['markdown']}")
    assert (again, campaign.pictures.count()) == (first, 1)
    tab.get(url("delete-picture", campaign, campaign.pictures.get().key)).press("Delete for good")
    assert tab.play(campaign).text(".prose") == "Words. This campaign has no such picture."
    for caption in ("", "Said later", ""):
        send(tab, campaign, plain(), caption=caption)
    assert tab.play(campaign).text(".picture small") == "Said later"


def test_a_refusal_names_the_file_and_keeps_what_was_typed(tab, campaign):
    answer = send(tab, campaign, b"<svg/>", "map.svg")
    assert (answer.status_code, answer.json()["error"][:24]) == (422, "“map.svg” was not added.")
    page = tab.get(url("pictures", campaign)).form_with("Add it").upload("Add it", "a.png", b"no", {"caption": "Mine"})
    assert (page.status, page.one("[name=caption]")["value"], campaign.pictures.count()) == (422, "Mine", 0)


def test_pictures_count_towards_the_quota_and_go_with_their_campaign(tab, owner, campaign, settings):
    before = quota.use(owner.pk).used
    picture = add(campaign, size=(900, 900))
    charged = quota.use(owner.pk).used
    quota.recount(owner.pk)
    assert charged - before > picture.length
    assert charged == pytest.approx(quota.use(owner.pk).used, rel=0.01)
    settings.QUOTA = charged
    assert "Your account has used" in send(tab, campaign, plain(1)).json()["error"]
    gallery.delete(campaign, picture)
    assert (quota.use(owner.pk).used, campaign.picture_bytes) == (pytest.approx(before, rel=0.05), 0)
    add(campaign)
    destroy(campaign)
    assert not PictureFile.objects.exists()


@pytest.mark.parametrize(("limit", "most"), [("MAX_PICTURES", 1), ("MAX_BYTES", 1000)])
def test_a_campaign_holds_only_so_many(tab, campaign, monkeypatch, limit, most):
    monkeypatch.setattr(gallery, limit, most)
    assert [send(tab, campaign, plain(seed)).status_code for seed in range(2)] == [200, 422]


def test_the_list_says_where_each_is_used(tab, campaign):
    cover, both, drafted, _ = (add(campaign, seed) for seed in range(4))
    drafts.keep(campaign, uuid4(), 1, shown(drafted), {})
    tab.get(url("picture", campaign, cover.key)).press("Make it the cover")
    enrol(campaign, "Voss", markdown=shown(both))
    notes.write(campaign, uuid4(), shown(both), private=True)
    listed = [words(each) for each in tab.get(url("pictures", campaign)).soup.select(".gallery > li")]
    assert listed == ["file 3 Not used", "file 2 A draft", "file 1 Voss A note private", "file 0 The cover"]
    assert cover.key in tab.get(reverse("shelf")).one(".spine img")["src"]


@pytest.mark.parametrize(
    "make", [partial(campaign_at, stage="home"), partial(hero_at, stage="scene")], ids=["pf", "fate"]
)
def test_a_portrait_stands_on_the_sheet_and_beside_play(tab, owner, make):
    campaign = make(owner)
    state = state_of(campaign)
    name = state.hero.name if campaign.game == "fate" else state.party.members[0].name
    choosing = tab.get(url("find-subject", campaign, name=name)).follow("Add a portrait")
    choosing.form_with("Add it").upload("Add it", "face.png", plain())
    for address, where in (("play", "#side"), ("sheet", ".whole-sheet"), ("cast", ".subjects")):
        assert campaign.pictures.get().key in tab.get(url(address, campaign)).one(f"{where} .face img")["src"]


def test_a_map_is_pinned_beside_play_and_outlasts_an_edit_that_began_before(tab, campaign):
    place, picture = enrol(campaign, "Saltby", "place"), add(campaign)
    editing = tab.get(url("edit-subject", campaign, place.number))
    page = tab.get(url("subject", campaign, place.number)).follow("Add a map").press("file 0")
    assert not tab.play(campaign).soup.select("#cast img")
    page.press("Pin the picture")
    assert editing.press("Save", {"markdown": "By the sea."}).status == 200
    assert picture.key in tab.play(campaign).one("#cast img")["src"]


def test_the_play_screen_loads_nothing_for_pictures_until_it_has_one(tab, campaign):
    def loaded():
        return [each for each in tab.play(campaign).soup.select("link, script[src]") if "picture" in str(each)]

    assert loaded() == []
    add(campaign)
    assert len(loaded()) == 1
