"""Short ways to a Post Factum campaign, for tests of the machinery that all games share."""

from functools import partial

from campaigns.games.postfactum.game import POST_FACTUM
from campaigns.games.postfactum.rules import encounters, party, setting_out
from campaigns.play.engine import steps
from oracle.dice import ScriptedDice


def present(campaign):
    with steps.lock_game(campaign) as locked:
        return locked.state


def play(campaign, move, *faces, **choices):
    with steps.lock_game(campaign) as locked:
        return steps.play(locked, campaign.revision, partial(move, **choices), ScriptedDice(*faces))


def undo(campaign):
    with steps.lock_game(campaign) as locked:
        return steps.undo(locked, campaign.revision)


def redo(campaign):
    with steps.lock_game(campaign) as locked:
        return steps.redo(locked, campaign.revision)


def at_home(owner):
    campaign = steps.begin(owner, POST_FACTUM, "A test", POST_FACTUM.demo.first_state)
    play(campaign, party.take_ready_made, key="lantern")
    play(campaign, party.form_party, 3, 3, 3, 3, name="The Few", safe_place="The inn")
    return campaign


def on_the_road(owner):
    """Sixty encounters lie ahead, each of one d6 against a danger that the party covers well."""
    campaign = at_home(owner)
    play(campaign, setting_out.roll_reason, 1)
    number = {danger.name: danger.number for danger in present(campaign).dangers}
    table = [number["Physical attacks"], number["Frost"]]
    play(campaign, setting_out.roll_count, *[6] * 10, risk=10, table=table)
    play(campaign, setting_out.depart, *[1] * 120, table=table)
    return campaign


def meet(campaign):
    """One harmless encounter, whose entry invites prose."""
    (entry,) = play(campaign, encounters.face, 1)
    return entry
