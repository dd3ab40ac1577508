import io
import re

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pypdf import PdfReader

from campaigns.play.demo import performing
from campaigns.play.engine import games
from campaigns.play.rules import tray
from campaigns.publishing.books import pdf
from campaigns.publishing.extent import Extent
from oracle.dice.notation import read_several
from tests.helpers.stages import campaign_at, jot, tell
from tests.helpers.tab import url
from tests.publishing.stories import book, make, pdf_pages, retitle

# A Cypro-Minoan sign, of a block so late and small that a system is unlikely to have a font for it.
RARE = "\U00012f90"


def flat(outline):
    return [each for item in outline for each in (flat(item) if isinstance(item, list) else [item])]


def test_the_contents_the_outline_and_the_running_heads_agree_with_the_pages(owner):
    campaign = performing.perform(owner, games.named("fate"))
    content = book(campaign, "pdf").content
    reader, pages = PdfReader(io.BytesIO(content)), pdf_pages(content)
    starts = {each.title: reader.get_destination_page_number(each) + 1 for each in flat(reader.outline)}
    story = ["Prologue", *(each.chapter or each.scene for each in Extent(campaign).headings)]
    assert list(starts) == [*story, "The hero", "Cast, places and threads"]
    assert reader.metadata.title == " ".join(pages[0].split())[: len(campaign.title)] == campaign.title
    for title, number in starts.items():
        assert re.search(rf"{title}[\s.\u2060]*{number}\b", pages[1])
        assert title.split(": ")[-1] in pages[number - 1]
    chapter = "Scenario 1: Best wool"
    inside = range(starts[chapter] + 1, starts["The hero"])
    assert len(inside) > 2
    for number in inside:
        assert pages[number - 1].startswith(chapter if number % 2 else campaign.title)
        assert pages[number - 1].endswith(str(number))
    assert campaign.title not in pages[starts[chapter] - 1]


def test_the_memorial_has_the_dead_and_their_epitaphs(owner):
    *_, memorial, _cast = pdf_pages(book(performing.perform(owner, games.named("postfactum")), "pdf").content)
    assert " ".join(memorial.split()).startswith(
        "The memorial Corvane Level 0. Fell on expedition 1: Frost He said that he would call"
    )


def test_a_thousand_dice_go_on_to_the_next_page_and_a_long_title_is_cut_short(owner):
    campaign = campaign_at(owner, "empty")
    retitle(campaign, title="Long " * 24)
    make(campaign, tray.roll_dice, rolls=read_several("1000d6"))
    pages = pdf_pages(book(campaign, "pdf").content)
    assert ("1000d6" in pages[2], "= " in pages[2], "= " in pages[-1]) == (True, False, True)
    assert pages[3].split("\n")[0].endswith("…")


def test_footnotes_tasks_and_callouts_are_set(owner):
    campaign = campaign_at(owner, "empty")
    jot(campaign, "Paid.[^1]\n\n- [ ] Rope\n- [x] Oil\n\n> [!tip] A hint\n> Duck.\n\n[^1]: Late")
    page = " ".join(pdf_pages(book(campaign, "pdf").content)[2].split())
    assert re.search(r"Paid\. ?1 .*☐ Rope.*☑ Oil A hint Duck\. 1 ?Late", page)


def faces(content):
    """The name of the font that each run of text is set in."""
    found = {}

    def note(text, _matrix, _text_matrix, font, _size):
        if font:
            found[text.strip()] = font["/BaseFont"].partition("+")[2]

    for page in PdfReader(io.BytesIO(content)).pages:
        page.extract_text(visitor_text=note)
    return found


def test_bold_italic_has_a_face_of_its_own_in_each_script(owner):
    campaign, both = campaign_at(owner, "empty"), ["both", "ő", "ệ", "κόσμε", "Привет"]
    jot(campaign, "\n\n".join(["*slanted*", "**bold**", *(f"***{word}***" for word in both)]))
    found = faces(book(campaign, "pdf").content)
    for word, style in ({"slanted": "Italic", "bold": "SemiBold"} | dict.fromkeys(both, "SemiBoldItalic")).items():
        assert re.fullmatch(rf"Literata\w*-{style}", found[word])


def add_font(folder, letter):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((250, 500))
    pen.lineTo((500, 0))
    pen.closePath()
    names, glyph, font = [".notdef", "wedge"], pen.glyph(), FontBuilder(1000)
    font.setupGlyphOrder(names)
    font.setupCharacterMap({ord(letter): "wedge"})
    font.setupGlyf(dict.fromkeys(names, glyph))
    font.setupHorizontalMetrics(dict.fromkeys(names, (500, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Wedges", "styleName": "Regular", "psName": "Wedges"})
    font.setupOS2()
    font.setupPost()
    font.save(folder / "wedges.ttf")


def test_a_missing_glyph_is_named_until_the_operator_adds_a_font(owner, tab, settings, tmp_path):
    settings.FONTS_FOLDER = tmp_path
    campaign = campaign_at(owner, "called")
    tell(campaign, f"Привет, κόσμε, Việt Nam and {RARE}.")
    response = tab.client.get(url("download", campaign, format="pdf"))
    assert re.findall(r"U%2B([0-9A-F]+)", response["Afterword-Remark"]) == ["12F90"]
    assert "U+12F90" in pdf_pages(response.getvalue())[-1]
    add_font(tmp_path, RARE)
    response = tab.client.get(url("download", campaign, format="pdf"))
    assert "Afterword-Remark" not in response
    assert RARE in "".join(pdf_pages(response.getvalue()))


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [("for_press", lambda *_: b"{}", "could not be set"), ("MAX_SECONDS", 0, "took too long")],
)
def test_a_press_that_fails_points_to_the_epub(owner, tab, monkeypatch, name, value, words):
    monkeypatch.setattr(pdf, name, value)
    campaign = campaign_at(owner, "empty")
    jot(campaign, "A line.")
    page = tab.get(url("download", campaign, format="pdf"))
    assert page.status == 422
    assert words in page.text(".error")
    assert "EPUB" in page.text(".error")
