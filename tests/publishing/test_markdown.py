"""Markdown and Lonelog."""

import json
import re

import pytest
from bs4 import BeautifulSoup
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from campaigns.journal.markdown import prose, secret_html
from campaigns.journal.timeline.detail import Detail
from campaigns.play.demo import performing
from campaigns.play.engine import games
from campaigns.play.rules import asking
from campaigns.publishing.books.markdown import blocks, front_matter
from campaigns.publishing.books.nodes import from_html, paragraph
from oracle.rules.answers import Odds
from tests.helpers.stages import campaign_at, enrol, jot
from tests.publishing.stories import book, make, played

# Unlike Afterword, an editor shows HTML and images.
EDITOR = MarkdownIt("commonmark").enable(["strikethrough", "table"])
PIECES = [
    *'*_`~[]()<>!#&|\\-+=:."$%^ \n',
    *("**", "~~", "``", "```", "\n\n", "    ", "> ", "- ", "1. ", "a", "word", "é", "&lt;", "&amp;", "&#42;"),
    *("<b>", "<img src=x>", "<!--", "![a](https://e.org/i.png)", "[a](https://e.org)", "](", "[a](x)", "[a]: "),
    *("*a*", "_b._", "**(c)**", "`d`", "`` `<i> ``", "[[Name]]", "[[Name|other]]", "\n|-|-|\n", "a|b", "\n---\n"),
]
TYPED = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


def letters(html):
    return "".join(BeautifulSoup(html, "html.parser").get_text().replace("\u2060", "").split())


def read_back(markdown):
    tokens = [each for token in EDITOR.parse(markdown) for each in (token, *(token.children or ()))]
    assert not {"html_block", "html_inline", "image"} & {token.type for token in tokens}, markdown
    return EDITOR.render(markdown)


@settings(max_examples=600)
@given(TYPED)
@example("`d`[](x)`` `<i> ``")
@example("*a*_b._word")
@example("\\![a](https://e.org)")
def test_prose_reads_back_as_the_same_words_and_never_as_html(typed):
    html = prose.without_links(secret_html.removed(prose.to_html(typed)))
    assert letters(read_back(blocks(from_html(html)))) == letters(html)


@settings(max_examples=300)
@given(TYPED, st.sampled_from(["", "place"]))
def test_a_name_reads_back_as_it_was_typed(typed, role):
    name = " ".join(typed.split())
    assert letters(read_back(blocks([paragraph(name, role=role)]))) == "".join(name.split())


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("**Bold**, *slanted* and [[Nino|him]].", "**Bold**, *slanted* and [[Nino|him]]."),
        ("Paid.[^1]\n\n[^1]: Late", "Paid.[^1]\n\n[^1]: Late"),
        ("- [ ] Rope\n- [x] Oil", "- [ ] Rope\n- [x] Oil"),
        ("> [!tip] A hint\n> Duck.", "> [!tip] A hint\n>\n> Duck."),
        ("![[Nino]]", "\\![[Nino]]"),
        ("[[Nino]]\\(x)", "[[Nino]]\\(x)"),
        ("#tag ==lit== \\%%gone\\%% $5", "\\#tag =\\=lit=\\= %\\%gone%\\% \\$5"),
        ("```dataviewjs\nrun()\n```", "```\nrun()\n```"),
    ],
)
def test_obsidian_gets_links_and_nothing_to_run_or_hide(typed, written):
    assert blocks(from_html(prose.to_html(typed))) == written


def test_footnotes_of_one_label_in_two_notes_stay_apart(owner):
    campaign = campaign_at(owner, "called")
    for word in ("Late", "Never"):
        jot(campaign, f"Paid.[^1]\n\n[^1]: {word}")
    assert "Paid.[^1]\n\n[^1]: Late\n\nPaid.[^1-2]\n\n[^1-2]: Never" in book(campaign, "markdown").content.decode()


def test_a_title_cannot_leave_the_front_matter():
    title = 'a: "b" \u2028--- #c'
    _, line, _ = front_matter({"title": title}).splitlines()
    assert json.loads(line.removeprefix("title: ")) == title


def test_markdown_has_a_heading_for_each_chapter_and_a_callout_for_each_encounter(owner):
    campaign = performing.perform(owner, games.named("postfactum"))
    text = book(campaign, "markdown").content.decode()
    assert [each.split(":")[0] for each in re.findall("^## (.*)", text, re.MULTILINE)] == [
        *("Prologue", "Expedition 1", "Expedition 2", "The party", "The memorial", "Cast, places and threads")
    ]
    met = campaign.entries.filter(kind="postfactum.encountered")
    assert re.findall(r"^> \[!example\] \*(Danger [^:]*)", text, re.MULTILINE) == [each.fact.heading for each in met]
    assert "> [!example] *Danger 4 of 5:* **Curse**  \n> ⟨6⟩ **6** − **3** *(Sister Aud)* =\xa0**3**" in text
    assert "Corvane 2 to **1** SP *spared 1, pays 1 Resource* · Tamsin 4 to **3** SP" in text


def notation(text):
    return [line for token in EDITOR.parse(text) if token.type == "fence" for line in token.content.splitlines()]


@pytest.mark.parametrize("game", ["postfactum", "fate"])
def test_lonelog_fences_hold_only_notation_and_all_of_it_is_in_a_session(owner, game):
    campaign = played(owner, game, seed=1, length=60)
    jot(campaign, "```\nnot notation\n```")
    text = book(campaign, "lonelog").content.decode()
    assert "not notation" in text
    lines = notation(text)
    assert {line[0] for line in lines} >= {"@", "d", "=", "["}
    assert all(re.match(r"@[ (]|\? |d: .* -> |=> |tbl: .* -> |\[\w+:.*\]$", line) for line in lines)
    assert text.split("# At random\n\n")[1].startswith("## Session 0\n")
    for heading, first in (("## Session ", 0), ("### S", 1)):
        numbers = [int(each) for each in re.findall(rf"^{heading}(\d+)", text, re.MULTILINE)]
        assert numbers == list(range(first, first + len(numbers))) != []


def test_lonelog_writes_fate_dice_as_total_and_faces(owner):
    campaign = performing.perform(owner, games.named("fate"))
    lines = notation(book(campaign, "lonelog").content.decode())
    assert lines[lines.index("? Was the fire set? (good)") + 1] == "d: 4dF=+1 (+0-+) -> Yes"
    assert "? Was the fire set? (good)" not in notation(book(campaign, "lonelog", detail=Detail.STORY).content.decode())


def test_lonelog_swaps_its_own_marks_for_look_alikes(owner):
    campaign = campaign_at(owner, "called")
    enrol(campaign, "A|B [the elder]", kind="thread")
    make(campaign, asking.ask, text="``` -> [N:x]?", odds=Odds.GREAT)
    lines = notation(book(campaign, "lonelog").content.decode())
    assert {"[Thread:A｜B ［the elder］|Open]", "? ``` → ［N:x］? (great)"} <= set(lines)
