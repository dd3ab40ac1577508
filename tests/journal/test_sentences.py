"""A sentence that a roll interrupts is whole again where the dice are hidden."""

from uuid import uuid4

import pytest

from campaigns.games.fate.rules import scenes
from campaigns.journal.writing import drafts, notes
from tests.archives.campaigns import load
from tests.helpers.archiving import export
from tests.helpers.fate_stages import hero_at
from tests.helpers.stages import campaign_at, face_and_reopen, jot, step
from tests.helpers.tab import OWN, Tab, url, words
from tests.importer.journals import brought
from tests.privacy.reading import sent

pytestmark = pytest.mark.usefixtures("no_missing_variables")

BEGUN, ENDED = "Somebody scratches at the hatch, and it is", "the ship’s cat."


@pytest.fixture
def campaign(owner):
    return hero_at(owner, "scene")


def box(tab, campaign):
    return tab.play(campaign).form("#composer form")


def write(tab, campaign, markdown, **more):
    box(tab, campaign).press(typed={"markdown": markdown, **more})
    return campaign.notes.latest("pk")


def ask(tab, campaign):
    return tab.card(campaign, "ask").form().press("Even", OWN | {"question": "A friend?"}).throw("++00")


def paragraphs(page):
    return [words(each) for each in page.soup.select(".prose p")]


def shared(campaign, query=""):
    chapter = campaign.entries.exclude(chapter="").last().number
    return Tab().get(f"{campaign.share_links.create().get_absolute_url()}chapters/{chapter}/{query}")


def stories(tab, campaign):
    return tab.get(url("journal", campaign, story="only")), shared(campaign)


def test_it_is_one_paragraph_without_the_dice_and_two_with_them(tab, campaign):
    write(tab, campaign, BEGUN)
    ask(tab, campaign)
    answer, last = campaign.entries.last(), write(tab, campaign, ENDED)
    for page in stories(tab, campaign):
        assert (paragraphs(page), "A friend?" in page.text()) == ([f"{BEGUN} {ENDED}"], False)
        # Links to either still lead there.
        for number in (answer.number, last.number):
            page.one(f"#entry-{number}")
    for page in (tab.play(campaign), tab.get(url("journal", campaign)), shared(campaign, "?dice=on")):
        assert (paragraphs(page), "A friend?" in page.text()) == ([BEGUN, ENDED], True)
    assert list(campaign.notes.order_by("pk").values_list("markdown", flat=True)) == [BEGUN, ENDED]


def test_the_box_shows_where_it_broke_off_once_a_roll_has_come_between(either_tab, campaign):
    note = write(either_tab, campaign, f"It is dark. {BEGUN}")
    assert box(either_tab, campaign).values()["continues"] == ["0"]
    page = ask(either_tab, campaign)
    assert [page.one(f"[name={name}]")["value"] for name in ("continues", "prompt")] == [str(note.number), f"…{BEGUN}"]


@pytest.mark.parametrize(
    ("parts", "story"),
    [
        (["It is", "a cat, and", "*hungry*."], ["It is a cat, and hungry."]),
        (["It is a cat", ", of course."], ["It is a cat, of course."]),
        (["Dark.\n\nIt is", "a cat.\n\nIt purrs."], ["Dark.", "It is a cat.", "It purrs."]),
        (["“Who is it?”", "A cat."], ["“Who is it?”", "A cat."]),
        (["It is", "\nA cat."], ["It is", "A cat."]),
        (["It is", "> A cat."], ["It is", "A cat."]),
    ],
    ids=["twice", "comma", "paragraphs", "finished", "empty line", "quotation"],
)
@pytest.mark.slow
def test_only_a_sentence_that_broke_off_is_joined(tab, campaign, parts, story):
    for part in parts:
        write(tab, campaign, part)
        ask(tab, campaign)
    for page in stories(tab, campaign):
        assert paragraphs(page) == story


@pytest.mark.parametrize("private", [BEGUN, ENDED])
def test_a_private_half_never_joins_a_public_one(tab, campaign, private):
    for half in (BEGUN, ENDED):
        write(tab, campaign, half, private=["on"] * (half == private))
        ask(tab, campaign)
    own, read = stories(tab, campaign)
    assert (paragraphs(own), own.text(".private .prose")) == ([BEGUN, ENDED], private)
    assert (paragraphs(read), private in read.html) == ([half for half in (BEGUN, ENDED) if half != private], False)


def test_the_rest_of_a_private_sentence_is_private_without_a_script_too(tab, campaign):
    write(tab, campaign, BEGUN, private="on")
    ask(tab, campaign)
    write(tab, campaign, ENDED)
    own, read = stories(tab, campaign)
    assert (own.text(".private .prose p"), paragraphs(read)) == (f"{BEGUN} {ENDED}", [])


def test_a_sentence_is_not_joined_across_the_end_of_a_scene(tab, campaign):
    write(tab, campaign, BEGUN)
    ask(tab, campaign)
    older = box(tab, campaign)
    step(campaign, scenes.end_scene)
    tab.card(campaign, "scene").form().press("Begin the scene", {"title": "The morgue"})
    assert box(tab, campaign).values()["continues"] == ["0"]
    older.press(typed={"markdown": ENDED})
    for page in stories(tab, campaign):
        assert (paragraphs(page), "The morgue" in page.text(".journal")) == ([BEGUN, ENDED], True)


def test_the_second_half_stands_alone_when_the_first_is_deleted(tab, campaign):
    write(tab, campaign, "An unfinished thought")
    first = write(tab, campaign, BEGUN)
    ask(tab, campaign)
    write(tab, campaign, ENDED)
    notes.delete(first)
    for page in stories(tab, campaign):
        assert paragraphs(page) == ["An unfinished thought", ENDED]


def test_what_is_written_while_a_danger_waits_tells_that_danger(tab, owner):
    campaign = campaign_at(owner, "road")
    before = jot(campaign, "They walked on.")
    step(campaign, face_and_reopen, 3, 3)
    tab.play(campaign).form("dock-box form").press("Save", {"markdown": "Fire came out of the reeds."})
    tab.play(campaign).press("Spend nothing")
    earlier, danger, story = list(campaign.entries.all())[-3:]
    assert (earlier.note, story.note.tells, story.note.told_as) == (before, danger, "story")
    assert (danger.kind, danger.unwritten) == ("postfactum.encountered", False)


def test_a_question_that_left_the_box_just_before_a_save_is_not_set_aside(tab, campaign):
    key, question = uuid4(), "/ask Is it the cat?"
    drafts.keep(campaign, key, 1, question)
    form = box(tab, campaign)
    form.send(form.data("Save", {"markdown": ENDED}) | {"draft": key, "draft_count": 9, "used": question})
    assert [note.markdown for note in campaign.notes.all()] == [ENDED]
    assert not drafts.waiting(campaign).exists()


def interrupted(tab, campaign, *parts):
    for at, part in enumerate(parts):
        if at:
            ask(tab, campaign)
        note = write(tab, campaign, part)
    return note


@pytest.mark.parametrize(
    "parts",
    [
        ("The puffin waits… ", "Then flies."),
        ("“Puffin!” ", "Voss cried, and flies."),
        ("A puffin! ", "it flies."),
        ("The puffin of Dr. ", "Voss flies."),
        ("*The puffin ", "turns, and ", "flies.*"),
        ("The **old _puffin ", "soon_ flies**."),
    ],
    ids=" ".join,
)
def test_it_is_whole_everywhere(tab, owner, campaign, parts):
    interrupted(tab, campaign, "It is dark.")
    interrupted(tab, campaign, *parts)
    whole = "".join(parts).replace("*", "").replace("_", "")
    for each in (campaign, load(owner, export(campaign))):
        assert paragraphs(tab.get(url("previously", each)))[-1] == whole
        assert paragraphs(shared(each))[-1] == whole
        phrase = " ".join((parts[0].split()[-1], parts[1].split()[0])).replace("*", "").replace("_", "")
        for query in ("puffin flies", f'"{phrase}"', "flies"):
            found = tab.get(url("search-campaign", each, q=query)).soup.select(".found li")
            assert [words(hit).endswith(whole) for hit in found] == [True]
    assert whole in tab.get("/campaigns/").text("main")


def test_italics_follow_an_edit_of_either_half(tab, campaign):
    last = interrupted(tab, campaign, "*The rope frays", "and she drops.*")
    assert [words(each) for each in tab.play(campaign).soup.select(".note em")] == ["The rope frays", "and she drops."]
    notes.write(campaign, last.code, "and she drops.", version=1)
    assert paragraphs(tab.play(campaign)) == ["*The rope frays", "and she drops."]


def test_a_public_half_never_carries_a_private_one(tab, campaign):
    write(tab, campaign, "The rope frays and")
    ask(tab, campaign)
    write(tab, campaign, "Hush drops.", private="on")
    assert "Hush" not in sent(campaign)


def test_an_imported_one_is_whole_too(tab, owner):
    roll = '```iron-vault-mechanics\nroll "Wits" action=3 adds=0 stat=2 vs1=4 vs2=9\n```'
    campaign, _ = brought(owner, f"# Log\n\n*She calls for Dr.\n\n{roll}\n\nVoss at once.*\n\n{roll}\n\nHe comes.")
    page = tab.get(url("journal", campaign, story="only"))
    assert paragraphs(page) == ["She calls for Dr. Voss at once.", "He comes."]
    assert len(tab.get(url("search-campaign", campaign, q='"Dr. Voss"')).soup.select(".found li")) == 1
