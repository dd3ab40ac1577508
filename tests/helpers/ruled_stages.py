"""Short ways to a campaign that is played by the sample ruleset."""

from dataclasses import replace
from functools import partial

from campaigns.games.anygame.forms.ruled.base import RuledForm
from campaigns.games.anygame.game import ANY_GAME
from campaigns.games.anygame.rules import books, building
from campaigns.games.anygame.rules.parts import BookPart, Page
from campaigns.games.anygame.rules.ruled import assets, beginning, making, oracles, sites, tracks
from campaigns.games.anygame.rules.state import State
from campaigns.play.engine import steps
from campaigns.play.rules.moves import Outcome
from campaigns.rulesets import sample, shelf
from campaigns.rulesets.rules.contents import Asset, Collection, Move
from tests.helpers.playing import play
from tests.helpers.tab import OWN, Tab, state_of

STATS = {"grit": 3, "guile": 2, "lore": 2, "grace": 1}
BRAVE, CROSS, HURT = (
    f"move:saltmarsh/venture/{each}" for each in ("brave_the_marsh", "cross_the_flats", "bear_the_hurt")
)

# The moves of Any game that need a ruleset.
RULED_MOVES = {name for name, form in ANY_GAME.moves.items() if issubclass(form, RuledForm)} - {"ruleset"}


def shelve_saltmarsh(owner):
    return tuple(shelf.add(owner.pk, sample.data(name)).digest for name in sample.NAMES)


def ruled(owner, *held, packages=None, stats=STATS):
    """Wren, past the beginning, with the assets whose ids end so."""
    packages = packages or shelve_saltmarsh(owner)
    ruleset = shelf.load(owner.pk, packages)
    campaign = steps.begin(owner, ANY_GAME, "A test", lambda take_number: State(packages=packages))
    play(campaign, beginning.add_character, ruleset=ruleset, name="Wren", stats=stats)
    if held:
        chosen = [each for each in ruleset.every(Asset) if each.id.endswith(held)]
        play(campaign, assets.gain, sheet=state_of(campaign).sheets[0].number, assets=chosen)
    return campaign


def begin_track(campaign, kind, name, rank=2):
    play(
        campaign, tracks.begin, sheet=state_of(campaign).sheets[0].number, kind=kind, name=name, rank=rank, thread=name
    )


def made(campaign, move, way, *throws, tab=None, **typed):
    """The play screen after a move with these real dice."""
    card = (tab or Tab(campaign.owner)).card(campaign, "make", move=move)
    return card.form().press(f"Roll with {way}", OWN | typed).throw(*throws)


def add_every_ruled_fact(campaign):
    """Takes up the ruleset in a campaign that is under way, and makes each kind of event that comes with one."""
    packages = shelve_saltmarsh(campaign.owner)
    ruleset = shelf.load(campaign.owner_id, packages)
    play(campaign, lambda state, kit: Outcome(replace(state, packages=packages), "a ruleset"))
    play(campaign, beginning.add_character, ruleset=ruleset, name="Wren", stats=STATS)
    sheet = state_of(campaign).sheets[-1].number
    play(campaign, assets.gain, sheet=sheet, assets=ruleset.every(Asset)[:1])
    site = sites.site_of(ruleset, None, "", "")
    (begun,) = play(campaign, tracks.begin, sheet=sheet, kind="Delve", name="The low mound", rank=2, site=site)
    play(campaign, sites.explore, 1, ruleset=ruleset, part=begun.fact.whose.part, finding="feature")
    person = ruleset.get("oracle_collection:saltmarsh/person", Collection)
    play(
        campaign,
        oracles.generate,
        1,
        ruleset=ruleset,
        collection=person,
        tables=oracles.usual_tables(ruleset, person)[:1],
    )
    book = BookPart(name="Years", dice="d10-d6", pages=(Page(("Who made you?", "Who returns?")),))
    (added,) = play(campaign, building.put_part, sheet=sheet, part=book)
    play(campaign, books.turn, part=added.fact.whose.part)
    play(campaign, books.turn, 2, 3, part=added.fact.whose.part)
    play(campaign, partial(making.make, move=ruleset.get(BRAVE, Move)), 2, 4, 9, ruleset=ruleset, sheet=sheet, way=0)
