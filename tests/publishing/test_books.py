"""What holds for all four formats."""

import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path
from uuid import uuid4
from xml.etree import ElementTree

import pytest
from PIL import Image

from campaigns.common.downloads import file_name
from campaigns.games.anygame.rules.recorded import Mechanic, Recorded
from campaigns.journal.facts import _KINDS
from campaigns.journal.models import Campaign
from campaigns.journal.pictures import gallery
from campaigns.journal.timeline.detail import Detail
from campaigns.journal.writing import notes
from campaigns.play.demo import performing
from campaigns.play.engine import games
from campaigns.play.rules import asking, changes, random_pick, tray
from campaigns.play.rules.moves import Outcome
from campaigns.publishing.books import epub
from campaigns.publishing.books.formats import FORMATS
from campaigns.publishing.books.looks import Design, Look
from campaigns.publishing.books.manuscript import Manuscript
from campaigns.publishing.books.volumes import volumes
from campaigns.publishing.extent import Extent
from oracle.dice import Roll
from oracle.dice.notation import read_several
from oracle.rules.answers import Odds
from tests.archives.campaigns import illustrate
from tests.helpers.playing import present
from tests.helpers.ruled_stages import add_every_ruled_fact
from tests.helpers.stages import campaign_at, enrol, jot, tell
from tests.helpers.tab import url
from tests.pictures.making import saved, shown
from tests.publishing.stories import (
    ODD_PROSE,
    book,
    epub_files,
    in_memory,
    make,
    played,
    retitle,
    text_of,
    with_loose_rolls,
)

EPUBCHECK = Path("/usr/share/java/epubcheck.jar")
# Seeds and lengths with which the random players meet every kind of fact.
EVERYTHING = {"postfactum": (5, 35), "fate": (26, 96), "anygame": (44, 50)}
each_format = pytest.mark.parametrize("key", FORMATS)


def end_scene_as_release_1_did(state, kit):
    state, moved = asking.close_scene(state)
    return Outcome(state, "the scene", (moved,))


def with_everything(owner, game):
    campaign = with_loose_rolls(played(owner, game, *EVERYTHING[game]))
    make(campaign, asking.inspire, tables=["name", "place"])
    make(campaign, asking.correct_factor, factor=2)
    for seed in range(4):
        make(campaign, asking.ask, seed, text="Is that all?", odds=Odds.GREAT)
        make(campaign, end_scene_as_release_1_did)
    if game == "anygame":
        add_every_ruled_fact(campaign)
        recorded = Recorded(
            (Mechanic("Wade", "+ 3 iron", "Weak hit", Roll(6, (2,)), Roll(10, (4, 9))), Mechanic("Rest"))
        )
        make(campaign, lambda state, kit: Outcome(state, "an import", (recorded,)))
    state = present(campaign)
    hacks = replace(state.oracle.house_rules, always_rises=not state.oracle.house_rules.always_rises)
    make(campaign, changes.set_house_rules, game=state.house_rules, oracle=hacks)
    return campaign


def words_of(node):
    """Without those so long that a PDF breaks them across lines."""
    if isinstance(node, str):
        return re.findall(r"\b[a-z]{4,20}\b", node.lower())
    return [word for child in node.children for word in words_of(child)]


@pytest.mark.slow
@pytest.mark.parametrize("game", EVERYTHING)
def test_every_kind_of_fact_goes_through_every_format(owner, game, subtests):
    campaign = with_everything(owner, game)
    kinds = {kind for kind in _KINDS if kind.startswith((f"{game}.", "play.", "oracle."))}
    assert kinds - set(campaign.entries.values_list("kind", flat=True)) == set()
    told = [str(entry.note.tells.number) for entry in campaign.entries.filter(kind="note")]
    assert told
    retitle(campaign, sums_up=True)
    for detail in Detail:
        dice = detail.has_dice
        chapters = Manuscript(Extent(campaign), detail).chapters
        said = {word for chapter in chapters for block in chapter.blocks for word in words_of(block)}
        assert len(said) > (50 if dice else 25)
        for key in FORMATS:
            with subtests.test(f"{key}, {detail.label}"):
                text = text_of(key, book(campaign, key, detail=detail).content)
                assert re.findall(r"So went number (\d+)", text)[: len(told)] == told
                # Lonelog has a notation of its own for facts.
                if key != "lonelog":
                    assert {word for word in said if word not in text.lower()} == set()
                assert "Is that all?" in text
                assert ("Luck" in text) == dice
                assert not re.search(r"<(?:span|svg|bdi|small)|&(?:amp|lt|nbsp|#x27);|\bNone\b", text)


@each_format
def test_a_players_text_stays_text(owner, key):
    typed = '#read("/x") $a$ <img src=x> @b // c'
    campaign = campaign_at(owner, "called")
    retitle(campaign, title=typed)
    tell(campaign, typed)
    make(campaign, asking.ask, text=typed, odds=Odds.GREAT)
    enrol(campaign, typed)
    text = text_of(key, book(campaign, key).content)
    assert (text.replace("\\", "") if "md" in FORMATS[key].extension else text).count(typed) >= 4


@each_format
def test_the_switches_decide_on_dice_and_on_what_is_private(owner, tab, key):
    campaign = campaign_at(owner, "called")
    secret = enrol(campaign, "Zanzibar", markdown="Zither", private=True)
    make(campaign, random_pick.draw, what="character", lots=[random_pick.Lot(secret.number, secret.name, private=True)])
    make(campaign, tray.roll_dice, rolls=read_several("3d6"), label="Luck")
    jot(campaign, "[[Zanzibar|A rider]] waits.")
    notes.write(campaign, uuid4(), "Zeppelin", private=True)
    notes.delete(jot(campaign, "Zebra"))

    def words(**ticked):
        response = tab.client.get(url("download", campaign, format=key, **ticked))
        assert response["Content-Type"] == FORMATS[key].content_type
        name = f"{'PRIVATE - ' if 'private' in ticked else ''}The Salt Road.{FORMATS[key].extension}"
        assert response["Content-Disposition"] == f'attachment; filename="{name}"'
        text = text_of(key, response.getvalue())
        assert ("private copy" in text.lower()) == ("private" in ticked)
        return set(re.findall(r"Z[a-z]+|Luck|A rider", text))

    assert words(dice="on") == {"A rider", "Luck"}
    assert words(private="on") == {"A rider", "Zanzibar", "Zither", "Zeppelin"}


@each_format
def test_an_empty_campaign_says_so(owner, key):
    assert "Nothing has happened yet." in text_of(key, book(campaign_at(owner, "empty"), key).content)


@pytest.mark.slow
@each_format
def test_odd_prose_and_the_longest_note_lose_no_words(owner, key):
    campaign = campaign_at(owner, "called")
    for text in (*ODD_PROSE, "go on " * 16_600 + "the very end"):
        jot(campaign, text)
    text = text_of(key, book(campaign, key).content)
    assert all(each in text for each in ("deeply quoted", "level 29", "deeply stressed", "Привет", "the very end"))
    assert len(re.findall(r"\bgo\b", text)) == 16_600
    assert (text.count("cell"), text.count("x") >= 300) == (30, True)


@pytest.mark.slow
def test_an_epub_passes_epubcheck(owner, tmp_path, monkeypatch):
    if not (EPUBCHECK.exists() and shutil.which("java")):
        pytest.skip(f"This needs java and {EPUBCHECK}, from Debian's package epubcheck.")
    monkeypatch.setattr(epub, "BLOCKS_PER_FILE", 20)
    # One run, since it takes seconds to start: a game with scenes, and a second game's facts after it.
    campaign = with_loose_rolls(performing.perform(owner, games.named("fate")))
    retitle(campaign, title='<Salt> & "sorrow" \ufffe')
    enrol(campaign, "A & B", markdown=ODD_PROSE[0])
    for text in ODD_PROSE:
        notes.write(campaign, uuid4(), text, private=True)
    performing.illustrate(illustrate(campaign))
    jot(campaign, shown(gallery.add(campaign, saved(Image.new("RGBA", (9, 9)))), "<&>", "A & B"))
    campaign = Campaign.objects.get(pk=campaign.pk)
    manuscript = Manuscript(Extent(campaign, with_private=True), detail=Detail.DICE, look=Look(Design.NOCTURNE))
    manuscript.chapters += Manuscript(
        Extent(performing.perform(owner, games.named("postfactum"))), Detail.DICE
    ).chapters
    (path := tmp_path / "book.epub").write_bytes(in_memory(epub.write_epub(manuscript)).content)
    command = ["java", "-XX:TieredStopAtLevel=1", "-jar", EPUBCHECK, "--failonwarnings", path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_an_epub_lists_chapters_and_scenes_and_draws_its_dice(owner):
    campaign = performing.perform(owner, games.named("fate"))
    files = epub_files(book(campaign, "epub").content)
    listed = [each.text for each in ElementTree.fromstring(files["book/contents.xhtml"]).findall(".//{*}a")]
    story = ["Prologue", *(each.chapter or each.scene for each in Extent(campaign).headings)]
    assert listed == [*story, "The hero", "Cast, places and threads"]
    assert {"book/die-plus.svg", "book/die-minus.svg"} <= files.keys()


def test_volumes_hold_every_note_once_and_only_a_pdf_has_them(owner, tab, settings):
    campaign = campaign_at(owner, "rested")
    for number in range(12):
        jot(campaign, f"Note {number}.")
    assert not tab.get(url("download", campaign)).soup.select("[name=volume]")
    settings.PDF_ENTRIES = 8
    offered = [each["value"] for each in tab.get(url("download", campaign)).soup.select("[name=volume] option")]
    assert offered == ["1", "2", "3", "4"][: len(volumes(campaign))] != ["1"]

    def noted(key, volume):
        response = tab.client.get(url("download", campaign, format=key, volume=volume, dice="on"))
        assert (f"Volume {volume}.pdf" in response["Content-Disposition"]) == (key == "pdf")
        return [int(each) for each in re.findall(r"Note (\d+)", text_of(key, response.getvalue()))]

    assert [each for volume in offered for each in noted("pdf", volume)] == noted("epub", 2) == list(range(12))


def test_a_volume_ends_before_a_heading(owner, settings):
    campaign = performing.perform(owner, games.named("fate"))
    settings.PDF_ENTRIES = 30
    later = volumes(campaign)[1:]
    assert later
    assert {each.start.place for each in later} <= {each.place for each in Extent(campaign).headings}


@pytest.mark.parametrize("query", [{"format": "docx"}, {"dice": "on"}])
def test_an_unknown_format_is_refused_in_words(owner, tab, query):
    page = tab.get(url("download", campaign_at(owner, "empty"), **query))
    assert (page.status, page.text(".error")) == (422, "Choose one of the formats.")


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ('A/B: "why?" <*>|\\', "A B why"),
        ("con", "con_"),
        ("LPT1.old", "LPT1_.old"),
        ("...", "Untitled"),
        ("竜" * 120, "竜" * 50),
    ],
)
def test_any_title_gives_a_file_name_that_windows_allows(title, name):
    assert file_name(title, "pdf") == f"{name}.pdf"
