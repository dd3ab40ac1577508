"""Characters, places and threads, the mentions that lead to them, and rolling for one."""

import json

import pytest

from campaigns.journal.cast import subjects
from campaigns.journal.writing import notes
from tests.helpers.fate_stages import hero_at
from tests.helpers.stages import campaign_at, enrol, jot
from tests.helpers.tab import OWN, state_of, stored, url

pytestmark = pytest.mark.usefixtures("no_missing_variables")


@pytest.fixture
def campaign(owner):
    return campaign_at(owner, "empty")


def add(tab, campaign, name, **typed):
    return tab.get(url("add-subject", campaign)).press("Save", {"name": name} | typed)


def edit(tab, subject):
    return tab.get(url("edit-subject", subject.campaign, subject.number))


def backlinks(tab, subject):
    return tab.get(url("subject", subject.campaign, subject.number)).text(".found span")


def test_a_subject_is_added_listed_and_offered_for_completion(tab, campaign):
    page = tab.get(url("cast", campaign)).follow("Add a thread")
    page = page.press(
        "Save", {"name": "The debt", "markdown": "Owed to *Voss*.", "closed": "on", "standing": "private"}
    )
    assert page.text(".prose em") == "Voss"
    assert tab.get(url("cast", campaign)).text(".subjects a") == "The debt closed private Owed to Voss."
    assert json.loads(tab.get(url("cast-names", campaign)).html) == {
        "names": [{"name": "The debt", "hint": "thread · private"}]
    }


def test_a_mention_leads_to_the_passages_that_name_it_before_and_after_it_is_kept(owner, tab, campaign):
    jot(campaign, "[[Élodie & Co?]] waits.")
    jot(campaign, "Elodie & Co? is not linked here.")
    jot(campaign, "Mélodie & Co? is someone else.")
    jot(campaign, "[[ elodie  & co? |She]] left.")
    jot(campaign_at(owner, "empty"), "[[Élodie & Co?]] elsewhere.")
    passages = "Élodie & Co? waits. Elodie & Co? is not linked here. She (elodie & co?) left."
    linked = tab.play(campaign).follow("Élodie", ".prose")
    page = linked.press("character")
    assert (linked.text(".found span"), page.text(".found span")) == (passages, passages)
    assert tab.play(campaign).follow("She", ".prose").address == page.address


def test_backlinks_follow_a_note_through_its_changes(tab, campaign):
    abbot, voss = enrol(campaign, "Abbot"), enrol(campaign, "Voss")
    note = notes.write(campaign, jot(campaign, "[[Abbot]]").code, "[[Voss]]", version=1)
    assert (backlinks(tab, abbot), backlinks(tab, voss)) == ("", "Voss")
    notes.delete(note)
    assert backlinks(tab, voss) == ""
    notes.restore(note, 1)
    assert (backlinks(tab, abbot), backlinks(tab, voss)) == ("Abbot", "")


def test_renaming_keeps_links_until_another_takes_the_old_name(tab, campaign):
    subject = enrol(campaign, "Stranger")
    jot(campaign, "[[Stranger]]")
    for name in ("Rider", "Voss"):
        page = edit(tab, subject).press("Save", {"name": name})
        jot(campaign, f"[[{name}]]")
    assert backlinks(tab, subject) == "Stranger Rider Voss"
    assert tab.play(campaign).follow("Stranger", ".prose").address == page.address
    newcomer = add(tab, campaign, "Stranger")
    assert (newcomer.text(".found span"), backlinks(tab, subject)) == ("Stranger", "Rider Voss")
    assert tab.play(campaign).follow("Stranger", ".prose").address == newcomer.address


def test_two_edits_of_a_subject_show_both_texts(tab, campaign):
    subject = enrol(campaign, "Voss")
    here, there = edit(tab, subject), edit(tab, subject)
    there.press("Save", {"markdown": "Theirs."})
    page = here.press("Save", {"markdown": "Mine."})
    assert (page.status, page.text(".conflict pre"), campaign.subjects.get().markdown) == (409, "Theirs.", "Theirs.")
    assert page.press("Save").text(".prose") == "Mine."


def test_saving_over_a_conflict_keeps_a_subject_private(tab, campaign):
    subject = enrol(campaign, "Voss")
    older = edit(tab, subject)
    edit(tab, subject).press("Save", {"standing": "private"})
    older.press("Save", {"markdown": "Mine."}).press("Save")
    assert campaign.subjects.values_list("markdown", "private").get() == ("Mine.", True)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("ELODIE", "in this campaign already"),
        ("A|B", "no [, ] or |"),
        ("\u0301", "Use letters"),
        (" ", "Give it a name"),
        ("A\x00", "control code"),
        ("x" * 121, "at most 120"),
    ],
    ids=range(6),
)
def test_a_name_that_will_not_do_is_explained_and_the_text_is_kept(tab, campaign, name, message):
    enrol(campaign, "Élodie")
    for form in (tab.get(url("add-subject", campaign)), edit(tab, enrol(campaign, "Voss"))):
        page = form.press("Save", {"name": name, "markdown": "Long in the writing."})
        assert (page.status, message in page.error_beside("name")) == (422, True)
        assert page.form_with("Save").values()["markdown"] == ["Long in the writing."]
    assert sorted(campaign.subjects.values_list("name", flat=True)) == ["Voss", "Élodie"]


def test_a_full_cast_takes_no_more_and_can_still_be_edited(tab, campaign, monkeypatch):
    monkeypatch.setattr(subjects, "MAX_SUBJECTS", 1)
    subject = enrol(campaign, "Voss")
    assert "at most 1" in add(tab, campaign, "Abbot").error_beside("name")
    assert edit(tab, subject).press("Save", {"name": "VOSS"}).text(".card h2") == "VOSS"


def test_deleting_a_subject_leaves_the_prose(tab, campaign):
    subject = enrol(campaign, "Voss")
    jot(campaign, "[[Voss]] waits.")
    tab.get(url("subject", campaign, subject.number)).follow("Delete", ".actions").press("Delete for good")
    assert (campaign.subjects.count(), tab.play(campaign).text(".prose")) == (0, "Voss waits.")


@pytest.mark.parametrize(
    ("markdown", "links"),
    [
        ('[["><x-y z=1>]]', 1),
        ('[[a" z="1]]', 1),
        ("[[a|</a><x-y z=1>]]", 1),
        ("[[a|&lt;x-y&gt;]]", 1),
        ("[[a&z=1#b]]", 1),
        ('<span data-mention="a">b</span>', 0),
        ('&lt;span data-mention="a"&gt;b&lt;/span&gt;', 0),
        ("""[a](/ '<span data-mention="z">b</span>')""", 0),
        ("\\[[a]] [[ ]] [[|a]]", 0),
    ],
)
def test_a_mention_cannot_be_forged_into_markup(tab, campaign, markdown, links):
    jot(campaign, markdown)
    prose = tab.play(campaign).one(".prose")
    assert {tag.name for tag in prose()} <= {"p", "a"}
    assert {name for tag in prose() for name in tag.attrs} <= {"class", "href", "rel", "title"}
    assert len(prose.select(".mention")) == campaign.mentions.count() == links
    for link in prose.select(".mention"):
        name = tab.get(link["href"]).form(".keeping").values()["name"]
        assert name == [markdown[2:-2].partition("|")[0]]


def test_a_name_is_text_on_every_page(tab, campaign):
    trap = "\"'></title></script></textarea><x-y>"
    subject = enrol(campaign, trap, markdown=trap)
    pages = [tab.get(url(name, campaign, subject.number)) for name in ("subject", "edit-subject", "delete-subject")]
    asked = tab.card(campaign, "draw").form().press("A character", OWN)
    for page in [*pages, tab.get(url("cast", campaign)), tab.card(campaign, "draw"), asked]:
        assert (trap in page.text(), "<x-y" in page.html) == (True, False), page.address


@pytest.mark.parametrize("game", ["postfactum", "fate"])
def test_real_dice_pick_among_the_open_ones_and_the_roll_is_undone(owner, either_tab, game):
    campaign = campaign_at(owner, "deciding") if game == "postfactum" else hero_at(owner, "scene")
    for name, closed in [("The oath", False), ("A feud", True), ("The debt", False)]:
        enrol(campaign, name, kind="thread", closed=closed)
    enrol(campaign, "Abbot")
    before, count = state_of(campaign), campaign.entries.count()
    asked = either_tab.card(campaign, "draw").form().press("A thread", OWN)
    assert "1 The debt, 2 The oath" in asked.text("#move")
    assert asked.throw("3").status == 422
    page = asked.throw("2")
    assert "A random thread The oath" in page.text(f"#entry-{campaign.entries.last().number}")
    assert state_of(campaign) == before
    page.undo()
    assert (state_of(campaign), campaign.entries.count(), campaign.subjects.count()) == (before, count, 4)


@pytest.mark.parametrize("own", [False, True])
def test_the_only_open_one_is_picked_with_no_die_asked_for(tab, campaign, own):
    enrol(campaign, "Abbot", closed=True)
    enrol(campaign, "Voss")
    page = tab.card(campaign, "draw").form().press("A character", OWN if own else {})
    assert (page.status, campaign.entries.last().caption) == (200, "A random character: Voss")


@pytest.mark.parametrize(("what", "message"), [("place", "no open place"), ("\x00", "Choose what to roll for")])
def test_a_roll_for_nothing_is_refused_in_words(either_tab, campaign, what, message):
    enrol(campaign, "Abbot")
    before, form = stored(campaign), either_tab.card(campaign, "draw").form()
    page = form.send(form.values() | {"what": what})
    assert (page.status, stored(campaign)) == (422, before)
    assert message in page.text(".error, .notice")


def test_a_text_that_is_replaced_or_deleted_can_be_recovered(tab, campaign):
    subject = enrol(campaign, "Voss", markdown="A fence.")
    edit(tab, subject).press("Save", {"markdown": "A fence. And a liar."})
    assert not campaign.notes.exists()
    edit(tab, subject).press("Save", {"markdown": "Dead."})
    tab.get(url("delete-subject", campaign, subject.number)).press("Delete for good")
    page = tab.get(url("recover", campaign))
    assert page.text(".prose") == "Dead. A fence. And a liar."
    page.form("main form.card:first-of-type").press("Restore it")
    assert [(entry.note.markdown, entry.private) for entry in campaign.entries.filter(kind="note")] == [("Dead.", True)]


def test_an_edit_of_a_subject_that_was_deleted_meanwhile_is_not_lost(tab, campaign):
    subject = enrol(campaign, "Voss")
    page = edit(tab, subject)
    subjects.delete(campaign, subject)
    assert page.press("Save", {"markdown": "Back again."}).text(".prose") == "Back again."
