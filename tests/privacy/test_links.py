"""A link that waits for the writer, and what no link opens."""

from uuid import uuid4

import pytest

from campaigns.games.anygame.rules import marking
from campaigns.journal.cast import subjects
from campaigns.journal.privacy import hiding
from campaigns.journal.timeline.detail import Detail
from campaigns.journal.writing import notes
from tests.helpers.anygame_stages import part, with_parts
from tests.helpers.fate_stages import hero_at
from tests.helpers.playing import play, redo, undo
from tests.helpers.stages import enrol, jot
from tests.helpers.tab import OWN, Tab, state_of, url
from tests.pictures.making import add, shown
from tests.play.test_questions import ask, reword
from tests.publishing.crawler import crawl, source


@pytest.fixture
def campaign(owner):
    campaign = with_parts(owner)
    jot(campaign, "Oldtext.")
    return campaign


def waiting_link(tab, campaign):
    tab.get(url("share", campaign)).press("Create", {"waits": "on"}).press("Let readers have this")
    return campaign.share_links.get()


def read(link):
    return source(crawl(link))


def got(link, *words):
    """Those of the words that it gives."""
    text = read(link)
    return [each for each in words if each in text]


def preview(tab, campaign):
    return tab.get(url("share", campaign)).follow("Move it on")


def test_all_that_is_new_waits_until_one_press(tab, campaign):
    abbot = enrol(campaign, "Abbot", markdown="Oldpage")
    link = waiting_link(tab, campaign)
    assert got(link, "Oldtext", "Oldpage") == ["Oldtext", "Oldpage"]
    enrol(campaign, "Vashti", private=True)
    jot(campaign, "Newtext of Vashti %%Hush%%.")
    notes.write(campaign, uuid4(), "Newbetween.", after=campaign.entries.first().number)
    play(campaign, marking.add_item, part=part(campaign, "Gear").number, text="Newitem")
    enrol(campaign, "Newcomer")
    abbot.markdown = "Newpage"
    subjects.save(campaign, abbot, abbot.version)
    new = ("Newtext of someone.", "Newbetween", "Newitem", "Newcomer", "Newpage")
    assert got(link, *new) == []
    page = preview(tab, campaign)
    assert all(each in page.text(".foretaste") for each in new)
    assert not any(each in page.one(".foretaste").decode() for each in ("Oldtext", "Hush", "Vashti"))
    jot(campaign, "Unseen.")
    page.press("Let readers have this")
    assert got(link, *new, "Unseen") == [*new]


def test_it_stops_where_the_player_says(tab, campaign):
    link = waiting_link(tab, campaign)
    jot(campaign, "Sooner.")
    later = jot(campaign, "Later.")
    play(campaign, marking.add_item, part=part(campaign, "Gear").number, text="Newitem")
    enrol(campaign, "Newcomer")
    page = preview(tab, campaign).click(f'.stop[href$="={later.number}"]')
    assert page.text(".foretaste .prose") == "Sooner."
    page.press("Let readers have this")
    notes.delete(later)
    assert got(link, "Sooner", "Later", "Newitem", "Newcomer") == ["Sooner"]
    preview(tab, campaign).press("Follow the story")
    assert "Newitem" in read(link)


def test_what_redo_brings_back_was_never_shown_and_so_waits(tab, campaign):
    (entry,) = play(campaign, marking.adjust, part=part(campaign, "Doom").number, by=1)[-1:]
    notes.write(campaign, uuid4(), "Newtext.", tells=entry.number)
    undo(campaign)
    link = waiting_link(tab, campaign)
    redo(campaign)
    assert got(link, "full", "Newtext") == []
    assert all(each in preview(tab, campaign).text(".foretaste") for each in ("Doom is full", "Newtext"))


def test_a_page_that_changed_after_the_preview_is_shown_first(tab, campaign):
    link, abbot = waiting_link(tab, campaign), enrol(campaign, "Abbot")
    page = preview(tab, campaign)
    abbot.markdown = "Newpage"
    subjects.save(campaign, abbot, abbot.version)
    page = page.press("Let readers have this")
    assert (page.status, "Newpage" in page.text(".foretaste"), "Newpage" in read(link)) == (409, True, False)


def test_a_link_that_follows_can_be_made_to_wait_and_privacy_never_waits(tab, campaign):
    link, note = campaign.share_links.create(), jot(campaign, "Rain, Hush.")
    tab.get(url("share", campaign)).follow("Make it wait").press("Stop the link here")
    jot(campaign, "Newtext.")
    notes.write(campaign, note.code, "Rain%%, Hush%%.", version=1)
    assert got(link, "Rain", "Hush", "Newtext") == ["Rain"]


def test_an_undone_heading_is_nowhere(tab, campaign):
    point = campaign.entries.last().number
    play(campaign, marking.add_item, part=part(campaign, "Gear").number, text="A knife")
    heading = notes.write(campaign, uuid4(), "Hush", heading="chapter")
    own = campaign.share_links.create(chapter=heading.number)
    tab.get(url("go-back", campaign, point)).press("Undo")
    assert "Hush" not in read(campaign.share_links.create()) + read(own)


def test_a_link_without_dice_has_no_question_in_its_chronicle(tab, owner):
    campaign = hero_at(owner, "scene")
    tab.card(campaign, "ask").form().press("Even", {"question": "Is it Hush?", **OWN}).throw("+++0", "++++", "1")
    pages = [
        Tab().get(f"{campaign.share_links.create(detail=each).get_absolute_url()}chronicle/")
        for each in (Detail.DICE, Detail.STORY)
    ]
    assert ["Hush" in page.html for page in pages] == [True, False]


def test_switching_an_account_off_closes_its_links_and_ends_its_logins(tab, visitor, campaign, owner):
    address = campaign.share_links.create().get_absolute_url()
    for is_active, status in ((False, 404), (True, 200)):
        owner.is_active = is_active
        owner.save()
        assert visitor.get(address).status == status
    assert "/accounts/login/" in tab.play(campaign).address


def edit(note, markdown, **more):
    note.refresh_from_db()
    notes.write(note.campaign, note.code, markdown, version=note.version, **more)


def test_new_words_in_an_old_note_wait_and_words_taken_back_go_at_once(tab, campaign):
    note = jot(campaign, "Hushthree.\n\nShe *opened* teh door. Hushone lay there. It was Hushtwo, and cold.")
    link = waiting_link(tab, campaign)
    edit(note, "She *opened* the door. Newone.")
    edit(note, f"She *opened* the door. It was Newtwo, and cold. Newone.\n\n{shown(add(campaign))}")
    assert Tab().get(link.get_absolute_url()).text(f"#entry-{note.number} .prose") == (
        "She opened teh door. It was […], and cold."
    )
    assert got(link, "Hush", "Newone", "Newtwo", "/pictures/") == []
    page = preview(tab, campaign)
    assert page.text(".foretaste .prose") == "She opened the door. It was Newtwo, and cold. Newone."
    page.press("Let readers have this")
    assert got(link, "Newone", "Newtwo", "/pictures/") == ["Newone", "Newtwo", "/pictures/"]


def test_a_new_secret_is_never_taken_for_a_misspelling(tab, campaign):
    note = jot(campaign, "Her sister Hushmarta did it.")
    link = waiting_link(tab, campaign)
    edit(note, "Her sister %%Hushmarta%% Hushmaria did it.")
    assert got(link, "Her sister", "Hush") == ["Her sister"]


def test_a_reworded_question_waits_also_where_it_is_quoted(tab, campaign):
    first = ask(tab, campaign, "Is Oldcat in?")
    ask(tab, campaign, "Is he armed?", follows=str(state_of(campaign).oracle.recent[-1].number))
    link = waiting_link(tab, campaign)
    reword(tab, campaign, first, "Is Newcat in?")
    assert got(link, "Oldcat", "Newcat", "armed") == ["armed"]
    page = preview(tab, campaign)
    assert "Newcat" in page.text(".foretaste")
    page.press("Let readers have this")
    assert got(link, "Oldcat", "Newcat") == ["Newcat"]


def test_a_question_reworded_after_the_preview_is_shown_before_it_goes_out(tab, campaign):
    link, question = waiting_link(tab, campaign), ask(tab, campaign, "Is Oldcat in?")
    page = preview(tab, campaign)
    reword(tab, campaign, question, "Is Newcat in?")
    page = page.press("Let readers have this")
    assert (page.status, "Newcat" in page.text(".foretaste"), "Newcat" in read(link)) == (409, True, False)


def test_a_reworded_stand_in_waits(tab, campaign):
    wren = enrol(campaign, "Wren", private=True, stand_in="the Oldboy")
    jot(campaign, "She met Wren.")
    link = waiting_link(tab, campaign)
    wren.stand_in = "the Newson"
    subjects.save(campaign, wren, wren.version)
    assert got(link, "met someone", "Oldboy", "Newson") == ["met someone"]


def test_no_stop_is_offered_among_what_readers_have(tab, campaign):
    first, _ = campaign.notes.get(), jot(campaign, "Oldend.")
    waiting_link(tab, campaign)
    edit(first, "Oldtext. Newtext.")
    last = jot(campaign, "Newend.")
    page = preview(tab, campaign)
    assert (page.one(".stop")["href"].split("=")[-1], page.text(".foretaste .eyebrow")) == (str(last.number), "Edited")


def test_a_page_of_the_cast_stays_as_it_was(tab, campaign):
    abbot = enrol(campaign, "Abbot", markdown="Oldpage. Hush.")
    link = waiting_link(tab, campaign)
    abbot.name, abbot.markdown = "Abbot Newname", "Oldpage. %%Hush.%% Newpage."
    subjects.save(campaign, abbot, abbot.version)
    words = ("Abbot", "Oldpage", "Hush", "Newname", "Newpage")
    assert got(link, *words) == ["Abbot", "Oldpage"]
    assert all(each in preview(tab, campaign).text(".foretaste") for each in ("Newname", "Newpage"))


def test_a_new_kind_or_name_waits_and_the_order_does_not_tell_of_it(tab, visitor, campaign):
    abbot, bell, _ = (enrol(campaign, name) for name in ("Ábbot", "Bell", "Cook"))
    address = f"{waiting_link(tab, campaign).get_absolute_url()}cast/"
    had = [each.get_text(" ", strip=True) for each in visitor.get(address).soup.select(".figure:has(> .help)")]
    abbot.kind, bell.name = "thread", "Zed"
    for each in (abbot, bell):
        subjects.save(campaign, each, each.version)
    has = [each.get_text(" ", strip=True) for each in visitor.get(address).soup.select(".figure:has(> .help)")]
    assert has == had
    assert [each for each in has if each.endswith("Character")][:3] == [
        f"{name} Character" for name in ("Ábbot", "Bell", "Cook")
    ]


def test_whatever_is_shown_or_revealed_later_waits(tab, campaign):
    named, gone = (enrol(campaign, name, private=True) for name in ("Newname", "Newgone"))
    unlisted = enrol(campaign, "Abbot", markdown="Newpage", unlisted=True)
    subjects.delete(campaign, gone)
    jot(campaign, "Newname met Newgone.")
    private, deleted = notes.write(campaign, uuid4(), "Newprivate.", private=True), jot(campaign, "Newdeleted.")
    notes.delete(deleted)
    gear = part(campaign, "Gear").number
    tab.card(campaign, "items", part=gear).form().press(typed={"new": "Newitem", "privately": "on"})
    added = campaign.entries.last()
    tab.card(campaign, "items", part=gear).click('[name=tick][value="2"]')
    link = waiting_link(tab, campaign)
    hiding.reveal(campaign, named.number), hiding.reveal(campaign, gone.number), hiding.show_step(campaign, added)
    edit(private, private.markdown), notes.restore(deleted)
    unlisted.unlisted = False
    subjects.save(campaign, unlisted, unlisted.version)
    new = ("Newname", "Newgone", "Newpage", "Newprivate", "Newdeleted", "Newitem")
    assert got(link, *new) == []
    page = preview(tab, campaign)
    assert [each for each in new if each not in page.text("main")] == []
    page.press("Let readers have this")
    assert got(link, *new) == [*new]


def test_an_edit_after_the_preview_is_shown_first(tab, campaign):
    link = waiting_link(tab, campaign)
    page = preview(tab, campaign)
    edit(campaign.notes.get(), "Oldtext. Newtext.")
    page = page.press("Let readers have this")
    assert (page.status, "Newtext" in page.text(".foretaste"), "Newtext" in read(link)) == (409, True, False)
