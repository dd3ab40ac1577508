"""Fate Solo campaigns, played with known dice up to a named stage."""

from functools import partial

from campaigns.games.fate.game import FATE_SOLO
from campaigns.games.fate.rules import (
    aspects,
    conflicts,
    contests,
    foes,
    harm,
    heroes,
    milestones,
    outcomes,
    rolls,
    scenes,
)
from campaigns.games.fate.rules.ladder import Action
from campaigns.games.fate.rules.skills import DEFAULT_SKILLS, first_state
from campaigns.games.fate.rules.state import Attempt, FoeSkill, HouseRules, Kind, MilestoneKind, Severity, Track
from campaigns.play.engine import steps
from campaigns.play.rules import asking
from campaigns.play.rules.moves import Outcome
from oracle.rules.answers import Odds
from oracle.rules.state import OracleState
from tests.helpers.stages import path_to, step

SKILL = {name: number for number, name in enumerate(DEFAULT_SKILLS, 1)}
# Ida Marchetti has Investigate at +5, Fight at +1 and no Crafts.
INVESTIGATE, FIGHT, CRAFTS = SKILL["Investigate"], SKILL["Fight"], SKILL["Crafts"]
# The numbers that the stages give to her aspects, her first stunt and what she meets.
CONCEPT, TROUBLE, GOAL, STUNT, FOG, FOE, WOUND = 20, 21, 22, 25, 31, 32, 34

# In place of what a card is about, for the move as the dock offers it.
DOCKED = {"docked": 1}

BLANK = (0, 0, 0, 0)
_THREE = {1: (Kind.CONCEPT, "Judge"), 2: (Kind.TROUBLE, "In debt"), 3: (Kind.GOAL, "Acquit the thief")}
_VOSS = foes.named("Voss", [FoeSkill("Fight", 3)], 2, [Severity.MILD], ["Brass knuckles"])
_begin = partial(scenes.begin_scene, title="The pier", situation=["Thick fog"], scenario="Ashes")
_ask = partial(asking.ask, text="Is it locked?", odds=Odds.EVEN)


def _roll(action, skill, rating, **about):
    return partial(rolls.roll, attempt=Attempt(action, **about), skill=skill, against=rolls.Opposition(rating))


def _spend_all(state, kit):
    return Outcome(state.with_hero(fate_points=0), "spending")


# Each stage: the one before it, the move, and its faces.
STAGES = {
    "named": ("empty", partial(aspects.describe_hero, name="Wren", aspects=_THREE), ()),
    "sketchy": ("named", _begin, ()),
    "ready": ("empty", partial(heroes.take_ready_made, key="noir"), ()),
    "scene": ("ready", _begin, ()),
    "bare": ("ready", partial(scenes.begin_scene, title=""), ()),
    "minus": ("scene", _ask, (1, 0, 0, 0, *BLANK)),
    "broke": ("minus", _spend_all, ()),
    "blanks": ("scene", _ask, BLANK),
    "failing": ("scene", _roll(Action.OVERCOME, FIGHT, 2), BLANK),
    "gaining": ("scene", _roll(Action.ADVANTAGE, INVESTIGATE, 2), BLANK),
    "edge": ("gaining", partial(outcomes.commit, name="A loose plank"), ()),
    "pressing": ("edge", _roll(Action.OVERCOME, FIGHT, 2), BLANK),
    "mob": ("scene", partial(conflicts.begin, track=Track.PHYSICAL, sheet=foes.nameless("Thugs", 2, 3)), ()),
    "duel": ("scene", partial(conflicts.begin, track=Track.PHYSICAL, sheet=_VOSS), ()),
    "parrying": ("duel", _roll(Action.DEFEND, FIGHT, 4, foe=FOE, track=Track.PHYSICAL), BLANK),
    "hit": ("parrying", outcomes.commit, ()),
    "hurt": ("hit", partial(harm.absorb, boxes=[1], consequences={Severity.MILD: "Split lip"}), ()),
    "wounded": ("hurt", conflicts.call_off, ()),
    "striking": ("duel", _roll(Action.ATTACK, INVESTIGATE, 0, foe=FOE, track=Track.PHYSICAL), BLANK),
    "beaten": ("striking", outcomes.commit, ()),
    "contest": ("scene", partial(contests.begin, stake="The ferry", rival="Voss", rating=2), ()),
    "between": ("scene", scenes.end_scene, ()),
    "major": ("between", partial(milestones.reach, kind=MilestoneKind.MAJOR), ()),
}

# Each card: a stage at which it is open, and what it is about.
CARDS = {
    "hero": ("empty", {}),
    "skills": ("named", {}),
    "skill-list": ("scene", {}),
    "stunt": ("named", {}),
    "scene": ("ready", {}),
    "end-scene": ("scene", {}),
    "goal": ("scene", {"aspect": GOAL}),
    "compel": ("minus", {"offered": 1}),
    "situation": ("scene", {}),
    "declare": ("scene", {}),
    "roll": ("scene", {}),
    "treat": ("wounded", {"aspect": WOUND}),
    "open-roll": ("failing", {}),
    "foe": ("duel", {}),
    "conflict": ("scene", {}),
    "fight": ("duel", {}),
    "absorb": ("hit", {}),
    "contest": ("scene", {}),
    "exchange": ("contest", {}),
    "milestone": ("between", {}),
    "grow": ("major", {}),
    "swap-skills": ("major", {}),
    "raise-skills": ("major", {}),
    "rename-aspect": ("major", {}),
    "correct-hero": ("scene", {}),
    "correct-aspect": ("scene", {"aspect": FOG}),
    "correct-foe": ("duel", {"foe": FOE}),
    "correct-scene": ("contest", {}),
    "ask": ("scene", {}),
    "choose": ("blanks", {}),
    "inspire": ("scene", {}),
    "draw": ("scene", {}),
    "surprise-factor": ("scene", {}),
    "dice": ("scene", {}),
    "table": ("scene", {}),
    "house-rules": ("scene", {}),
}


def hero_at(owner, stage, **house_rules):
    """All the way there is one step, which costs far less than one for each move."""
    campaign = steps.begin(
        owner, FATE_SOLO, "Pier Nine", partial(first_state, HouseRules(**house_rules), OracleState())
    )
    path = path_to(stage, STAGES)

    def all_the_way(state, kit):
        outcome = Outcome(state, "the story so far")
        for move, _ in path:
            outcome = outcome.then(move, kit)
        return outcome

    if path:
        step(campaign, all_the_way, *(face for _, faces in path for face in faces))
    return campaign


def card_at(owner, tab, card, stage="", about=None):
    """A campaign, and its page with that card on the desk."""
    campaign = hero_at(owner, stage or CARDS[card][0])
    page = tab.card(campaign, card, **(CARDS[card][1] if about is None else about))
    assert page.one("#move")["data-name"] == card, page.text(".notice")
    return campaign, page
