"""A question's links count for the cast, and its wording can be corrected."""

import pytest

from campaigns.journal import quota
from campaigns.journal.cast import subjects
from tests.archives.campaigns import load
from tests.helpers.anygame_stages import blank
from tests.helpers.archiving import export
from tests.helpers.playing import redo, undo
from tests.helpers.tab import HTMX, OWN, state_of, url
from tests.privacy.reading import sent

pytestmark = pytest.mark.usefixtures("no_missing_variables")


@pytest.fixture
def campaign(owner):
    return blank(owner)


def ask(tab, campaign, question, **more):
    tab.card(campaign, "ask").form().press("Even", OWN | {"question": question} | more).throw("++00")
    return campaign.entries.last()


def reword(tab, campaign, entry, question):
    tab.get(url("edit-entry", campaign, entry.number)).press("Save", {"question": question})


def linked(campaign):
    return [each.name for each in subjects.linked(campaign)]


def test_its_links_count_for_the_cast_as_long_as_it_stands(tab, owner, campaign):
    ask(tab, campaign, "Is [[Nino|her brother]] in?")
    assert linked(campaign) == linked(load(owner, export(campaign))) == ["Nino"]
    assert "Is her brother (Nino) in?" in tab.get(url("find-subject", campaign, name="Nino")).text(".found")
    # Readers have never had the name.
    assert subjects.newcomer(campaign, "Nino", "character").private
    undo(campaign)
    assert linked(campaign) == []
    redo(campaign)
    assert linked(campaign) == ["Nino"]


def test_a_correction_reaches_all_that_quotes_it_and_loses_no_word(tab, owner, campaign):
    first = ask(tab, campaign, "Is [[Hush]] in?")
    number = state_of(campaign).oracle.recent[-1].number
    ask(tab, campaign, "Is he armed?", follows=str(number))
    reword(tab, campaign, first, "Is [[Rusk]] in?")
    assert "Is Rusk in?" in tab.card(campaign, "ask").text("[name=follows]")
    last = ask(tab, campaign, "Is he alone?", follows=str(number))
    assert (last.fact.follows.text, linked(campaign)) == ("Is [[Rusk]] in?", ["Rusk"])
    assert "Hush" not in sent(campaign) + sent(load(owner, export(campaign)))
    assert "Is [[Hush]] in?" in tab.get(url("recover", campaign)).text("main")


def test_the_account_is_weighed_as_a_recount_would(tab, owner, campaign):
    entry = ask(tab, campaign, "Is [[Nino]] in?")
    reword(tab, campaign, entry, "Are [[Nino]] and [[Rusk]] in?")
    undo(campaign), redo(campaign)
    running = quota.use(owner.pk).used
    quota.recount(owner.pk)
    assert running == pytest.approx(quota.use(owner.pk).used, abs=quota.ROW / 2)


def test_previously_shows_the_last_answer(tab, campaign):
    ask(tab, campaign, "Is it dawn?")
    assert tab.get(url("previously", campaign)).text("[data-answer] dd").startswith("Is it dawn? Yes")


def test_undo_gives_back_the_corrected_words(tab, campaign):
    tab.htmx = True
    fields = tab.play(campaign).form("#quick").values() | OWN | {"question": "Is teh cat in?", "odds": "even"}
    tab.post(url("move", campaign, "ask"), fields | {"from_text": "Is teh cat in?"}, HTMX).throw("++00")
    reword(tab, campaign, campaign.entries.last(), "Is the cat in?")
    assert tab.play(campaign).undo().events["taken"]["words"] == "Is the cat in?"
