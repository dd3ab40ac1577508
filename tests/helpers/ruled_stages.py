"""Short ways to a campaign that is played by the sample ruleset."""

from campaigns.games.anygame.game import ANY_GAME
from campaigns.games.anygame.rules.ruled import assets, beginning, tracks
from campaigns.games.anygame.rules.state import State
from campaigns.play.engine import steps
from campaigns.rulesets import sample, shelf
from campaigns.rulesets.rules.contents import Asset
from tests.helpers.playing import play
from tests.helpers.tab import OWN, Tab, state_of

STATS = {"grit": 3, "guile": 2, "lore": 2, "grace": 1}
BRAVE, CROSS, HURT = (
    f"move:saltmarsh/venture/{each}" for each in ("brave_the_marsh", "cross_the_flats", "bear_the_hurt")
)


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
