"""Where things land on the pages of a real PDF."""

import io
import re
from dataclasses import dataclass, field
from itertools import product
from uuid import uuid4

import pytest
from pypdf import PdfReader

from campaigns.journal.models import MAX_BLURB, MAX_TITLE, Campaign
from campaigns.journal.timeline.detail import Detail
from campaigns.journal.writing import notes
from campaigns.publishing.books.looks import Design, Look, PageSize
from campaigns.publishing.books.manuscript import Manuscript
from campaigns.publishing.books.pdf import write_pdf
from campaigns.publishing.books.volumes import Volume
from campaigns.publishing.extent import Extent
from tests.helpers.stages import campaign_at, enrol, jot
from tests.pictures.making import add, shown
from tests.publishing.stories import retitle

pytestmark = pytest.mark.one_database

UPRIGHT = (440, 660)
SENTENCE = "The road went on over the moor, and the rain went with it all day. "
# Each design, on a page of another size.
LOOKS = [Look(Design.CLASSIC, PageSize.A5), Look(Design.FIELD, PageSize.TRADE), Look(Design.NOCTURNE, PageSize.A4)]
# Running heads and folios lie within this share of a page's height from its edge.
MARGIN = 0.085


@dataclass
class Leaf:
    text: str = ""
    # As shares of the page's height from its top: the baselines, and each picture's upper and lower edge.
    lines: list[float] = field(default_factory=list)
    pictures: list[tuple[float, float]] = field(default_factory=list)

    @property
    def widest_gap(self):
        """As a share of the height between the margins."""
        spans = [(each, each) for each in (MARGIN, 1 - MARGIN, *self.lines) if MARGIN <= each <= 1 - MARGIN]
        gap, reached = 0, MARGIN
        for top, bottom in sorted(spans + self.pictures):
            gap, reached = max(gap, top - reached), max(reached, bottom)
        return gap / (1 - 2 * MARGIN)


def leaf_of(page):
    leaf, height = Leaf(), float(page.mediabox.height)

    def words(text, page_matrix, matrix, _font, _size):
        if text.strip():
            leaf.lines.append(1 - (matrix[4] * page_matrix[1] + matrix[5] * page_matrix[3] + page_matrix[5]) / height)

    def drawn(operator, operands, matrix, _text_matrix):
        if operator == b"Do" and page["/Resources"]["/XObject"][operands[0]]["/Subtype"] == "/Image":
            leaf.pictures.append((1 - (matrix[5] + matrix[3]) / height, 1 - matrix[5] / height))

    leaf.text = " ".join(page.extract_text(visitor_text=words, visitor_operand_before=drawn).split())
    return leaf


def leaves(campaign, look, volume=None, *, private=False):
    extent = Extent(Campaign.objects.get(pk=campaign.pk), with_private=private)
    content = write_pdf(Manuscript(extent, Detail.STORY, volume, look=look)).content
    return [leaf_of(page) for page in PdfReader(io.BytesIO(content)).pages]


def page_of(pages, word):
    """The first after the title page and the contents."""
    return next(number for number, page in enumerate(pages) if number > 1 and re.search(rf"{word}\b", page.text))


@pytest.mark.slow
def test_the_longest_title_and_blurb_stay_on_the_title_page(owner, subtests):
    campaign, wide = campaign_at(owner, "empty"), "WHOM WE MOURN " * 40
    lines = {"title": wide[:MAX_TITLE], "byline": wide[:MAX_TITLE], "blurb": wide[: MAX_BLURB - 6] + " Last."}
    retitle(campaign, cover=add(campaign, size=UPRIGHT).key, **lines)
    for design, size in product(Design, PageSize):
        with subtests.test(f"{design}, {size}"):
            title, contents, *_ = leaves(campaign, Look(design, size), Volume(12, ""), private=True)
            assert ("Last." in title.text, contents.text[:8]) == (True, "Contents")
            ((top, bottom),) = title.pictures
            assert bottom - top > 0.1
            assert [each for each in title.lines if top < each < bottom or not 0.05 < each < 0.95] == []


def illustrated(owner, sentences):
    """Each picture comes after so many sentences, and its passage ends with its number."""
    campaign = campaign_at(owner, "empty")
    picture = add(campaign, size=UPRIGHT)
    for number, count in enumerate(sentences):
        if number % 5 == 4:
            notes.write(campaign, uuid4(), f"Part{number}", heading="chapter")
        elif number % 5 == 2:
            notes.write(campaign, uuid4(), "A scene", heading="scene")
        jot(campaign, f"{SENTENCE * count}Passage{number}.\n\n{shown(picture, caption=f'Caption{number}')}")
    return campaign


@pytest.mark.parametrize("look", LOOKS, ids=lambda look: look.design)
@pytest.mark.slow
def test_an_upright_picture_leaves_no_page_mostly_empty_and_stays_near_its_passage(owner, look):
    sentences = [3, 12, 0, 36, 1, 44, 33, 5, 16, 7, 14, 0, 0, 25, 11, 52, 2, 18, 40]
    pages = leaves(illustrated(owner, sentences), look)
    openings = [page_of(pages, f"Part{number}") for number in range(4, len(sentences), 5)]
    # A chapter's last page is as long as it happens to be.
    gaps = {at: page.widest_gap for at, page in enumerate(pages[:-1]) if at > 1 and at + 1 not in openings}
    assert {at: gap for at, gap in gaps.items() if gap > 0.55} == {}
    for number in range(len(sentences)):
        passage, picture = (page_of(pages, f"{word}{number}") for word in ("Passage", "Caption"))
        assert picture - passage in (0, 1)
        assert picture not in openings or picture == passage
    heights = sorted(bottom - top for page in pages for top, bottom in page.pictures)
    assert len(heights) == len(sentences)
    # The gaps are not closed by making every picture small.
    assert (heights[0] > 0.25, heights[len(heights) // 2] > 0.45) == (True, True)


@pytest.mark.parametrize("look", LOOKS, ids=lambda look: look.design)
@pytest.mark.slow
def test_a_map_stays_with_its_place_and_a_portrait_with_its_person(owner, look):
    campaign = campaign_at(owner, "empty")
    kinds = [("place", UPRIGHT), ("place", UPRIGHT[::-1]), ("character", UPRIGHT)]
    members = list(product(kinds, (0, 2, 9, 22)))
    for number, ((kind, size), count) in enumerate(members):
        member = enrol(campaign, f"Name{number}", kind=kind, markdown=SENTENCE * count)
        picture = add(campaign, number, size, caption=f"Caption{number}")
        campaign.subjects.filter(pk=member.pk).update(picture=picture.key)
    pages = leaves(campaign, look)
    named, pictured = ([page_of(pages, f"{word}{at}") for at in range(len(members))] for word in ("Name", "Caption"))
    assert named == pictured
    assert max(page.widest_gap for page in pages[2:-1]) < 2 / 3
