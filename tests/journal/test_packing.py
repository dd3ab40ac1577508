import random
from importlib import import_module

import pytest
from django.apps import apps

from campaigns.journal import packing
from campaigns.journal.packing import Packer
from campaigns.play.demo import performing
from campaigns.play.engine import games
from campaigns.play.rules.moves import IllegalMove
from tests.helpers.playing import meet, undo


def drifting(length, size=100):
    chance = random.Random(0)
    state = [chance.random() for _ in range(size)]
    for _ in range(length):
        state[chance.randrange(len(state))] = chance.random()
        yield {"state": list(state)}


def test_a_small_snapshot_unpacks_from_the_rows_since_its_base():
    packer, since, bases = Packer(), [], 0
    for state in drifting(150):
        packed, is_base = packer.pack(state)
        since, bases = [] if is_base else since, bases + is_base
        assert Packer(since).unpack(packed, is_base=is_base) == state
        since.append((packed, is_base))
    assert 2 < bases < 15


def test_a_large_state_is_stored_whole_only_when_its_chain_of_bases_is_long(campaign, monkeypatch):
    monkeypatch.setattr(packing, "MAX_CHAIN", 30)
    monkeypatch.setattr(packing, "MAX_RUN", 2)
    campaign.steps.all().delete()
    states, sizes = list(drifting(100, size=1000)), []
    for number, state in enumerate(states, 1):
        packed, is_base = campaign.packer().pack(state)
        campaign.steps.create(number=number, packed=packed, is_base=is_base)
        sizes += [len(packed)] * is_base
    assert [at for at, size in enumerate(sizes) if size > 200] == [0, 30]
    assert [step.before for step in campaign.steps.order_by("number")] == states


def test_the_upgrade_repacks_large_snapshots_that_were_stored_whole(campaign):
    campaign.steps.all().delete()
    states = list(drifting(40, size=1000))
    for number, state in enumerate(states, 1):
        campaign.steps.create(number=number, packed=Packer().pack(state)[0], is_base=True)
    import_module("campaigns.journal.migrations.0018_repack_large_snapshots").repack(apps, None)
    stored = list(campaign.steps.order_by("number"))
    assert [step.before for step in stored] == states
    assert [step.number for step in stored if len(step.packed) > 2000] == [1]


@pytest.mark.parametrize("spoil", [lambda data: data[:-1], lambda data: data[:20] + b"?" + data[21:], lambda _: b""])
def test_damage_is_never_misread(spoil):
    packer = Packer()
    (base, _), (packed, is_base) = map(packer.pack, drifting(2))
    assert not is_base
    assert Packer([(base, True)]).unpack(spoil(packed), is_base=False) is None
    assert Packer([(spoil(base), True)]).unpack(packed, is_base=False) is None


def test_play_goes_on_after_a_damaged_base(campaign):
    campaign.steps.filter(is_base=True).update(packed=b"damaged")
    meet(campaign)
    undo(campaign)
    with pytest.raises(IllegalMove, match="cannot be read"):
        undo(campaign)


@pytest.mark.parametrize("game", games.every(), ids=lambda game: game.key)
def test_a_demo_s_snapshots_take_under_500_bytes_each(owner, game):
    sizes = [len(packed) for packed in performing.perform(owner, game).steps.values_list("packed", flat=True)]
    assert sum(sizes) / len(sizes) < 500
