"""A reader gets a picture only through a live link whose extent shows it."""

import io
import zipfile
from datetime import timedelta
from uuid import uuid4
from xml.etree import ElementTree

import pytest
from django.urls import reverse
from django.utils import timezone
from pypdf import PdfReader

from campaigns.journal.cast import subjects
from campaigns.journal.writing import drafts, notes
from campaigns.play.demo import performing
from campaigns.play.engine import games
from campaigns.publishing.books import volumes
from campaigns.publishing.books.formats import FORMATS
from tests.helpers.playing import undo
from tests.helpers.stages import campaign_at, enrol, jot, tell
from tests.helpers.tab import url
from tests.pictures.making import add, shown
from tests.publishing.crawler import crawl
from tests.publishing.stories import retitle, text_of

pytestmark = pytest.mark.usefixtures("no_missing_variables")
PUBLIC = {"cover", "first", "second", "listed", "described", "adventurer"}


@pytest.fixture
def story(owner):
    """Two expeditions, and a picture in every kind of place."""
    campaign = performing.perform(owner, games.named("postfactum"))
    places = (*sorted(PUBLIC), "private", "deleted", "undone", "draft", "edited", "unlisted", "secret", "unused")
    found = {place: add(campaign, seed, alt=f"Picture {place}") for seed, place in enumerate(places)}
    retitle(campaign, cover=found["cover"].key)
    first, second = campaign.entries.exclude(chapter="")
    for place, chapter in (("first", first), ("second", second)):
        notes.write(
            campaign, uuid4(), f"Text before {shown(found[place], caption='Its caption')} after.", after=chapter.number
        )
    notes.write(campaign, uuid4(), shown(found["private"]), private=True)
    notes.delete(jot(campaign, shown(found["deleted"])))
    notes.write(campaign, jot(campaign, shown(found["edited"])).code, "No picture.", version=1)
    notes.write(campaign, uuid4(), shown(found["undone"]), tells=10**6)
    drafts.keep(campaign, uuid4(), 1, shown(found["draft"]), {})
    enrol(campaign, "Described", markdown=shown(found["described"]))
    for place, subject in (
        ("listed", enrol(campaign, "Listed", "place")),
        ("unlisted", enrol(campaign, "Unlisted", unlisted=True, markdown=shown(found["unlisted"]))),
        ("secret", enrol(campaign, "Pell", private=True)),
        ("adventurer", subjects.keep(campaign, "Tamsin", "character")),
    ):
        subjects.illustrate(campaign, subject, picture=found[place].key)
    return campaign, found


def given(visitor, link, found):
    addresses = {place: reverse("read-picture", args=[link.token, each.key, 800]) for place, each in found.items()}
    return {place for place, address in addresses.items() if visitor.client.get(address).status_code == 200}


@pytest.mark.slow
def test_a_link_gives_what_its_pages_show_and_nothing_else(visitor, story):
    campaign, found = story
    link = campaign.share_links.create()
    text = b"".join(page.response.content for page in crawl(link).values()).decode(errors="ignore")
    assert {place for place, each in found.items() if each.key in text} == given(visitor, link, found) == PUBLIC


def test_a_chapters_link_gives_none_of_another_and_a_dead_link_none_at_all(visitor, story):
    campaign, found = story
    whole = campaign.share_links.create()
    link = campaign.share_links.create(chapter=campaign.entries.exclude(chapter="").first().number)
    assert given(visitor, whole, found) == PUBLIC
    assert given(visitor, link, found) == {"cover", "first", "adventurer"}
    campaign.share_links.filter(pk=link.pk).update(expires_at=timezone.now() - timedelta(seconds=1))
    assert given(visitor, link, found) == set()
    retitle(campaign, binned_at=timezone.now())
    assert given(visitor, whole, found) == set()


def test_a_picture_that_a_browser_has_kept_goes_when_its_note_is_undone(visitor, owner):
    campaign = campaign_at(owner, "called")
    tell(campaign, shown(add(campaign)))
    address = visitor.get(campaign.share_links.create().get_absolute_url()).one(".picture img")["src"]
    kept = visitor.client.get(address)
    assert kept["Cache-Control"] == "private, no-cache"
    undo(campaign)
    assert visitor.client.get(address, headers={"If-None-Match": kept["ETag"]}).status_code == 404


def test_the_preview_and_the_feed_have_pictures_by_whole_addresses(visitor, story):
    campaign, found = story
    address = campaign.share_links.create().get_absolute_url()
    preview = visitor.get(address).one('[property="og:image"]')["content"]
    assert preview == f"http://testserver{address}pictures/{found['cover'].key}/1400/"
    feed = ElementTree.fromstring(visitor.client.get(f"{address}feed/").content)
    assert feed.find("{*}logo").text == preview
    assert f'src="http://testserver{address}pictures/{found["first"].key}/800/"' in "".join(feed.itertext())


@pytest.mark.one_database
@pytest.mark.parametrize("key", FORMATS)
@pytest.mark.slow
def test_each_book_has_the_public_pictures_and_no_others(tab, story, key):
    campaign, found = story
    response = tab.client.get(url("download", campaign, format=key))
    content = response.getvalue()
    if key == "pdf":
        assert sum(len(page.images) for page in PdfReader(io.BytesIO(content)).pages) == len(PUBLIC)
        assert "Text before Its caption after." in text_of(key, content)
        return
    with zipfile.ZipFile(io.BytesIO(content)) as packed:
        files = [name for name in packed.namelist() if name.endswith(".jpg")]
        text = "".join(packed.read(name).decode() for name in packed.namelist() if name not in files)
    assert {name.rpartition("/")[2] for name in files} == {found[place].file_name for place in PUBLIC}
    assert {place for place, each in found.items() if each.key in text} == PUBLIC
    if key != "epub":
        assert response["Content-Disposition"].endswith('.zip"')
        assert (
            f"Text before\n\n![Picture first](pictures/{found['first'].file_name})  \n*Its caption*\n\nafter." in text
        )


@pytest.mark.one_database
@pytest.mark.parametrize(
    "around", ["# A {} b", "- a {} b", "> a {} b", "*a {} b*", "[a {} b](https://a.example)", "|a|\n|-|\n|{} b|"]
)
def test_a_picture_in_any_other_block_reaches_the_book(tab, owner, around):
    campaign = campaign_at(owner, "home")
    picture = add(campaign)
    jot(campaign, around.format(shown(picture)))
    with zipfile.ZipFile(io.BytesIO(tab.client.get(url("download", campaign, format="markdown")).getvalue())) as packed:
        assert f"\n![A picture](pictures/{picture.file_name})\n" in packed.read(packed.namelist()[0]).decode()


def test_many_pictures_make_volumes(owner, monkeypatch):
    campaign = campaign_at(owner, "home")
    monkeypatch.setattr(volumes, "MAX_PICTURES", 2)
    for seed in range(5):
        jot(campaign, shown(add(campaign, seed)))
    assert len(volumes.volumes(campaign)) == 3
