"""Post Factum campaigns, played with known dice up to a named stage."""

from dataclasses import replace
from functools import partial
from uuid import uuid4

from campaigns.games.postfactum.game import POST_FACTUM
from campaigns.games.postfactum.rules import dangers, encounters, homecoming, party, setting_out
from campaigns.games.postfactum.rules.state import HouseRules
from campaigns.journal.cast import subjects
from campaigns.journal.models import Subject
from campaigns.journal.writing import notes
from campaigns.library import catalogue
from campaigns.play.engine import steps
from campaigns.play.rules import asking
from campaigns.play.rules.moves import Outcome
from oracle.dice import ScriptedDice
from oracle.rules.answers import Odds
from oracle.tables.reading import read_text
from tests.helpers.playing import play

# The numbers that a new fantasy campaign gives to its dangers and to the Lantern Company.
PHYSICAL, LOST, STARVING, RANGED, FLAME, FROST = 1, 2, 3, 4, 9, 10
CORVANE, TAMSIN, PELL, AUD = 15, 16, 17, 18
TABLE = [PHYSICAL, FLAME]


def face_and_reopen(state, kit):
    """Leaves a roll waiting that would kill nobody."""
    faced = encounters.face(state, kit)
    return Outcome(encounters.reopened(faced.state, faced.facts[-1]), faced.label)


def _weaken(state, kit):
    """So that any roll would kill."""
    return Outcome(state.with_member(replace(state.party.members[0], sp=1)), "a wound")


_settle = partial(encounters.settle, spending={})
_depart = partial(setting_out.depart, table=TABLE)
# Each stage: the one before it, the move, and its faces. Both encounters are with Flame, which nobody covers.
STAGES = {
    "muster": ("empty", partial(party.take_ready_made, key="lantern"), ()),
    "home": ("muster", partial(party.form_party, name="The Lanterns", safe_place="The ferry inn"), (3, 3, 3, 3)),
    "called": ("home", setting_out.roll_reason, (1,)),
    "counted": ("called", partial(setting_out.roll_count, risk=1, table=TABLE), (2,)),
    "road": ("counted", _depart, (2, 2, 2, 1)),
    "hurt": ("road", encounters.face, (3, 3)),
    "deciding": ("road", face_and_reopen, (3, 3)),
    # Nobody is left so weak that the next d6 could kill.
    "halfway": ("deciding", partial(encounters.settle, spending={CORVANE: 2}), ()),
    "through": ("halfway", encounters.press_on, (1,)),
    "arrived": ("through", homecoming.arrive, ()),
    "rested": ("arrived", partial(homecoming.come_home, safe_place="The ferry inn"), (1, 1, 1, 1)),
    "doomed": ("counted", _depart, (2, 2, 5, 5)),
    "frail": ("doomed", _weaken, ()),
    "hopeless": ("doomed", encounters.face, (6, 6, 6, 6, 6)),
    "wiped": ("hopeless", _settle, ()),
    "blanks": ("deciding", partial(asking.ask, text="Is it dawn?", odds=Odds.EVEN), (0, 0, 0, 0)),
}

# Each card: a stage at which it is open, and what it is about.
CARDS = {
    "muster": ("muster", {}),
    "enlist": ("home", {}),
    "march": ("road", {}),
    "call": ("home", {}),
    "count": ("called", {}),
    "depart": ("counted", {}),
    "face": ("road", {}),
    "settle": ("deciding", {}),
    "arrive": ("through", {}),
    "come-home": ("arrived", {}),
    "level-up": ("rested", {"adventurer": CORVANE}),
    "retire": ("home", {"adventurer": PELL}),
    "new-party": ("wiped", {}),
    "correct-adventurer": ("road", {"adventurer": CORVANE}),
    "correct-party": ("home", {}),
    "setting": ("home", {}),
    "dice": ("deciding", {}),
    "table": ("deciding", {}),
    "house-rules": ("home", {}),
    "ask": ("deciding", {}),
    "choose": ("blanks", {}),
    "inspire": ("road", {}),
    "draw": ("road", {}),
    "surprise-factor": ("home", {}),
}


def path_to(stage, stages):
    """The moves that lead from an empty campaign to this stage, each with its faces."""
    if stage == "empty":
        return []
    before, move, faces = stages[stage]
    return [*path_to(before, stages), (move, faces)]


def campaign_at(owner, stage, **house_rules):
    first_state = partial(dangers.first_state, "fantasy", HouseRules(**house_rules))
    campaign = steps.begin(owner, POST_FACTUM, "The Salt Road", first_state)
    with steps.lock_game(campaign) as locked:
        for move, faces in path_to(stage, STAGES):
            steps.play(locked, campaign.revision, move, ScriptedDice(*faces))
    return campaign


def step(campaign, move, *faces):
    return play(campaign, move, *faces)


def tell(campaign, markdown):
    """Writes the story of the newest entry that has none."""
    return notes.write(campaign, uuid4(), markdown, tells=campaign.entries.filter(unwritten=True).last().number)


def jot(campaign, markdown):
    return notes.write(campaign, uuid4(), markdown)


def enrol(campaign, name, kind="character", **more):
    subject = Subject(name=name, kind=kind, **more)
    subjects.save(campaign, subject)
    return subject


def shelve(owner, text):
    """Puts a pasted table into the library."""
    (found,) = read_text(text)
    return catalogue.add(owner.pk, [found.table])[0]
