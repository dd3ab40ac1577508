"""Plays by the sample ruleset at random."""

from dataclasses import replace
from functools import cache, partial
from itertools import count

from campaigns.games.anygame.rules import building, marking
from campaigns.games.anygame.rules.parts import AssetPart, CounterPart, TrackPart
from campaigns.games.anygame.rules.ruled import assets, beginning, effects, making, oracles, sites, tracks
from campaigns.games.anygame.rules.ruled.ways import Mover, track_kinds
from campaigns.games.anygame.rules.state import State
from campaigns.play.rules.moves import Kit, is_open
from campaigns.rulesets import sample, shelf
from campaigns.rulesets.rules.contents import Asset, Collection, Move, Truth
from campaigns.rulesets.rules.merging import merged
from campaigns.rulesets.rules.reading import read_package
from oracle.dice import SystemDice

PACKAGES = tuple(shelf.digest_of(sample.data(name)) for name in sample.NAMES)


@cache
def saltmarsh():
    return merged([read_package(sample.data(name)) for name in sample.NAMES])


def first_state(chance):
    return lambda take_number: replace(beginning.playing_by(State(), saltmarsh(), PACKAGES), stage="")


def _begin(state, kit, *, kind, **choices):
    site = sites.site_of(saltmarsh(), kit, "", "") if kind == "Delve" else None
    return tracks.begin(state, kit, kind=kind, site=site, **choices)


def _moves(state, chance):
    ruleset = saltmarsh()
    if not state.at_hand:
        yield partial(beginning.add_character, ruleset=ruleset, name="Wren", stats={"grit": 3, "lore": 1})
        return
    sheet, mover = state.at_hand.number, Mover(ruleset, state, state.at_hand)
    for move in chance.sample(ruleset.every(Move), 3):
        way = chance.randrange(len(mover.ways(move)) or 1)
        yield partial(making.make, ruleset=ruleset, sheet=sheet, move=move, way=way, aids=mover.aids(move), lose=1)
    yield partial(making.burn, ruleset=ruleset)
    yield partial(making.reroll, dice=chance.sample(making.DICE, 2))
    if after := effects.Aftermath.of(ruleset, state):
        yield from (partial(effects.apply, ruleset=ruleset, code=each.code) for each in after.effects)
    yield partial(beginning.settle_truths, ruleset=ruleset, choices=[(chance.choice(ruleset.every(Truth)), None)])
    yield partial(assets.gain, sheet=sheet, assets=[chance.choice(ruleset.every(Asset))])
    for kind in track_kinds(ruleset):
        yield partial(_begin, sheet=sheet, kind=kind, name=f"The {kind}", rank=chance.randint(1, 5), thread=kind)
    collection = chance.choice(ruleset.every(Collection))
    yield partial(
        oracles.generate, ruleset=ruleset, collection=collection, tables=oracles.usual_tables(ruleset, collection)
    )
    match part := chance.choice(state.at_hand.parts[4:]):
        case AssetPart():
            asset, ticked = ruleset.get(part.key, Asset), chance.sample(range(3), 2)
            yield partial(assets.fill, part=part.number, asset=asset, ticked=ticked, blanks=(), values={})
            yield partial(building.remove_part, part=part.number)
        case TrackPart(rank=1 | 2 | 3 | 4 | 5):
            yield partial(tracks.put_away, part=part.number)
        case CounterPart() | TrackPart():
            yield partial(marking.adjust, part=part.number, by=chance.choice((-3, 9)))
    for track in mover.tracks:
        yield partial(sites.explore, ruleset=ruleset, part=track.number, finding=chance.choice(sites.FINDINGS))


def choose(state, chance):
    while True:
        move = chance.choice(list(_moves(state, chance)))
        if is_open(move, state, Kit(SystemDice(chance), count(10**9).__next__)):
            return move
