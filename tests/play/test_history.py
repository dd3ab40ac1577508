"""Redo, going back and branching, through the pages."""

from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.journal.markdown.prose import plain_text
from campaigns.journal.models import Campaign
from campaigns.journal.writing import notes
from campaigns.play.views import history
from campaigns.publishing.extent import Extent
from tests.archives.campaigns import copied
from tests.helpers.playing import meet, on_the_road
from tests.helpers.tab import Tab, entry_numbers, sides, sides_after, stored, url, words

pytestmark = pytest.mark.usefixtures("no_missing_variables")


@pytest.fixture
def campaign(owner):
    return on_the_road(owner)


@pytest.fixture
def met(campaign):
    entries = [meet(campaign) for _ in range(4)]
    notes.write(campaign, uuid4(), "The last of them.", tells=entries[-1].number)
    return entries


def test_redo_is_offered_only_while_there_is_something_to_redo_on_any_device(either_tab, campaign, met):
    page, numbers, shown = either_tab.play(campaign), entry_numbers(campaign), sides(campaign)
    assert not page.soup.select("#redo")
    page.undo().undo()
    elsewhere = Tab(campaign.owner, htmx=either_tab.htmx).play(campaign)
    assert "and 1 step after it" in elsewhere.text(".undone-step")
    undone = sides(campaign)
    page = elsewhere.redo().redo()
    assert (entry_numbers(campaign), page.soup.select("#redo, .note.undone")) == (numbers, [])
    assert "The last of them." in page.text()
    assert not either_tab.htmx or sides_after(undone, page) == shown


def test_a_redo_sent_twice_redoes_one_step(tab, campaign, met):
    page = tab.play(campaign).undo().undo()
    page.redo()
    before = stored(campaign)
    assert page.redo().status == 409
    assert stored(campaign) == before


def test_going_back_says_how_many_steps_and_redo_all_returns(tab, campaign, met, monkeypatch):
    monkeypatch.setattr(history, "IN_ONE_TRANSACTION", 2)
    monkeypatch.setattr("campaigns.play.engine.rewinding.IN_ONE_TRANSACTION", 2)
    numbers = entry_numbers(campaign)
    page = tab.play(campaign).follow("Go back or branch", f"#entry-{met[0].number}")
    assert "This undoes 3 steps." in page.text()
    assert "1 note about them" in page.text()
    assert entry_numbers(campaign) == numbers
    play = page.press("Undo 3 steps")
    assert campaign.entries.exclude(kind="note").last().number == met[0].number
    page.press("Undo 3 steps")
    play.press("Redo all")
    assert entry_numbers(campaign) == numbers


def test_going_back_from_an_old_page_undoes_nothing_and_counts_again(tab, campaign, met):
    page = tab.get(url("go-back", campaign, met[0].number))
    meet(campaign)
    before = stored(campaign)
    again = page.press("Undo 3 steps")
    assert (again.status, stored(campaign)) == (409, before)
    assert "This undoes 4 steps." in again.text()


def test_going_back_too_far_is_refused(tab, campaign, met, monkeypatch):
    page, before = tab.get(url("go-back", campaign, met[0].number)), stored(campaign)
    monkeypatch.setattr(history, "MAX_AT_ONCE", 2)
    again = page.press("Undo 3 steps")
    assert (again.status, stored(campaign)) == (422, before)
    assert "at most 2 are undone at once" in again.text()


def test_a_branch_is_made_once_and_stands_under_its_origin(tab, campaign, met):
    page = tab.get(url("go-back", campaign, met[1].number))
    made, again = page.press("Make the branch"), page.press("Make the branch")
    branch = Campaign.objects.exclude(pk=campaign.pk).get()
    assert made.address == again.address == branch.get_absolute_url()
    assert made.text("#title") == "A test (branch 1)"
    tab.post(
        url("branch", branch, met[0].number),
        {"csrfmiddlewaretoken": page.form_with("Make").data()["csrfmiddlewaretoken"][0]},
    )
    shelf = tab.get(reverse("shelf"))
    first, second = map(words, shelf.soup.select(".spine .branches li"))
    assert shelf.text(".spine h2") == "A test"
    assert first.startswith(f"A test (branch 1) Branched in {campaign.entries.exclude(chapter='').last().chapter}")
    assert met[1].caption in first
    assert second.startswith("A test (branch 2) Branched from A test (branch 1) in")


def test_a_branch_outlives_its_origin(tab, campaign, met):
    tab.get(url("go-back", campaign, met[1].number)).press("Make the branch", {"title": "The other way"})
    tab.get(url("manage", campaign)).press("Move to the bin")
    assert "The other way Branched from A test (in the bin) in" in tab.get(reverse("shelf")).text(".spine")
    tab.get(url("destroy-campaign", campaign)).press("Delete for good")
    assert "Branched from a campaign that is not here" in tab.get(reverse("shelf")).text(".spine")


def test_a_branch_that_is_refused_says_why_and_keeps_its_title(tab, campaign, met, settings):
    page = tab.get(url("go-back", campaign, met[1].number))
    settings.QUOTA = 1
    again = page.press("Make the branch", {"title": "The other way"})
    assert (again.status, again.one("[name=title]")["value"]) == (422, "The other way")
    assert "No branch was made. Your account has used" in again.text()


def test_a_second_import_is_told_from_the_first(tab, owner, campaign):
    copied(owner, campaign), copied(owner, campaign)
    shelf = tab.get(reverse("shelf"))
    assert [words(each) for each in shelf.soup.select(".spine .branches .tag")] == ["Copy 2", "Copy 3"]
    assert len(shelf.soup.select(".spine")) == 1
    tab.get(url("manage", campaign)).press("Move to the bin")
    assert [words(each) for each in tab.get(reverse("shelf")).soup.select(".spine .tag")] == ["Copy 2", "Copy 3"]


def test_going_back_keeps_all_later_prose_from_readers_until_it_is_redone(tab, campaign, met):
    def public():
        return [plain_text(each.note.html) for each in Extent(campaign).entries if each.is_note]

    notes.write(campaign, uuid4(), "Before the point.", after=met[0].number)
    notes.write(campaign, uuid4(), "In between.", after=met[1].number)
    notes.write(campaign, uuid4(), "At the end.")
    every = public()
    page = tab.get(url("go-back", campaign, met[0].number))
    assert "3 notes" in page.text()
    play = page.press("Undo 3 steps")
    assert public() == ["Before the point."]
    assert play.text("#journal > details > summary").endswith("3 notes about what was undone")
    assert "You went back" in play.text("#waiting")
    play.redo()
    assert public() == ["Before the point.", "In between."]
    tab.play(campaign).press("Redo all")
    assert public() == every
