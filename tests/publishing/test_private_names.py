"""[[Vashti|a stranger]] shows only "a stranger" on every way out."""

from uuid import uuid4

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.journal.cast import subjects
from campaigns.journal.markdown import prose
from campaigns.journal.writing import notes
from campaigns.publishing.books.formats import FORMATS
from tests.helpers.stages import campaign_at, enrol, jot
from tests.helpers.tab import Tab, rolled_back, url
from tests.publishing.crawler import crawl, source
from tests.publishing.stories import book, epub_files, text_of
from tests.publishing.test_markdown import PIECES

MENTIONS = [
    *("[[Vashti|a stranger]]", "[[Vashti\\|a stranger]]", "[[ Vashti | a\nstranger ]]", "[[Old\nVashti|a stranger]]"),
    *("[[Vashti|a [tall] stranger]]", f"[[Vashti|{'quite ' * 40}a stranger]]", f"[[{'Vashti' * 30}|a stranger]]"),
]
PLACES = [
    *("{}", "|who|\n|-|\n|{}|", "who|what\n-|-\n{}|x", "    {}", "\t{}", "```\n{}\n```", "```{}\n```", "`{}`", "\\{}"),
    *("# {}", "> {}", "- {}", "[{}](https://e.org)", '[a](https://e.org "{}")', "[a]({})", "[a](<{}>)", "[a]: {}"),
    *("<https://e.org/{}>", "![{}](a.png)", "[{}]", "- " * 60 + "{}"),
]
NOISE = st.lists(st.sampled_from(PIECES), max_size=5).map("".join)
TYPED = st.builds(
    lambda before, place, mention, after: before + place.format(mention) + after,
    *(NOISE, st.sampled_from(PLACES), st.sampled_from(MENTIONS), NOISE),
)


def ways_out(campaign, formats):
    yield "reader", source(crawl(campaign.share_links.create()))
    for key in formats:
        content = book(campaign, key).content
        yield key, str(epub_files(content)) if key == "epub" else text_of(key, content)


def stand(campaign, standing):
    if standing != "never added":
        subject = enrol(campaign, "Vashti", private=True)
        if standing == "deleted":
            subjects.delete(campaign, subject)
        elif standing == "renamed":
            subject.name, subject.private = "The widow", False
            subjects.save(campaign, subject, subject.version)


@settings(max_examples=400)
@given(TYPED)
def test_no_markdown_around_it_shows_the_name(typed):
    assert "Vashti" not in prose.without_links(prose.to_html(typed))


@pytest.mark.slow
@pytest.mark.parametrize("standing", ["private", "deleted", "never added", "renamed"])
def test_no_way_out_has_the_name(owner, standing):
    campaign = campaign_at(owner, "wiped")
    death = campaign.entries.filter(kind="postfactum.died").first().number
    stand(campaign, standing)

    @settings(max_examples=3)
    @given(st.lists(TYPED, min_size=3, max_size=3))
    def check(drawn):
        with rolled_back():
            everywhere = "\n\n".join(place.format(MENTIONS[0]) for place in PLACES[:-1])
            for text in (everywhere, *drawn):
                notes.write(campaign, uuid4(), text, tells=death)
                enrol(campaign, f"Abbot {uuid4()}", markdown=text)
            for way, sent in ways_out(campaign, FORMATS):
                assert ("stranger" in sent, "vashti" in sent.lower()) == (True, False), way

    check()


@pytest.mark.parametrize(
    ("public", "private", "written"),
    [
        (False, False, "a stranger, [[Pell]]"),
        (True, False, "[[Vashti|a stranger]], [[Pell]]"),
        (False, True, "[[Vashti|a"),
    ],
)
def test_markdown_links_to_a_name_only_if_the_file_may_show_it(owner, public, private, written):
    campaign = campaign_at(owner, "empty")
    if public:
        enrol(campaign, "Vashti")
    jot(campaign, "Enter [[Vashti|a stranger]], [[Pell]]")
    assert f"Enter {written}" in book(campaign, "markdown", private=private).content.decode()


@pytest.mark.parametrize("htmx", [False, True])
@pytest.mark.parametrize(
    ("typed", "private", "marked"),
    [
        ("[[Vashti]] waits.", "", "Vashti"),
        ("It was VASHTI’s knife.", "", "VASHTI"),
        ("[[Vashti|A stranger]] waits for Vashtiel.", "", ""),
        ("[[Vashti]] waits.", "on", "Vashti"),
    ],
)
def test_a_saved_note_has_each_private_name_marked(owner, htmx, typed, private, marked):
    campaign, tab = campaign_at(owner, "empty"), Tab(owner, htmx=htmx)
    enrol(campaign, "Vashti", private=True)
    tab.play(campaign)
    sent = {"markdown": typed, "private": private, "csrfmiddlewaretoken": tab.client.cookies["csrftoken"].value}
    page = tab.post(url("note", campaign, uuid4()), sent, {"HX-Request": "true"} if htmx else None)
    assert campaign.notes.get().markdown == typed
    assert page.text(".note .covered") == marked
