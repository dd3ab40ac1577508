from dataclasses import replace

from campaigns.games.postfactum.rules import corrections, encounters
from campaigns.games.postfactum.rules.corrections import correct_adventurer
from campaigns.games.postfactum.rules.state import HouseRules, Phase
from campaigns.play.rules.changes import set_house_rules
from oracle.rules.surprises import SurpriseRules
from tests.games.postfactum.rules.scenes import ANN, FIGHT, LOST, at_home, each, members, mustering, narrow, on_road
from tests.helpers.moving import make, refused


def ann(state, **changes):
    return replace(state.party.member(ANN), **changes)


def test_each_corrected_number_is_logged_from_and_to():
    state = at_home(members(6, expertise=[[narrow(FIGHT, 6)]]))
    new = ann(state, sp=7, max_sp=8, resources=2, level=1, expertise=(narrow(FIGHT, 0), narrow(LOST, 3)))
    outcome = make(correct_adventurer, state, corrected=new)
    assert outcome.state.party.members == (replace(new, expertise=(narrow(LOST, 3),)),)
    assert [str(change) for change in outcome.facts[0].changes] == [
        "SP from 6 to 7",
        "maximum SP from 6 to 8",
        "Resources from 0 to 2",
        "level from 0 to 1",
        "Battle training from 6 to 0",
        "Way making from 0 to 3",
    ]


def test_illegal_corrections():
    state = at_home(members(6, 6))
    refused("Nothing is changed", correct_adventurer, state, corrected=ann(state))
    assert refused("above its maximum", correct_adventurer, state, corrected=ann(state, sp=7)) == "sp"
    assert refused("Nobody dies", correct_adventurer, state, corrected=ann(state, sp=0)) == "sp"
    assert refused("already", correct_adventurer, state, corrected=ann(state, name="Bo")) == "name"
    refused("once the party is formed", corrections.correct_party, mustering(), name="A", safe_place="B", xp=1)
    refused("undo it", corrections.correct_party, on_road(members(0)), name="A", safe_place="B", xp=1)


def test_a_death_by_correction_is_recorded_with_the_corrected_sheet():
    state = on_road(members(6, 6, resources=(3, 1)))
    outcome = make(correct_adventurer, state, corrected=ann(state, name="Anne", sp=0, resources=5, level=2))
    died = outcome.facts[1]
    assert (died.name, died.level, died.resources_lost, died.new_front) == ("Anne", 2, 5, "Bo")
    assert each(outcome.state, "resources") == [0, 1]


def test_correcting_the_last_one_to_0_is_a_wipe_and_drops_a_waiting_roll():
    state = on_road(members(6, resources=[1]), rolled=(1, 1), xp=3)
    state = make(correct_adventurer, state, corrected=ann(state, sp=0)).state
    assert (state.phase, state.away.roll, state.party.xp) == (Phase.WIPED, None, 0)


def test_someone_brought_back_covers_again():
    state = on_road(members(0, 6, expertise=[[narrow(FIGHT, 6)]]), (FIGHT, 1))
    state = make(correct_adventurer, state, corrected=ann(state, sp=1)).state
    assert encounters.ahead(state).cover.total == 6


def test_the_pool_is_corrected():
    outcome = make(corrections.correct_party, at_home(members(6)), name="The Few", safe_place="The inn", xp=4)
    assert (outcome.state.party.xp, outcome.facts[0].caption) == (4, "Corrected by hand, the party: XP from 0 to 4")


def test_a_house_rule_is_logged_and_affects_only_later_moves():
    state = on_road(members(6), xp=3)
    outcome = make(set_house_rules, state, oracle=SurpriseRules(), game=HouseRules(hidden_route=True, xp_expires=True))
    assert outcome.facts[0].caption == "House rules: “Hidden route” is on; “Leftover XP is lost” is on"
    assert replace(outcome.state, house_rules=HouseRules()) == state
    refused("Nothing is changed", set_house_rules, state, oracle=SurpriseRules(), game=HouseRules())
