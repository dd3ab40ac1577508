import random
from itertools import count
from types import SimpleNamespace

import msgspec
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.archive import format, history
from campaigns.archive.refusals import BadArchive
from campaigns.games.postfactum.rules import encounters
from campaigns.games.postfactum.rules.state import Phase
from campaigns.jobs.work import Work
from campaigns.journal.packing import Packer
from campaigns.play.engine import steps
from campaigns.play.rules import asking
from campaigns.play.rules.moves import Kit
from oracle.dice import SystemDice
from tests.archives.campaigns import (
    AWKWARD,
    BEGUN,
    FINISHED,
    GAMES,
    copied,
    illustrate,
    load,
    play_on,
    played,
    rich,
    rows,
)
from tests.helpers.archiving import export, exported, members
from tests.helpers.factories import UserFactory
from tests.helpers.playing import play, present, undo

each_game = pytest.mark.parametrize("key", GAMES)


def undated(campaign):
    """What two campaigns share that make the same moves at different moments."""
    dated = ("Campaign", "Step", "UndoneStep", "Entry", "Note")
    return {name: each for name, each in rows(campaign).items() if name not in dated}


@each_game
def test_a_copy_has_the_same_bytes_and_the_same_rows(owner, key):
    original = illustrate(rich(owner, key))
    copy = copied(UserFactory(), original)
    assert export(copy) == export(original)
    assert rows(copy) == rows(original)
    assert copy.code != original.code
    assert copy.notes.filter(markdown=AWKWARD).exists()
    assert copy.notes.get(markdown=FINISHED).continues == copy.notes.get(markdown=BEGUN).number
    assert copy.drafts.get().fullest == "Half a sentence"


@pytest.mark.slow
@each_game
@pytest.mark.parametrize("seed", range(2))
def test_random_play_is_copied_and_plays_on_and_undoes_alike(owner, key, seed):
    original = played(owner, key, seed, 50)
    copy = copied(owner, original)
    assert export(copy) == export(original)
    assert rows(copy) == rows(original)
    for campaign in (original, copy):
        play_on(campaign, random.Random(seed), 10)
    assert undated(copy) == undated(original)
    with steps.lock_game(original) as ours, steps.lock_game(copy) as theirs:
        for left in reversed(range(original.steps.count())):
            assert steps.undo(theirs, copy.revision).label == steps.undo(ours, original.revision).label
            assert present(copy) == ours.state
            if left % 10 == 0:
                assert undated(copy) == undated(original)
    assert not copy.steps.exists()


@each_game
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_the_checks_refuse_nothing_that_play_can_reach(key, seed):
    (game, player), chance, numbers = GAMES[key], random.Random(seed), count(1)
    state = player.first_state(chance)(numbers.__next__)
    made = []
    for _ in range(500):
        step = {"number": next(numbers), "before": state}
        outcome = player.choose(state, chance)(state, Kit(SystemDice(chance), numbers.__next__))
        step["entries"] = [(next(numbers), fact) for fact in outcome.facts]
        made.append(step)
        state = outcome.state
    archive = bare_archive(made, state, next(numbers))
    assert len(list(history.History(archive, game, Work()).follow())) == len(made)


def bare_archive(made, state, last_number):
    def raw(thing):
        return msgspec.Raw(msgspec.json.encode(thing))

    def step(number, before, entries):
        entries = [SimpleNamespace(number=each, kind=fact.kind, fact=raw(fact)) for each, fact in entries]
        return format.Step(number, "", "", "", None, entries, raw(before))

    steps = [step(**each) for each in made]
    head = SimpleNamespace(title="", version=1, state=raw(state), last_number=last_number)
    return SimpleNamespace(head=head, records={"steps": steps, "undone_steps": []}.get)


def test_choices_that_wait_are_made_in_the_copy(owner):
    original = rich(owner, "postfactum")
    copy = copied(owner, original)
    waiting = present(copy)
    assert (waiting.phase, waiting.oracle.waiting.text) == (Phase.DECIDING, "Do they follow?")
    (answered,) = play(copy, asking.choose, *[-1] * 8, yes=True)
    met = play(copy, encounters.settle, spending={})[0]
    assert (answered.fact.text, met.fact.roll) == ("Do they follow?", waiting.away.roll)
    assert answered.number > original.last_number
    undo(copy)
    undo(copy)
    assert present(copy) == waiting


@each_game
def test_a_campaign_without_a_step_is_copied(owner, key):
    original = played(owner, key, 0, 0)
    assert rows(copied(owner, original)) == rows(original)


def test_an_archive_holds_nothing_derived_and_nothing_of_the_account(owner):
    campaign = rich(owner, "fate")
    link = campaign.share_links.create()
    text = str(members(export(campaign)))
    for absent in (link.token, str(campaign.code), owner.username, "<p>", '"html"', '"folded"', '"id"'):
        assert absent not in text
    assert not copied(owner, campaign).share_links.exists()


def test_html_is_rendered_afresh_and_clean(owner):
    campaign = rich(owner, "fate")
    campaign.notes.update(html="<script>stale</script>")
    html = copied(owner, campaign).notes.get(markdown=AWKWARD).html
    assert "&lt;script&gt;alert(1)" in html
    assert "<script" not in html


@pytest.mark.parametrize("packed", [Packer().pack({"format": 1})[0], b"not zlib"], ids=["state", "bytes"])
def test_a_damaged_snapshot_does_not_stop_the_export(owner, packed):
    campaign = rich(owner, "fate")
    campaign.steps.filter(number=campaign.steps.earliest("number").number).update(packed=packed)
    archive = export(campaign)
    assert AWKWARD in [note["markdown"] for note in exported(campaign)["notes"]]
    with pytest.raises(BadArchive, match=r"At steps\[0\].before"):
        load(owner, archive)


@pytest.mark.slow
@each_game
def test_queries_do_not_grow_with_each_step(owner, key):
    counts = []
    for campaign in (played(owner, key, 1, 10), played(owner, key, 1, 60)):
        with CaptureQueriesContext(connection) as queries:
            copied(owner, campaign)
        counts.append(len(queries))
    assert counts[1] - counts[0] < 25
