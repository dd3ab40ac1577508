from uuid import uuid4

import pytest

from campaigns.games.postfactum.rules import encounters
from campaigns.journal.timeline import entries
from campaigns.journal.timeline.entries import Position
from campaigns.journal.writing import notes
from tests.helpers.playing import play


@pytest.fixture
def journal(campaign):
    """More than two pages, with notes on both sides of where a page would end by count alone."""
    for entry in play(campaign, encounters.press_on, *[1] * 60):
        for _ in range(2 if entry.fact.position % 3 else 0):
            notes.write(campaign, uuid4(), "Told.", tells=entry.number)
    return campaign.entries.all()


@pytest.mark.parametrize(("turn", "direction"), [(entries.page_from, 1), (entries.page_before, -1)])
@pytest.mark.slow
def test_pages_show_each_entry_once_and_never_part_a_fact_from_its_notes(journal, turn, direction):
    pages = [turn(journal)]
    while pages[-1].more is not None:
        pages.append(turn(journal, pages[-1].more))
    assert len(pages) == 4
    assert [entry for page in pages[::direction] for entry in page.entries] == list(journal)
    assert all(page.entries[0].rank == 0 for page in pages)


def test_a_page_takes_two_queries_with_its_notes(journal, django_assert_num_queries):
    with django_assert_num_queries(2):
        assert {entry.note.html for entry in entries.page_before(journal).entries if entry.is_note} == {
            "<p>Told.</p>\n"
        }


def test_pages_beyond_either_end_are_empty(campaign):
    journal = campaign.entries.all()
    ends = entries.page_before(journal, Position(1)), entries.page_from(journal, Position(10**6))
    assert ends == (entries.Page([], None),) * 2


def test_the_newest_entries_come_last_first_in_one_query_with_their_notes(campaign, journal, django_assert_num_queries):
    with django_assert_num_queries(1):
        newest = entries.newest(campaign)
        assert {entry.note.html for entry in newest if entry.is_note} == {"<p>Told.</p>\n"}
    assert newest == list(journal)[::-1][: entries.NEWEST]


def test_counting_the_unwritten_stops_at_the_most(campaign, monkeypatch):
    play(campaign, encounters.press_on, *[1] * 60)
    unwritten = campaign.entries.filter(unwritten=True)
    monkeypatch.setattr(entries, "MAX_COUNTED", 61)
    assert entries.count_to_most(unwritten) == "61"
    monkeypatch.setattr(entries, "MAX_COUNTED", 60)
    assert entries.count_to_most(unwritten) == "60+"
