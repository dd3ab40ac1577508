"""The server's half of a draft. The requests are those that the page's script sends."""

import json
from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from campaigns.common.fields import MAX_PROSE
from campaigns.journal.writing import drafts, notes
from tests.helpers.stages import campaign_at, enrol, jot
from tests.helpers.tab import HTMX, Tab, url, words

RIDER = "A rider came over the hill at dusk"


class Box:
    def __init__(self, tab, campaign, form=None):
        self.tab, self.campaign, self.key = tab, campaign, uuid4()
        self.form = form or tab.play(campaign).form("#composer form")

    def _data(self, count, markdown, more):
        return self.form.filled({"markdown": markdown}) | {"draft": self.key, "draft_count": count} | more

    def keep(self, count, markdown, **more):
        page = self.tab.post(url("draft", self.campaign, self.key), self._data(count, markdown, more))
        return json.loads(page.html)["live"]

    def save(self, count, markdown, **more):
        return self.tab.post(self.form.action, self._data(count, markdown, more), HTMX)


@pytest.fixture
def campaign(owner):
    return campaign_at(owner, "empty")


@pytest.fixture
def box(tab, campaign):
    return Box(tab, campaign)


@pytest.fixture
def phone(owner):
    return Tab(owner)


def offered(tab, campaign):
    return json.loads(tab.play(campaign).one("#writing-aids").string)["drafts"]


def texts(tab, campaign):
    return [each["markdown"] for each in offered(tab, campaign)]


def set_aside(tab, campaign):
    return [words(each) for each in tab.get(url("recover", campaign)).soup.select(".card .prose")][::-1]


def test_a_draft_reaches_another_device_with_what_it_is_for(owner, tab, phone):
    campaign = campaign_at(owner, "called")
    entry = campaign.entries.last()
    box = Box(tab, campaign, tab.get(url("tell", campaign, entry.number)).form_with("Save"))
    assert box.keep(3, "  A rider", private="on")
    (draft,) = offered(phone, campaign)
    assert (draft["key"], draft["count"], draft["markdown"]) == (str(box.key), 3, "  A rider")
    assert (draft["form"]["tells"], draft["form"]["private"]) == (entry.number, True)
    assert draft["form"]["code"] in box.form.action
    assert phone.get(url("recover", campaign)).text(".source") == "A rider"
    assert not campaign.notes.exists()


def test_a_late_or_repeated_post_never_replaces_newer_text(tab, campaign, box):
    assert [box.keep(*each) for each in [(5, "Newer"), (5, "Newer"), (4, "Old"), (3, "")]] == [True] * 4
    assert texts(tab, campaign) == ["Newer"]


def test_an_emptied_box_turns_late_posts_away_until_it_is_typed_in_again(tab, campaign, box):
    assert [box.keep(*each) for each in [(1, "Oops"), (3, " \n"), (2, "Oop")]] == [True, False, False]
    assert texts(tab, campaign) == []
    assert box.keep(4, "Again")
    assert texts(tab, campaign) == ["Again"]


@pytest.mark.parametrize("kept_before", [False, True])
def test_a_save_ends_the_draft_and_a_late_post_does_not_revive_it(tab, campaign, box, kept_before):
    if kept_before:
        box.keep(2, "Done.")
    assert box.save(2, "Done.").events["saved"]["version"] == 1
    assert (box.keep(2, "Done."), texts(tab, campaign)) == (False, [])


def test_what_is_typed_while_a_save_is_on_its_way_stays_a_draft(tab, campaign, box):
    box.keep(9, "Done. And more")
    assert box.save(5, "Done.").status == 200
    assert texts(tab, campaign) == ["Done. And more"]


def test_two_boxes_keep_both_texts(tab, phone, campaign, box):
    box.keep(1, "Laptop")
    Box(phone, campaign).keep(1, "Phone")
    assert texts(tab, campaign) == ["Laptop", "Phone"]


@pytest.mark.parametrize(("how", "left"), [("keep", ["Begun, and ended"]), ("save", [])])
def test_a_draft_that_is_taken_over_ends(tab, phone, campaign, box, how, left):
    box.keep(4, "Begun")
    getattr(Box(phone, campaign), how)(1, "Begun, and ended", parent=box.key, parent_count=4)
    assert texts(tab, campaign) == left


@pytest.mark.parametrize("laptop_first", [False, True])
def test_a_draft_that_goes_on_survives_its_take_over(tab, phone, campaign, box, laptop_first):
    box.keep(4, "Begun")
    other = Box(phone, campaign)
    posts = [lambda: other.keep(1, "Begun there", parent=box.key, parent_count=4), lambda: box.keep(5, "Begun here")]
    for post in posts[:: -1 if laptop_first else 1]:
        assert post()
    assert sorted(texts(tab, campaign)) == ["Begun here", "Begun there"]


@pytest.mark.parametrize("markdown", ["A\x00B", "語" * 100_001], ids=["NUL", "long"])
def test_what_a_note_refuses_is_kept_as_a_draft(tab, campaign, box, markdown):
    assert box.keep(1, markdown, caption="\x00", tells="\x00", code="\x00")
    assert box.save(1, markdown).status == 422
    assert texts(tab, campaign) == [markdown.replace("\x00", "\ufffd")]


def test_a_conflict_leaves_the_draft(tab, campaign):
    note = jot(campaign, "One")
    box = Box(tab, campaign, tab.get(url("edit-note", campaign, note.code)).form_with("Save"))
    box.keep(1, "Mine")
    notes.write(campaign, note.code, "Theirs", version=1)
    assert (box.save(1, "Mine").status, texts(tab, campaign)) == (409, ["Mine"])


def test_a_draft_belongs_to_its_campaign(owner, tab, campaign, box):
    box.keep(1, "Here")
    other = campaign_at(owner, "empty")
    Box(tab, other).keep(1, "There", parent=box.key, parent_count=1)
    assert (texts(tab, campaign), texts(tab, other)) == (["Here"], ["There"])


def test_a_draft_is_text_on_every_page(tab, campaign, box):
    trap = "</script></pre><x-y>"
    box.keep(1, trap, caption=trap)
    assert texts(tab, campaign) == [trap]
    assert "<x-y" not in tab.play(campaign).html + tab.get(url("recover", campaign)).html


def test_only_empty_drafts_are_ever_cleared_away(campaign):
    waiting, emptied, recent = uuid4(), uuid4(), uuid4()
    drafts.keep(campaign, waiting, 1, "For years")
    drafts.keep(campaign, emptied, 1)
    campaign.drafts.update(edited_at=timezone.now() - drafts.EMPTY_KEPT - timedelta(days=1))
    drafts.keep(campaign, recent, 1)
    assert set(campaign.drafts.values_list("key", flat=True)) == {waiting, recent}


def test_a_preview_stores_nothing(tab, campaign, box):
    def preview(markdown):
        return tab.post(url("preview-note", campaign), box.form.filled({"markdown": markdown}), HTMX)

    assert preview("*Soft*").text(".prose em") == "Soft"
    assert "at most 100,000" in preview("x" * 100_001).text()
    assert not campaign.notes.exists()


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ([RIDER, f"{RIDER}, alone"], []),
        ([RIDER, "A rider came over the ridge at dawn"], []),
        ([RIDER, "A rider came"], [RIDER]),
        ([RIDER, "Rain fell all night and the river rose over the road"], [RIDER]),
        (["Oops", ""], ["Oops"]),
        (["/roll", ""], []),
        # Backspace is held down.
        ([RIDER[:length] for length in range(len(RIDER), -1, -1)], [RIDER]),
    ],
    ids=["added to", "corrected", "cut", "replaced", "emptied", "command", "rubbed out"],
)
def test_what_is_cut_from_a_draft_goes_to_recover_once(tab, campaign, box, typed, kept):
    for count, markdown in enumerate(typed, 1):
        box.keep(count, markdown)
    assert (set_aside(tab, campaign), campaign.entries.count()) == (kept, 0)


def test_what_left_the_box_for_the_journal_is_not_set_aside(tab, campaign, box):
    box.keep(1, f"{RIDER}. Is he armed? He")
    box.keep(2, "He", used=f"{RIDER}. Is he armed?")
    box.keep(3, "He waits")
    box.save(3, "He waits.")
    assert (texts(tab, campaign), set_aside(tab, campaign)) == ([], [])


def test_saving_another_text_than_the_draft_sets_the_draft_aside(tab, campaign, box):
    box.keep(1, RIDER)
    box.save(2, "Nobody came.")
    assert (texts(tab, campaign), set_aside(tab, campaign)) == ([], [RIDER])


@pytest.mark.parametrize("how", ["keep", "save"])
@pytest.mark.parametrize(
    ("theirs", "kept"), [(f"{RIDER}, alone", []), (RIDER.replace("dusk", "dawn"), [RIDER]), ("Rain", [RIDER])]
)
def test_a_draft_that_is_taken_over_and_changed_goes_to_recover(tab, phone, campaign, box, how, theirs, kept):
    box.keep(4, RIDER)
    getattr(Box(phone, campaign), how)(1, theirs, parent=box.key, parent_count=4)
    assert (RIDER in texts(tab, campaign), set_aside(tab, campaign)) == (False, kept)


@pytest.mark.parametrize(("typed", "kept"), [("Nobody came", ["Nobody came"]), (RIDER, [])])
def test_cancel_sets_a_rewrite_aside_and_leaves_the_note(tab, campaign, typed, kept):
    note = jot(campaign, RIDER)
    box = Box(tab, campaign, tab.get(url("edit-note", campaign, note.code)).form_with("Save"))
    for _ in range(2):
        assert not box.keep(2, typed, set_aside=1)
    assert (texts(tab, campaign), set_aside(tab, campaign), tab.play(campaign).text(".prose")) == ([], kept, RIDER)


@pytest.mark.parametrize(("about", "private"), [({}, False), ({"private": "on"}, True), ({"slot": "subject-7"}, True)])
@pytest.mark.parametrize("button", ["Save it as a new note", "Set it aside"])
def test_a_draft_reaches_the_journal_from_recover_as_private_as_it_was(tab, campaign, box, button, about, private):
    box.keep(3, RIDER, **about)
    page = tab.get(url("recover", campaign)).press(button)
    assert (page.address, texts(tab, campaign)) == (url("recover", campaign), [])
    if button == "Set it aside":
        assert (set_aside(tab, campaign), campaign.entries.count()) == ([RIDER], 0)
        page.press("Restore it")
    page = tab.play(campaign)
    assert (page.text(".prose"), bool(page.text(".note.private")), set_aside(tab, campaign)) == (RIDER, private, [])


def test_a_draft_of_an_edit_is_saved_from_recover_beside_its_note(tab, campaign):
    note = jot(campaign, "One")
    Box(tab, campaign, tab.get(url("edit-note", campaign, note.code)).form_with("Save")).keep(1, "Two")
    tab.get(url("recover", campaign)).press("Save it as a new note")
    assert tab.play(campaign).text(".prose") == "One Two"


@pytest.mark.parametrize("button", ["Save it as a new note", "Set it aside"])
def test_an_old_page_of_recover_leaves_what_was_typed_since(tab, campaign, box, button):
    box.keep(1, "Begun")
    page = tab.get(url("recover", campaign))
    box.keep(2, RIDER)
    page.press(button)
    assert texts(tab, campaign) == [RIDER]


def test_a_draft_too_long_for_a_note_is_set_aside_in_parts(campaign, box):
    markdown = "x" * MAX_PROSE + " and the rest"
    box.keep(1, markdown, set_aside=1)
    assert "".join(campaign.notes.order_by("pk").values_list("markdown", flat=True)) == markdown


def test_saving_one_of_the_cast_ends_its_draft(tab, campaign, box):
    box.keep(1, RIDER, slot="subject-new")
    form = tab.get(url("edit-subject", campaign, enrol(campaign, "Voss").number)).form_with("Save")
    form.send(form.filled({"markdown": RIDER}) | {"draft": box.key, "draft_count": 1})
    assert (campaign.subjects.get().markdown, texts(tab, campaign), set_aside(tab, campaign)) == (RIDER, [], [])


@pytest.mark.parametrize("draft_comes", ["first", "last"])
def test_a_part_that_has_arrived_leaves_the_draft(box, campaign, draft_comes):
    # The dragon is two of a browser's units.
    parts = json.dumps([[box.form.values()["code"][0], 0, 8], [str(uuid4()), 8, 17]])
    sends = [
        lambda: box.keep(2, "🐉 wakes /roll d6 and flies", under_way=parts),
        lambda: box.save(2, "🐉 wakes", partly="1"),
    ]
    for send in sends[:: 1 if draft_comes == "first" else -1]:
        send()
    assert [each["markdown"] for each in drafts.offered(campaign)] == [" /roll d6\n and flies"]


@pytest.mark.parametrize(
    ("typed", "left"),
    [("At dawn. He wakes.", "At dawn. "), ("He never wakes.", "He never wakes."), ("He wakes.", None)],
)
def test_words_typed_into_a_note_that_is_on_its_way_stay_in_the_draft(box, campaign, typed, left):
    box.save(1, "He wakes.", partly="1")
    box.keep(2, typed, under_way=json.dumps([[box.form.values()["code"][0], 0, len(typed)]]))
    assert [each["markdown"] for each in drafts.offered(campaign)] == ([left] if left else [])
