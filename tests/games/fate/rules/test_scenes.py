import pytest

from campaigns.games.fate.rules import aspects, conflicts, foes, outcomes, rolls, scenes
from campaigns.games.fate.rules.ladder import Action
from campaigns.games.fate.rules.scenes import SCENARIO, SCENE, SESSION
from campaigns.games.fate.rules.state import Severity
from campaigns.play.rules import asking
from oracle.rules.answers import Odds
from tests.games.fate.rules.table import (
    after,
    aspect,
    begin,
    blank,
    in_conflict,
    in_scene,
    made,
    rolled,
    skill,
    wounded,
    wounds,
)
from tests.helpers.moving import make, refused
from tests.oracle.rules.asker import BLANKS, MINUS, PLAIN, PLUS, df

START = in_scene()
TROUBLE = START.in_slot(2).number
HEALS = {Severity.MILD: SCENE, Severity.MODERATE: SESSION, Severity.SEVERE: SCENARIO}


def ask(state, faces):
    return after(asking.ask, state, *faces, text="", odds=Odds.EVEN)


def following(state, period):
    """Ends the scene, and the period if it is longer, and begins the next scene."""
    state = after(scenes.end_scene, state)
    return begin(state if period == SCENE else after(scenes.end_period, state, period=period))


def treated(state, text, dice):
    state = after(rolls.treat, state, *df(dice), number=aspect(state, text).number, helper=4)
    return after(outcomes.commit, state)


@pytest.mark.parametrize(
    ("period", "held", "then"), [(SCENE, 1, 1), (SESSION, 1, 4), (SESSION, 6, 6), (SCENARIO, 1, 4), (SCENARIO, 6, 4)]
)
def test_fate_points_at_the_start_of_a_period(period, held, then):
    assert following(START.with_hero(fate_points=held), period).hero.fate_points == then


def test_periods_come_in_order():
    refused("Make the hero", scenes.begin_scene, blank(), title="")
    refused("End this one", scenes.begin_scene, START, title="")
    refused("End this one", scenes.end_period, START, period=SESSION)
    state = after(scenes.end_period, after(scenes.end_scene, START), period=SESSION)
    refused("No game session", scenes.end_period, state, period=SESSION)
    calendar = begin(state).calendar
    assert (calendar.scenes, calendar.sessions, calendar.scenarios) == (2, 2, 1)


def test_only_what_is_kept_outlasts_a_scene_and_never_a_boost():
    state = after(outcomes.commit, rolled(in_scene("Fog", "Ice"), Action.OVERCOME, 3), boost="Quick")
    state = after(conflicts.add_foe, state, sheet=foes.named("Hesk", [], 2, [], ["Proud"]))
    state = after(scenes.end_scene, state, keep=[aspect(state, text).number for text in ("Ice", "Quick")])
    assert ([each.text for each in state.aspects if not each.slot], state.foes) == (["Ice"], ())


@pytest.mark.parametrize(("severity", "value"), list(zip(HEALS, (2, 4, 6), strict=True)))
def test_treatment_is_against_the_value_and_2_harder_alone(severity, value):
    state = wounded(START, severity)
    ways = ({"helper": 1}, {"skill": skill(state, "Lore").number})
    opened = [after(rolls.treat, state, *df(0), number=aspect(state, severity).number, **way) for way in ways]
    assert [(each.roll.hero.total, each.roll.opposition.total) for each in opened] == [(1, value), (2, value + 2)]


@pytest.mark.parametrize("severity", HEALS)
def test_a_treated_consequence_clears_after_one_whole_period_of_its_own_kind(severity):
    state = treated(wounded(START, severity), severity, 2)
    refused("treated already", rolls.treat, state, number=aspect(state, severity).number)
    if severity is not Severity.MILD:
        for other in [period for period in HEALS.values() if period != HEALS[severity]] * 2:
            state = following(state, other)
    state = following(state, HEALS[severity])
    assert wounds(state) == [severity]
    assert wounds(following(state, HEALS[severity])) == []


def test_time_alone_heals_nothing_and_nor_does_a_failed_treatment():
    state = treated(wounded(START, *HEALS), "mild", -3)
    for period in [SESSION, SCENARIO] * 2:
        state = following(state, period)
    assert wounds(state) == list(HEALS)


def test_what_cannot_be_treated():
    state = wounded(in_conflict(foes.nameless("Thug", 1)), Severity.MILD)
    refused("until the conflict is over", rolls.treat, state, number=aspect(state, "mild").number)
    refused("Only the hero’s", rolls.treat, START, number=TROUBLE)


def test_a_scenes_end_moves_the_surprise_factor_and_waits_for_four_blanks():
    outcome = make(scenes.end_scene, ask(START, PLUS))
    assert "from 0 to 1" in outcome.facts[0].caption
    assert make(scenes.begin_scene, outcome.state, title="").facts[-1].factor == 1
    refused("Four blanks", scenes.end_scene, ask(START, BLANKS))


@pytest.mark.parametrize("faces", [MINUS, (1, -1, 0, 0, *df(0, 0))], ids=["No-", "Yes--"])
@pytest.mark.parametrize(
    ("move", "choices", "points"),
    [
        (aspects.answer_compel, {"number": TROUBLE, "accepted": True}, 5),
        (aspects.answer_compel, {"number": TROUBLE, "accepted": False}, 3),
        (aspects.dismiss_compel, {}, 4),
        (scenes.end_scene, {}, 4),
    ],
)
def test_a_minus_offers_one_compel(faces, move, choices, points):
    state = after(move, ask(START, faces), **choices)
    assert state.hero.fate_points == points
    refused("none is on offer", aspects.answer_compel, state, number=TROUBLE, accepted=True)
    assert aspects.compel_on_offer(ask(state, MINUS)).answer.modifier == -1


def test_compels_that_are_not_open():
    for faces in (PLAIN, PLUS):
        refused("none is on offer", aspects.dismiss_compel, ask(START, faces))
    broke = ask(in_scene("Fog").with_hero(fate_points=0), MINUS)
    refused("Refusing a compel costs 1", aspects.answer_compel, broke, number=broke.in_slot(2).number, accepted=False)
    refused("hero’s aspects", aspects.answer_compel, broke, number=aspect(broke, "Fog").number, accepted=True)


def test_the_house_rule_stops_the_oracles_compels_but_not_the_players():
    state = ask(in_scene(no_compels=True), MINUS)
    number = state.in_slot(2).number
    refused("house rule", aspects.answer_compel, state, number=number, accepted=True)
    assert after(aspects.compel, rolled(state, Action.OVERCOME, 0), number=number).hero.fate_points == 5


@pytest.mark.parametrize(("faces", "invokes"), [(PLUS, (1, 0)), (MINUS, (0, 1)), ((-1, 1, 0, 0, *df(0, 0)), (1, 0))])
def test_a_modifier_becomes_one_aspect_with_one_free_invoke(faces, invokes):
    state = after(aspects.explain_modifier, ask(START, faces), text="Fog")
    assert made(state) == [("situation", *invokes)]
    refused("once", aspects.explain_modifier, state, text="Ice")
