"""A private name never goes out."""

from uuid import uuid4

import pytest

from campaigns.archive import branching
from campaigns.jobs.work import Work
from campaigns.journal.cast import subjects
from campaigns.journal.markdown import prose
from campaigns.publishing.extent import Extent
from tests.archives.campaigns import load
from tests.helpers.anygame_stages import blank
from tests.helpers.archiving import export
from tests.helpers.fate_stages import hero_at
from tests.helpers.stages import enrol, jot
from tests.helpers.tab import state_of, url
from tests.privacy.reading import sent
from tests.publishing.stories import retitle


@pytest.fixture
def campaign(owner):
    return blank(owner)


def story(campaign):
    return [" ".join(prose.plain_text(each.note.html).split()) for each in Extent(campaign).notes]


@pytest.mark.parametrize(
    ("name", "typed", "read"),
    [
        ("Nino Vashti", "Nino Vashti waits for [[Nino Vashti]].", "The stranger waits for the stranger."),
        ("Nino Vashti", "Of NIÑO\nvashti’s, and Nino-*Vashti*.", "Of the stranger’s, and the stranger."),
        ("Nino Vashti", "See Nino %%x%% Vashti, or [[Vashti]].", "See the stranger, or the stranger."),
        ("Nino Vashti", "“Nino Vashti!” [[Nino Vashti|He]] ran.", "“The stranger!” He ran."),
        ("Nino Vashti", "I saw Nino. Vashti had gone.", "I saw Nino. Vashti had gone."),
        ("Dr Voss", "Ask Dr. Voss, or [[Hush|him", "Ask the stranger, or him"),
        ("Vashti", "Ask the Vashtis, not Vashtiel.", "Ask the stranger, not Vashtiel."),
        ("Vashti", "`Vashti` [a](https://example.org/Vashti 'Vashti')", "The stranger a"),
        ("美咲", "私は美咲に会った。", "私はthe strangerに会った。"),
        ("니노", "그때 니노가 왔다.", "그때 the stranger가 왔다."),
        ("نينو", "جاء سامي ونينو.", "جاء سامي the stranger."),
    ],
)
def test_readers_get_the_stand_in_even_in_an_older_text(campaign, name, typed, read):
    jot(campaign, typed)
    enrol(campaign, name, private=True, stand_in="the stranger")
    assert story(campaign) == [read]
    assert Extent(campaign).notes.get().note.html.count(name) == read.count(name)


def test_each_kind_has_its_own_stand_in_and_none_gives_a_name_away(campaign):
    enrol(campaign, "Vashti", private=True, stand_in="the lord of Karsk")
    enrol(campaign, "Karsk", "place", private=True)
    enrol(campaign, "The plot", "thread", private=True)
    jot(campaign, "Vashti rides to Karsk for the plot.")
    assert story(campaign) == ["Someone rides to somewhere for something."]


def test_the_form_refuses_a_stand_in_with_the_name(tab, campaign):
    typed = {"name": "Vashti", "standing": "private", "stand_in": "old Vashti"}
    page = tab.get(url("add-subject", campaign)).press("Save", typed)
    assert "would give the name away" in page.error_beside("stand_in")


def test_titles_previews_and_file_names_are_covered(campaign):
    enrol(campaign, "Vashti", private=True)
    retitle(
        campaign, title="Vashti falls", blurb="Of [[Vashti|a thief]]", byline="Ann %%Vashti%%", dedication="To Vashti"
    )
    text = sent(campaign)
    assert "vashti" not in text.lower()
    assert all(each in text for each in ('filename="Someone falls.epub"', 'content="Of a thief"', "To someone"))


@pytest.mark.parametrize("change", ["renamed", "renamed and listed", "deleted", "branched", "exported"])
def test_a_name_stays_private_whatever_becomes_of_its_member(campaign, change):
    note = jot(campaign, "Then Vashti came.")
    jot(campaign, "Later.")
    subject = enrol(campaign, "Vashti", private=True)
    if change.startswith("renamed"):
        subject.name, subject.private = "Odile", change == "renamed"
        subjects.save(campaign, subject, subject.version)
    elif change == "branched":
        campaign = branching.branch(campaign, note.number, "A branch", uuid4(), Work())
    else:
        subjects.delete(campaign, subject)
        campaign = load(campaign.owner, export(campaign)) if change == "exported" else campaign
    assert story(campaign)[0] == f"Then {'Odile' if change == 'renamed and listed' else 'someone'} came."


def test_a_former_name_that_another_has_now_is_theirs(campaign):
    subject = enrol(campaign, "Vashti", private=True)
    subject.name = "Odile"
    subjects.save(campaign, subject, subject.version)
    enrol(campaign, "Vashti")
    jot(campaign, "Vashti met Odile.")
    assert story(campaign) == ["Vashti met someone."]


def test_a_private_hero_stays_covered_after_a_correction_of_the_name(tab, owner):
    campaign = hero_at(owner, "scene")
    enrol(campaign, name := state_of(campaign).hero.name, private=True)
    tab.card(campaign, "correct-hero").form().press(typed={"name": "Hush Mallow"})
    text = sent(campaign)
    assert (name in text, "Mallow" in text, "Someone" in text) == (False, False, True)


def choice(tab, campaign, at=0):
    page = tab.play(campaign)
    return tab.get(page.soup.select("#journal a.covered")[at]["href"])


@pytest.mark.parametrize("is_deleted", [False, True])
def test_one_press_reveals_it(tab, campaign, is_deleted):
    subject = enrol(campaign, "Vashti", private=True, markdown="Hush")
    jot(campaign, "[[Vashti]] waits.")
    if is_deleted:
        subjects.delete(campaign, subject)
    assert not choice(tab, campaign).press("Reveal the name").soup.select(".covered")
    assert story(campaign) == ["Vashti waits."]
    assert "Hush" not in sent(campaign)


def test_one_press_says_that_a_word_is_not_the_name(tab, campaign):
    enrol(campaign, "Will", private=True)
    jot(campaign, "Will you come? Will nods. I will, so she will.")
    choice(tab, campaign).press("This is not the name")
    assert story(campaign) == ["Will you come? Someone nods. I someone, so she someone."]
    page = choice(tab, campaign, 1).press("This is not the name")
    assert story(campaign) == ["Will you come? Someone nods. I will, so she will."]
    assert page.text("#journal .covered") == "Will"


def test_so_it_does_in_an_event(tab, campaign):
    enrol(campaign, "Will", private=True)
    tab.card(campaign, "dice").form().press("d6", {"label": "Will"})
    assert not choice(tab, campaign).press("This is not the name").soup.select(".covered")
    assert Extent(campaign).entries.get().fact.label == "Will"


def test_rows_leave_only_covered_and_cannot_be_saved(campaign):
    jot(campaign, "Rain.")
    extent = Extent(campaign)
    with pytest.raises(TypeError, match="covered"):
        list(extent.entries.values_list("note__html"))
    with pytest.raises(TypeError, match="covered"):
        extent.entries.get().save()
    assert (extent.entries[0].note.markdown, extent.entries.last().folded) == ("", "")
