from functools import partial
from uuid import uuid4

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.journal.timeline import search
from campaigns.journal.writing import notes
from campaigns.play.rules import asking
from oracle.rules.answers import Odds
from tests.helpers.factories import UserFactory
from tests.helpers.stages import campaign_at, enrol, jot, step
from tests.helpers.tab import url, words

pytestmark = pytest.mark.usefixtures("no_missing_variables")


@pytest.fixture
def campaign(owner):
    return campaign_at(owner, "empty")


@pytest.fixture
def find(tab, campaign):
    return lambda query: tab.get(url("search-campaign", campaign, q=query))


def excerpts(page):
    assert page.status == 200
    return [words(each) for each in page.soup.select(".found span[dir]")]


# What is written, what is looked for, and what is marked.
MATCHES = [
    ("The FERRY sank", "ferry", "FERRY"),
    ("Un café noir", "CAFE", "café"),
    ("A naive abbot", "naïve", "naive"),
    ("Rene\u0301e waits", "renée", "Renée"),
    ("Die Straße brennt", "STRASSE", "Straße"),
    ("Große Maße davor", "davor", "davor"),
    ("FLUSS", "fluß", "FLUSS"),
    ("İstanbul", "istanbul", "İstanbul"),
    ("ılık su", "ILIK", "ılık"),
    ("Ο Οδυσσεύς ήρθε", "ΟΔΥΣΣΕΥΣ", "Οδυσσεύς"),
    ("Ёлка", "ЕЛКА", "Ёлка"),
    ("Łódź and Tromsø", "lodz tromso", "Łódź Tromsø"),
    ("他们在黑森林里迷路了", "森林", "森林"),
    ("古いドラゴンが眠る", "ドラゴン", "ドラゴン"),
    ("青いガラス", "ｶﾞﾗｽ", "ガラス"),
    ("검은 숲에서", "숲", "숲"),
    ("Pell’s oath", "pell's", "Pell’s"),
    ("A wind*mill* turns", "windmill", "windmill"),
    ("Salt & ash", "&", "&"),
    ("Only 50% left", "%", "%"),
    ("snake_case", "_", "_"),
    ("C:\\tomb", "\\", "\\"),
    ("Why (not)?", "(not)?", "(not)?"),
]


def test_each_script_is_found_and_marked_where_it_stands(campaign, find, subtests):
    for written, _, _ in MATCHES:
        jot(campaign, written)
    for _, query, marked in MATCHES:
        with subtests.test(query):
            page = find(query)
            assert (len(excerpts(page)), page.text("mark")) == (1, marked)


def test_a_voiced_kana_is_another_letter(campaign, find):
    jot(campaign, "ガラス")
    jot(campaign, "カラス")
    assert excerpts(find("カラス")) == ["カラス"]


def test_every_word_must_be_there_and_a_phrase_together(campaign, find):
    for text in ("The red\ndoor", "The door is red", "A red sky"):
        jot(campaign, text)
    assert excerpts(find("red door")) == ["The door is red", "The red door"]
    assert excerpts(find('"red  door"')) == excerpts(find("“red door”")) == ["The red door"]
    assert excerpts(find('"sky red')) == ["A red sky"]


@pytest.mark.parametrize("query", ["", '""', '" "', "\u0301", "\x00", "x" * 5000], ids=range(6))
def test_a_query_of_nothing_finds_nothing(campaign, find, query):
    jot(campaign, "Some prose")
    assert excerpts(find(query)) == []


def test_questions_and_names_are_found_until_they_are_undone(owner, tab):
    campaign = campaign_at(owner, "home")
    (entry,) = step(campaign, partial(asking.ask, text="Is the crypt locked?", odds=Odds.EVEN), 1, 1, 0, 0)
    question = url("search-campaign", campaign, q="CRYPT")
    assert tab.get(question).one(".found a")["href"] == url("entry", campaign, entry.number)
    assert "Tamsin" in tab.get(url("search-campaign", campaign, q="tamsin")).text("mark")
    tab.play(campaign).undo()
    assert excerpts(tab.get(question)) == []


def test_the_cast_is_found_by_name_and_by_what_is_known(tab, campaign, find):
    subject = enrol(campaign, "Élodie", markdown="Keeps the *lighthouse*.")
    for query in ("elodie", "lighthouse"):
        assert find(query).one(".found a")["href"] == url("subject", campaign, subject.number)


def test_search_follows_a_note_through_its_changes(campaign, find):
    note = notes.write(campaign, jot(campaign, "A wolf").code, "A bear", version=1, private=True)
    assert (excerpts(find("wolf")), excerpts(find("bear"))) == ([], ["A bear"])
    notes.delete(note)
    assert excerpts(find("bear")) == []
    notes.restore(note, 1)
    assert (excerpts(find("wolf")), excerpts(find("bear"))) == (["A wolf"], [])


def test_an_excerpt_is_cut_around_its_match_and_leads_to_the_entry(tab, campaign, find):
    note = jot(campaign, "Straße " * 200 + "the needle " + "hay " * 200)
    page = find("needle")
    (excerpt,) = excerpts(page)
    assert (excerpt[:8], excerpt[-4:], page.text("mark")) == ("…Straße ", "hay…", "needle")
    assert len(excerpt) < 300
    assert "the needle" in tab.get(page.one(".found a")["href"]).text(f"#entry-{note.number}")


def test_older_matches_neither_repeat_nor_skip_while_notes_arrive(campaign, find, monkeypatch):
    monkeypatch.setattr(search, "PAGE", 2)
    enrol(campaign, "Wolfram")
    for index in range(4):
        jot(campaign, f"wolf {index}")
    first = find("wolf")
    jot(campaign, "wolf again")
    second = first.follow("Older matches")
    assert (excerpts(first), excerpts(second)) == (["Wolfram", "wolf 3", "wolf 2"], ["wolf 1", "wolf 0"])
    assert "Older matches" not in second.text()


def test_search_keeps_to_the_account_and_out_of_the_bin(owner, tab, campaign, find):
    archived, binned = campaign_at(owner, "empty"), campaign_at(owner, "empty")
    theirs = campaign_at(UserFactory(), "empty")
    for each, name in [(campaign, "here"), (archived, "archived"), (binned, "binned"), (theirs, "theirs")]:
        jot(each, f"wolf {name}")
        enrol(each, f"Wolf {name}")
    owner.campaigns.filter(pk=archived.pk).update(archived_at=timezone.now())
    owner.campaigns.filter(pk=binned.pk).update(binned_at=timezone.now())
    assert excerpts(find("wolf")) == ["Wolf here", "wolf here"]
    everywhere = find("wolf").follow("Search all campaigns")
    assert excerpts(everywhere) == ["Wolf archived", "Wolf here", "wolf archived", "wolf here"]


def test_an_account_without_campaigns_finds_nothing(tab):
    jot(campaign_at(UserFactory(), "empty"), "wolf")
    assert "Nothing has all of that" in tab.get(reverse("search", query={"q": "wolf"})).text()


def test_markup_stays_text_and_is_not_searched(campaign, find):
    trap = "\"'><x-y z=1>"
    notes.write(campaign, uuid4(), f"**Bold** [[Pell]] {trap}", caption=trap)
    enrol(campaign, trap)
    for query in (trap, "x-y", "z=1"):
        page = find(query)
        assert excerpts(page) == [trap, f"Bold Pell {trap}"]
        assert not page.soup.select("x-y")
    assert excerpts(find("strong")) == excerpts(find("mention")) == []
