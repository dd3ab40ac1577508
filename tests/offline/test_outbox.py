"""What a device sends once it is back, as its script posts it."""

import json
from datetime import timedelta
from functools import partial
from pathlib import Path
from uuid import uuid4

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.common.fields import MAX_PROSE
from campaigns.games.anygame.rules import answering
from campaigns.games.anygame.rules.consulting import Consulting, Copied, Likelihood, Source
from campaigns.journal import quota
from campaigns.journal.markdown.prose import plain_text
from campaigns.journal.models import Campaign, Note
from campaigns.journal.writing import drafts, notes
from campaigns.journal.writing.editors import NoteEditor
from campaigns.play.rules import asking
from oracle.rules.answers import Odds
from tests.helpers.anygame_stages import blank
from tests.helpers.factories import UserFactory
from tests.helpers.playing import play, undo
from tests.helpers.stages import campaign_at, jot
from tests.helpers.tab import HTMX, newest_fact, state_of, url

PLAIN_YES, YES_PLUS, BLANKS = "1,1,0,0", "1,1,1,0", "0,0,0,0"


class Device:
    def __init__(self, client, campaign):
        self.client, self.campaign, self.since = client, campaign, None
        self.seen = max(campaign.entries.values_list("number", flat=True), default=0)
        self.address = reverse("outbox", query={"account": campaign.owner.device_key})
        client.force_login(campaign.owner)

    def post(self, item):
        return self.client.post(self.address, item, headers=HTMX)

    def item(self, kind, text, **fields):
        key = uuid4()
        self.since = self.since or key
        about = {"key": key, "since": self.since, "campaign": self.campaign.code, "seen": self.seen}
        return about | {"title": self.campaign.title, "kind": kind, "text": text} | fields

    def send(self, kind, text, **fields):
        item = self.item(kind, text, **fields)
        response = self.post(item)
        assert response.status_code == 200
        self.remark = response.json()["remark"]
        return item

    def write(self, text, **fields):
        return self.send("note", text, **{"code": uuid4()} | fields)

    def ask(self, question, faces, **fields):
        return self.send("ask", f"{question} As read.", question=question, odds="even", faces=faces, **fields)

    def roll(self, notation, faces, total, **fields):
        return self.send("dice", f"{notation} = {total}", notation=notation, faces=faces, total=total, **fields)


@pytest.fixture
def device(client, owner):
    return Device(client, blank(owner))


def journal(campaign):
    return [plain_text(each.note.html) if each.is_note else each.caption for each in campaign.entries.all()]


def asked_elsewhere(campaign, *faces):
    play(campaign, partial(asking.ask, text="Elsewhere?", odds=Odds.EVEN), *faces)


def test_all_arrives_in_order_with_its_faces(device):
    device.write("The door gives.")
    device.ask("Is anyone in?", "1,0,1,0")
    device.roll("2d6+d20-1", "3,4,17", 23, label="luck")
    device.roll("d66", "4,2", 42)
    device.write("Somebody was.")
    assert journal(device.campaign) == [
        "The door gives.",
        "Is anyone in? Yes",
        "luck: 2d6+1d20-1 = 23",
        "d66 = 42",
        "Somebody was.",
    ]
    answered, rolled, _ = (each.fact for each in device.campaign.entries.exclude(kind="note"))
    assert (answered.roll.faces, answered.roll.by_hand) == ((1, 0, 1, 0), False)
    assert [part.roll.faces for part in rolled.results[0].parts if part.roll] == [(3, 4), (17,)]


def test_an_outbox_that_release_1_1_left_in_a_browser_arrives(device):
    for item in json.loads((Path(__file__).parents[1] / "archives/outbox-1.json").read_bytes()):
        assert device.post(item | {"campaign": device.campaign.code}).status_code == 200
    assert journal(device.campaign) == [
        "The ferry is late.",
        "Is it sunk? No\u2009+",
        "the wait: 2d6+d66-1 = 36",
        "Does she wait? No\u2009+\u2009+",
        "She never meant to cross.",
    ]
    assert device.campaign.entries.last().private


def test_surprise_rolls_are_made_on_arrival_and_a_surprise_is_pointed_out(device):
    for _ in range(100):
        play(device.campaign, partial(asking.correct_factor, factor=3))
        play(device.campaign, partial(asking.correct_factor, factor=4))
        device.ask("Is it safe?", YES_PLUS)
        fact = newest_fact(device.campaign)
        assert [each.factor for each in fact.surprise_rolls] == [4]
        if fact.surprises:
            break
        assert device.remark == ""
    assert device.remark == f"A {fact.surprises[0].level} surprise came of “Is it safe?”"


def test_nothing_arrives_twice_though_it_was_undone_edited_or_deleted_since(device):
    sent = [device.write("One."), device.write("Two."), device.ask("Three?", PLAIN_YES)]
    one, two = device.campaign.notes.order_by("number")
    notes.write(device.campaign, one.code, "One, mended.", version=1)
    notes.delete(two)
    undo(device.campaign)
    assert [device.post(item).status_code for item in sent] == [200] * 3
    assert journal(device.campaign) == ["One, mended."]


def test_a_note_whose_own_save_had_arrived_is_not_made_again(device):
    saved = jot(device.campaign, "The answer was lost.")
    device.write("The answer was lost.", code=saved.code)
    assert journal(device.campaign) == ["The answer was lost."]


def test_notes_tell_and_continue_as_they_do_online(device):
    device.write("She tries the door, and")
    device.ask("Does it give?", YES_PLUS)
    device.write("it swings wide.")
    begun, finished = device.campaign.notes.order_by("number")
    assert (finished.continues, finished.tells.caption) == (begun.number, "Does it give? Yes\u2009+")


def test_a_note_neither_tells_nor_continues_what_another_device_added(device):
    jot(device.campaign, "Meanwhile, and")
    asked_elsewhere(device.campaign, 1, 1, 1, 0, -1, -1, -1, -1)
    device.roll("d6", "2", 2)
    device.write("mine.")
    mine = device.campaign.notes.latest("number")
    assert (mine.tells, mine.continues, journal(device.campaign)[-2:]) == (None, 0, ["1d6 = 2", "mine."])


def test_a_note_still_tells_the_event_that_its_box_was_about(client, owner):
    device = Device(client, campaign_at(owner, "called"))
    told = device.campaign.entries.filter(unwritten=True).last()
    jot(device.campaign, "From elsewhere.")
    device.write("A rider came.", tells=told.number, caption=told.caption)
    assert (device.campaign.entries.last().note.tells, journal(device.campaign)[-1]) == (told, "A rider came.")


def test_four_blanks_wait_and_are_settled_by_the_choice_that_was_made(device):
    device.ask("Is he  there?", BLANKS)
    assert state_of(device.campaign).oracle.waiting.text == "Is he there?"
    device.send("choose", "You chose.", question="Is he there?", answer="No++")
    assert (newest_fact(device.campaign).chosen, str(newest_fact(device.campaign).answer)) == (True, "No++")


def test_another_devices_four_blanks_are_left_to_it(device):
    asked_elsewhere(device.campaign, 0, 0, 0, 0)
    device.ask("Is *it* [[Voss]]?", BLANKS)
    device.send("choose", "You chose.", question="Is *it* [[Voss]]?", answer="No++")
    assert journal(device.campaign) == ["Offline: Is *it* [[Voss]]? As read.", "Offline: You chose."]
    assert state_of(device.campaign).oracle.waiting.text == "Elsewhere?"
    assert device.remark == "The game had moved on, so this is kept as a note: You chose."


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("dice", {"notation": "2d6", "faces": "3,4", "total": 8}),
        ("dice", {"notation": "2d6", "faces": "3", "total": 3}),
        ("dice", {"notation": "2d6", "faces": "3,4,5", "total": 7}),
        ("dice", {"notation": "2d6", "faces": "3,7", "total": 10}),
        ("dice", {"notation": "two", "faces": "x", "total": 2}),
        ("ask", {"question": "So?", "faces": ""}),
        ("ask", {"question": "So?", "faces": "1,1"}),
        ("ask", {"question": "So?", "faces": PLAIN_YES, "odds": "certain"}),
        ("ask", {"question": "So?", "faces": PLAIN_YES, "follows": 999}),
        ("surprise-factor", {"factor": 4}),
        ("from-a-later-release", {}),
    ],
)
def test_what_cannot_be_a_step_as_it_was_seen_is_kept_as_a_note(device, kind, fields):
    device.send(kind, "As it was read", **fields)
    assert (journal(device.campaign), device.campaign.steps.count()) == (["Offline: As it was read"], 0)


@pytest.fixture
def lost(device):
    """The key of a roll that the server made, and whose answer the device never got."""
    key = uuid4()
    fields = {"key": key, "notation": "d4+100", "revision": device.campaign.revision}
    assert "made" in device.client.post(url("move", device.campaign, "dice"), fields, headers=HTMX)["HX-Trigger"]
    return key


def test_the_roll_that_was_seen_replaces_one_whose_answer_was_lost(device, lost):
    device.roll("d4+200", "3", 203, instead_of=lost)
    assert journal(device.campaign) == ["1d4+200 = 203"]


@pytest.mark.parametrize("build", [partial(jot, markdown="Seen."), lambda each: asked_elsewhere(each, 1, 1, 0, 0)])
def test_a_lost_roll_that_another_device_built_on_stays(device, lost, build):
    build(device.campaign)
    before = journal(device.campaign)
    device.roll("d4+200", "3", 203, instead_of=lost)
    assert journal(device.campaign) == [*before, "Offline: d4+200 = 203"]


def test_taking_back_what_had_arrived_unanswered_takes_it_out_of_the_journal(device, lost):
    device.send("undo", "d4+100 = 103", instead_of=lost)
    saved = jot(device.campaign, "A tpyo.")
    device.send("undo", "A tpyo.", code=saved.code)
    device.send("undo", "It never arrived.", code=uuid4())
    assert (journal(device.campaign), device.campaign.notes.get().markdown) == ([], "A tpyo.")


def test_a_roll_that_waits_changes_no_order(client, owner):
    device = Device(client, campaign_at(owner, "deciding"))
    device.write("First.")
    device.ask("Second?", PLAIN_YES)
    assert journal(device.campaign)[-2:] == ["First.", "Second? Yes"]


def test_a_request_that_never_arrived_takes_back_nothing(device):
    asked_elsewhere(device.campaign, 1, 1, 0, 0)
    device.ask("Elsewhere?", PLAIN_YES, instead_of=uuid4())
    assert journal(device.campaign) == ["Elsewhere? Yes"] * 2


def test_a_campaign_in_the_bin_takes_it_all_the_same(device):
    device.client.post(url("bin-campaign", device.campaign))
    device.write("Still here.")
    assert journal(device.campaign) == ["Still here."]


def test_what_was_written_for_a_destroyed_campaign_gets_a_new_one(client, owner):
    device = Device(client, campaign_at(owner, "called"))
    Campaign.objects.get(pk=device.campaign.pk).delete()
    sent = [device.write("A rider came.", tells=device.seen), device.ask("Armed?", PLAIN_YES)]
    device.post(sent[0])
    stand_in = owner.campaigns.get()
    assert (stand_in.title, journal(stand_in)) == ("Written offline: The Salt Road", ["A rider came.", "Armed? Yes"])
    assert not stand_in.notes.get().undone


def test_another_account_is_told_to_sign_in_and_gets_none_of_it(device):
    device.client.force_login(UserFactory())
    assert device.post(device.item("note", "Mine alone.")).status_code == 401
    assert not Note.objects.exists()


def test_naming_anothers_campaign_does_not_reach_it(device):
    theirs = blank(UserFactory())
    device.write("Not for them.", campaign=theirs.code)
    assert journal(theirs) == []


def test_a_full_account_keeps_a_roll_as_a_note_and_then_refuses_without_a_receipt(device, settings):
    settings.QUOTA = quota.use(device.campaign.owner_id).used
    quota.recount(device.campaign.owner_id)
    device.roll("d6", "2", 2)
    settings.QUOTA -= 2 * quota.LEAST_FOR_PROSE
    item = device.item("note", "Later.")
    assert device.post(item).status_code == 422
    settings.QUOTA = 2**30
    device.post(item)
    assert journal(device.campaign) == ["Offline: d6 = 2", "Later."]
    counted = quota.use(device.campaign.owner_id).used
    quota.recount(device.campaign.owner_id)
    assert counted == pytest.approx(quota.use(device.campaign.owner_id).used, abs=50)


def test_a_control_code_does_not_hold_up_the_outbox_and_too_much_text_is_refused(device):
    device.write("A\x00B\r\nC")
    assert device.campaign.notes.get().markdown == "A\ufffdB\nC"
    refused = device.post(device.item("note", "a" * (MAX_PROSE + 1)))
    assert (refused.status_code, "at most 100,000" in refused.json()["refusal"]) == (400, True)


def test_what_was_done_offline_keeps_its_own_time(device):
    hour = timedelta(hours=1)
    device.write("The door gives.", age=3 * 3_600_000)
    device.ask("Is anyone in?", PLAIN_YES, age=2 * 3_600_000)
    device.write("Nobody.", age="junk")
    assert [round((timezone.now() - each.made_at) / hour) for each in device.campaign.entries.all()] == [3, 2, 0]


def test_a_note_ends_the_draft_that_it_was(device):
    code = uuid4()
    drafts.keep(device.campaign, uuid4(), 1, "The door", NoteEditor(code=code).hidden)
    device.write("The door gives.", code=code)
    assert (drafts.offered(device.campaign), device.campaign.notes.count()) == ([], 1)


def test_a_chosen_oracles_answer_is_a_step_only_while_the_oracle_gives_it(device):
    def ask(question, faces, **fields):
        device.send("ask", f"{question} As read.", question=question, odds="even", faces=faces, **fields)

    coin = Copied("Coin", "4dF", ((-4, 0, "No"), (1, 4, "Yes, [[1d1]] of them")))
    ask("Before it was chosen?", PLAIN_YES, row="Yes, [[1d1]] of them")
    play(device.campaign, answering.choose, chosen=Consulting(Source.TABLES, (Likelihood("even", (coin,)),)))
    ask("The same?", PLAIN_YES, row="Yes, [[1d1]] of them")
    ask("Of Fate Solo?", PLAIN_YES)
    ask("Another row?", PLAIN_YES, row="No")
    ask("Doubles?", PLAIN_YES, row="Yes, [[1d1]] of them", doubles="true")
    ask("Other dice?", "57", row="No")
    noted = ("Of Fate Solo?", "Another row?", "Doubles?", "Other dice?")
    first, _, *rest = journal(device.campaign)
    assert first == "Offline: Before it was chosen? As read."
    assert rest == ["The same? Yes, 1 of them", *(f"Offline: {each} As read." for each in noted)]
