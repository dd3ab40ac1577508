"""Private is a mode of the text box, and all that is done from it."""

import pytest
from django.test import Client

from campaigns.games.anygame.rules import marking
from campaigns.journal.models import UNTITLED
from campaigns.journal.writing import notes
from campaigns.publishing.extent import Extent
from tests.helpers.anygame_stages import blank, part, with_parts
from tests.helpers.fate_stages import hero_at
from tests.helpers.playing import play, redo, undo
from tests.helpers.stages import campaign_at, jot
from tests.helpers.tab import OWN, url
from tests.offline.test_outbox import BLANKS, PLAIN_YES, Device
from tests.privacy.reading import sent
from tests.publishing.stories import retitle


def switch(tab, campaign):
    return tab.play(campaign).click(".moves [data-private]")


def is_ticked(page):
    return page.one("#composer [name=private]").has_attr("checked")


def test_it_stays_on_until_it_is_turned_off(tab, owner):
    campaign = blank(owner)
    page = tab.play(campaign).form("#composer form").press(typed={"markdown": "Hush.", "private": "on"})
    page = page.follow("Ask").form().press("Great", {"question": "Hush?"})
    page = page.form("#composer form").press(typed={"markdown": "Hush again."})
    assert is_ticked(page)
    assert len(page.soup.select("#journal .entry.private")) == 3
    page = page.form("#composer form").press("Turn off", {"markdown": "Hush at last."})
    assert not is_ticked(page)
    page.form("#composer form").press(typed={"markdown": "Rain."})
    text = sent(campaign)
    assert ("Hush" in text, "Rain." in text) == (False, True)


def test_a_tab_that_looks_private_is_private(tab, owner):
    campaign = blank(owner)
    card = switch(tab, campaign).follow("Ask")
    assert not is_ticked(switch(tab, campaign))
    card.form().press("Great", {"question": "Hush?"})
    assert "Hush" not in sent(campaign)


def test_a_private_surprise_leaves_no_trace_until_it_is_shown(tab, owner):
    campaign = hero_at(owner, "scene")
    switch(tab, campaign)
    page = tab.card(campaign, "ask").form().press("Even", {"question": "Hush?", **OWN}).throw("+++0", "++++", "1")
    assert campaign.entries.last().fact.surprises
    switch(tab, campaign)
    tab.card(campaign, "end-scene").form().press()
    text = sent(campaign)
    assert not any(each in text for each in ("Hush", "surprise:", "1 surprise", "with a surprise"))
    page = tab.play(campaign).click(".private-mark button")
    assert not page.soup.select("#journal .private")
    assert "Hush?" in sent(campaign)


def test_four_blanks_are_private_though_they_are_settled_later(tab, owner):
    campaign = blank(owner)
    switch(tab, campaign)
    tab.card(campaign, "ask").form().press("Even", {"question": "Hush?", **OWN}).throw("0000")
    switch(tab, campaign).form().press("Yes", {"dice": "system"})
    assert campaign.entries.get().fact.text == "Hush?"
    assert "Hush" not in sent(campaign)


@pytest.mark.parametrize("how", ["from a private box", "hidden later"])
def test_words_that_a_private_step_brings_into_the_game_wait_with_it(tab, owner, how):
    campaign = with_parts(owner)
    gear = part(campaign, "Gear").number
    if how == "from a private box":
        switch(tab, campaign)
    tab.card(campaign, "items", part=gear).form().press(typed={"new": "A poisoned ring"})
    added = campaign.entries.last()
    if how == "from a private box":
        switch(tab, campaign)
    else:
        tab.get(url("edit-entry", campaign, added.number)).press("Save", {"hidden": "on"})
    tab.card(campaign, "items", part=gear).click('[name=tick][value="2"]')
    undo(campaign), undo(campaign), redo(campaign), redo(campaign)
    text = sent(campaign)
    assert ("poisoned" in text, "“Something” is ticked" in text, "A rope" in text) == (False, True, True)
    tab.play(campaign).click(".private-mark button")
    assert ("Gear", "A rope; A lamp (ticked); A poisoned ring (ticked)") in Extent(campaign).portrait.figures[0].traits


def test_a_box_under_something_private_begins_private(tab, owner):
    campaign = blank(owner)
    note = jot(campaign, "Hush")
    notes.write(campaign, note.code, "Hush", version=1, private=True)
    assert tab.get(url("add-note", campaign, note.number)).one("[name=private]").has_attr("checked")


@pytest.mark.parametrize("says", [{"privately": "on"}, {}], ids=["today's outbox", "that of 1.1"])
def test_what_is_done_offline_is_private_too(owner, says):
    campaign = blank(owner)
    device = Device(Client(), campaign)
    device.write("Hush.", private="on")
    device.ask("Hush?", PLAIN_YES, **says)
    device.send("dice", "Hush: 1d6 = 4", notation="1d6", label="Hush", faces="3", total=4, **says)
    device.ask("Hush?", BLANKS, **says)
    device.send("choose", "Hush? Yes", question="Hush?", answer="Yes--", privately="off")
    assert campaign.entries.count() == 4
    assert "Hush" not in sent(campaign)


def test_a_title_does_not_follow_a_name_from_a_private_box(tab, owner):
    campaign = campaign_at(owner, "muster")
    retitle(campaign, title=UNTITLED)
    tab.card(campaign, "muster").form().press(typed={"party_name": "Hush Company", "privately": "on"})
    assert campaign.entries.exists()
    assert "Hush" not in sent(campaign)


def test_the_sheet_lacks_a_private_change_until_it_is_shown(tab, owner):
    campaign = with_parts(owner)
    public = Extent(campaign).portrait
    switch(tab, campaign)
    tab.card(campaign, "items", part=part(campaign, "Gear").number).click('[name=tick][value="0"]')
    assert Extent(campaign).portrait == public
    play(campaign, marking.adjust, part=part(campaign, "Doom").number, by=-1)
    traits, before = (dict(each.figures[0].traits) for each in (Extent(campaign).portrait, public))
    assert [name for name in traits if traits[name] != before[name]] == ["Doom"]
    tab.play(campaign).click(".private-mark button")
    campaign.refresh_from_db()
    assert dict(Extent(campaign).portrait.figures[0].traits)["Gear"] != before["Gear"]


def test_without_a_script_the_mode_is_switched_by_a_press(tab, owner):
    campaign = blank(owner)
    page = tab.play(campaign).form("#composer form").press("Write privately", {"markdown": "Hush."})
    assert is_ticked(page)
    assert not is_ticked(page.form("#composer form").press("Turn off"))
    assert "Hush" not in sent(campaign)


def test_a_choice_in_a_private_move_takes_no_word_of_the_rules_from_readers(tab, owner):
    campaign = hero_at(owner, "scene")
    switch(tab, campaign)
    tab.card(campaign, "roll").form().press("Investigate", OWN).throw("----")
    step = campaign.steps.latest("number")
    assert (step.private, "difficulty" in step.typed, step.withheld) == (True, True, "")


@pytest.mark.parametrize("edited", [{"private": "on"}, {"markdown": "Rain. %%Hush"}], ids=["the tick", "a secret"])
def test_making_a_note_private_takes_along_what_was_asked_from_it(tab, owner, edited):
    campaign = blank(owner)
    note = jot(campaign, "Rain. Hush")
    tab.card(campaign, "ask").form().press("Even", {"question": "Hush?", **OWN}).throw("++00")
    jot(campaign, "Sun.")
    tab.card(campaign, "ask").form().press("Even", {"question": "Is it warm?", **OWN}).throw("++00")
    tab.get(url("edit-note", campaign, note.code)).press("Save", edited)
    text = sent(campaign)
    assert ("Hush" in text, "Is it warm?" in text) == (False, True)


def test_an_edit_can_put_a_secret_around_a_roll(tab, owner):
    campaign = blank(owner)
    first = jot(campaign, "Rain. Hush")
    tab.card(campaign, "dice").form().press(typed={"notation": "1d6", "label": "Hush"})
    second = jot(campaign, "hush. Sun.")
    for note, markdown in ((first, "Rain. %%Hush"), (second, "hush.%% Sun.")):
        tab.get(url("edit-note", campaign, note.code)).press("Save", {"markdown": markdown})
    text = sent(campaign)
    assert ("hush" in text.lower(), "Rain." in text, "Sun." in text) == (False, True, True)


def test_an_offline_note_stays_in_the_secret_that_its_box_showed(owner):
    campaign = blank(owner)
    jot(campaign, "Rain. %%Hush")
    jot(campaign, "%%closed in another tab%%")
    Device(Client(), campaign).write("Hush again.%% Sun.", secret="%%")
    text = sent(campaign)
    assert ("Hush" in text, "Sun." in text) == (False, True)
