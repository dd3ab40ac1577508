from dataclasses import replace

import pytest

from campaigns.games.postfactum.game import POST_FACTUM
from campaigns.games.postfactum.rules import encounters, setting_out
from campaigns.games.postfactum.rules.state import State
from campaigns.journal import formats
from campaigns.journal.packing import Packer
from campaigns.play.engine import snapshots, steps
from campaigns.play.rules.moves import IllegalMove
from oracle.dice import DiceNeeded, HandDice, ScriptedDice
from tests.helpers.playing import at_home, meet, play, present, undo
from tests.helpers.round_trip import rows


def everything(campaign):
    campaign.refresh_from_db()
    return campaign.revision, campaign.last_number, rows(campaign, POST_FACTUM)


@pytest.mark.parametrize("off_by", [-1, 1, None])
def test_a_stale_revision_changes_nothing(campaign, off_by):
    before, revision = everything(campaign), off_by and campaign.revision + off_by
    with steps.lock_game(campaign) as locked:
        with pytest.raises(steps.Stale):
            steps.play(locked, revision, encounters.face, ScriptedDice(1))
        with pytest.raises(steps.Stale):
            steps.undo(locked, revision)
    assert everything(campaign) == before


def test_a_form_from_before_an_undone_step_is_still_stale(campaign):
    revision = campaign.revision
    meet(campaign)
    undo(campaign)
    with steps.lock_game(campaign) as locked, pytest.raises(steps.Stale):
        steps.play(locked, revision, encounters.face, ScriptedDice(1))


@pytest.mark.parametrize(("move", "error"), [(setting_out.roll_reason, IllegalMove), (encounters.press_on, DiceNeeded)])
def test_a_move_that_stops_writes_nothing_even_if_the_transaction_commits(campaign, move, error):
    before = everything(campaign)
    with steps.lock_game(campaign) as locked, pytest.raises(error):
        steps.play(locked, campaign.revision, move, HandDice(["1", "1"]))
    assert everything(campaign) == before


def test_a_failure_while_saving_rolls_the_whole_step_back(campaign):
    def fail(*_):
        raise OSError("The disk is full.")

    before = everything(campaign)
    with pytest.raises(OSError, match="full"), steps.lock_game(campaign) as locked:
        steps.play(
            replace(locked, game=replace(locked.game, save=fail)), campaign.revision, encounters.face, ScriptedDice(1)
        )
    assert everything(campaign) == before


def test_numbers_are_never_used_again(owner):
    campaign = at_home(owner)
    (first,) = play(campaign, setting_out.roll_reason, 1)
    undo(campaign)
    (second,) = play(campaign, setting_out.roll_reason, 2)
    assert first.fact.expedition < first.number < second.fact.expedition < second.number
    assert (second.fact.ordinal, second.fact.roll.faces) == (1, (2,))


def test_a_waiting_roll_of_real_dice_is_stored_and_marked(campaign):
    with steps.lock_game(campaign) as locked:
        steps.play(locked, campaign.revision, encounters.face, HandDice(["6"]), name="face", typed="a=b")
        steps.reopen(locked, campaign.revision)
    (entry,) = play(campaign, encounters.settle, spending={})
    assert (entry.fact.roll.faces, entry.fact.roll.by_hand) == ((6,), True)
    undo(campaign)
    assert present(campaign).away.roll == entry.fact.roll
    step = undo(campaign)
    assert (step.move, step.typed, steps.last_step(campaign).label) == ("face", "a=b", "the departure")


def test_there_is_nothing_to_undo_before_the_first_step(owner):
    campaign = steps.begin(owner, POST_FACTUM, "New", POST_FACTUM.demo.first_state)
    with pytest.raises(IllegalMove, match="nothing to undo"):
        undo(campaign)


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda good: good | {"format": formats.FORMAT + 1}, id="newer"),
        pytest.param(lambda good: good | {"format": 0}, id="format 0"),
        pytest.param(lambda good: good | {"format": "1"}, id="format as text"),
        pytest.param(lambda good: {"state": good["state"]}, id="no format"),
        pytest.param(lambda good: {"format": 1}, id="no state"),
        pytest.param(lambda good: [], id="a list"),
        pytest.param(lambda good: good | {"state": good["state"] | {"expeditions": -1}}, id="out of bounds"),
    ],
)
def test_an_unreadable_snapshot_refuses_the_undo(campaign, spoil):
    step = campaign.steps.latest("number")
    step.packed, step.is_base = Packer().pack(spoil(step.before))
    step.save()
    before = everything(campaign)
    with pytest.raises(IllegalMove, match="cannot be read"):
        undo(campaign)
    assert everything(campaign) == before


def test_an_old_snapshot_passes_through_the_upgrades_since_its_format(campaign, monkeypatch):
    def append(word):
        return lambda game, state: state | {"danger_set": f"{state['danger_set']} {game}-{word}"}

    monkeypatch.setattr(formats, "UPGRADES", [formats.Upgrade(append(word)) for word in ("two", "three")])
    monkeypatch.setattr(formats, "FORMAT", 3)
    stored = snapshots.dump(present(campaign))
    read = [snapshots.load(stored | {"format": number}, "g", State).danger_set for number in (1, 2, stored["format"])]
    assert read == ["fantasy g-two g-three", "fantasy g-three", "fantasy"]


def test_a_snapshot_is_not_judged_by_todays_rules(campaign):
    state = present(campaign)
    odd = state.with_member(replace(state.party.members[0], expertise=()))
    assert snapshots.load(snapshots.dump(odd), "postfactum", State) == odd
