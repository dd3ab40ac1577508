"""Making a thread, a track, a part or a sheet private takes its past along."""

from uuid import uuid4

import pytest

from campaigns.archive import branching
from campaigns.games.anygame.rules import marking, rolls
from campaigns.jobs.work import Work
from campaigns.journal.cast import subjects
from tests.helpers.anygame_stages import part, with_parts
from tests.helpers.playing import play, redo, undo
from tests.helpers.stages import enrol, jot
from tests.helpers.tab import state_of, url
from tests.privacy.reading import sent


@pytest.fixture
def campaign(owner):
    campaign = with_parts(owner)
    jot(campaign, "Rain.")
    play(campaign, marking.adjust, part=part(campaign, "Doom").number, by=1)
    play(campaign, marking.add_item, part=part(campaign, "Gear").number, text="A knife")
    return campaign


def make_private(tab, campaign, name, /, **typed):
    found = part(campaign, name)
    return tab.card(campaign, f"set-{found.kind}", part=found.number).form().press(typed={"private": "on", **typed})


def test_a_track_takes_its_entries_and_its_thread(tab, campaign):
    enrol(campaign, "The debt", "thread", markdown="Owed to the guild")
    assert all(each in sent(campaign) for each in ("Doom", "guild"))
    make_private(tab, campaign, "Doom")
    text = sent(campaign)
    assert [each for each in ("Doom", "debt", "guild", "A knife") if each in text] == ["A knife"]
    assert "Undo making Doom private" in tab.play(campaign).one("#undo").decode()
    undo(campaign)
    assert "Doom is full" in sent(campaign)
    redo(campaign)
    assert "Doom" not in sent(campaign)


def test_a_thread_takes_its_tracks_then_and_later(tab, campaign):
    thread = enrol(campaign, "The debt", "thread")
    tab.get(url("edit-subject", campaign, thread.number)).press("Save", {"standing": "private"})
    play(campaign, marking.adjust, part=part(campaign, "Doom").number, by=-1)
    assert "Doom" not in sent(campaign)
    subjects.delete(campaign, thread)
    assert "Doom" not in sent(campaign)


def test_a_value_takes_the_rolls_that_used_it_under_any_name(tab, campaign):
    value = next(each for each in state_of(campaign).sheets[0].parts if each.kind == "number")
    play(campaign, rolls.throw, 3, 4, 5, stat=value.number)
    tab.card(campaign, "dice").form().press(typed={"notation": f"2d6+{value.name}"})
    assert sent(campaign).count(value.name) > 2
    make_private(tab, campaign, value.name, name="Hush")
    assert not any(each in sent(campaign) for each in (value.name, "Hush"))


def test_a_sheet_takes_all_of_it_with_its_former_name_its_page_and_the_title(tab, campaign):
    def arrange(**typed):
        tab.card(campaign, "arrange", sheet=state_of(campaign).sheets[0].number).form().press("Done", typed)

    type(campaign).objects.update(title="Maren")
    arrange(name="Odile")
    enrol(campaign, "Odile", markdown="A spy")
    arrange(private="on")
    text = sent(campaign)
    assert [each for each in ("Maren", "Odile", "spy", "Doom", "knife", "Rain.") if each in text] == ["Rain."]


@pytest.mark.parametrize("way", ["removing it", "going back", "branching"])
def test_it_stays_private_after(tab, campaign, way):
    point = campaign.entries.last().number
    make_private(tab, campaign, "Doom")
    if way == "removing it":
        tab.card(campaign, "remove", part=part(campaign, "Doom").number).form().press()
    elif way == "going back":
        tab.get(url("go-back", campaign, point)).press("Undo")
        undo(campaign)
    else:
        campaign = branching.branch(campaign, point, "A branch", uuid4(), Work())
        undo(campaign)
    assert campaign.entries.filter(caption__contains="Doom is full").exists()
    assert "Doom" not in sent(campaign)
