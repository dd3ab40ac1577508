from dataclasses import replace

import pytest

from campaigns.games.postfactum.rules import adventurers, dangers, party, setting_out, suggestions
from campaigns.games.postfactum.rules.cover import cover
from campaigns.games.postfactum.rules.danger_sets import DANGER_SETS, PARTIES, STOCK
from campaigns.games.postfactum.rules.state import Danger, Expertise, HouseRules, Phase
from campaigns.play.rules.moves import MAX_NAME, IllegalMove
from tests.games.postfactum.rules.scenes import (
    ANN,
    BO,
    CURSE,
    CY,
    FIGHT,
    LOST,
    at_home,
    broad,
    each,
    members,
    mustering,
    narrow,
    on_road,
)
from tests.helpers.moving import make, refused

SIX = [narrow(FIGHT, 6)]


def test_an_adventurer_starts_at_level_0_with_6_sp_and_d6_resources():
    state = make(party.enlist, mustering(), name="Ann", expertise=[broad(2), narrow(FIGHT, 4)]).state
    state = make(party.enlist, state, name="Bo", expertise=SIX).state
    state = make(party.form_party, state, 2, 5, name="The Few", safe_place="The inn").state
    assert [(m.level, m.sp, m.max_sp, m.resources) for m in state.party.members] == [(0, 6, 6, 2), (0, 6, 6, 5)]
    assert state.phase is Phase.HOME


@pytest.mark.parametrize(
    ("name", "expertise", "words"),
    [
        ("Bo", [narrow(FIGHT, 7)], "Take 1 off"),
        ("Bo", [broad(4)], "Place 2 more"),
        ("Bo", [narrow(99, 6)], "not in this campaign"),
        ("", SIX, "a name"),
        ("ANN", SIX, "already"),
    ],
)
def test_illegal_adventurers(name, expertise, words):
    refused(words, party.enlist, at_home(members(6)), name=name, expertise=expertise)


def test_a_party_has_1_to_12_adventurers():
    refused("at least one", party.form_party, mustering(), name="The Few", safe_place="The inn")
    full = make(party.enlist, at_home(members(*[6] * 11)), 1, name="Last", expertise=SIX).state
    refused("at most 12", party.enlist, full, name="Extra", expertise=SIX)
    refused("last of the party", party.retire, at_home(members(6)), number=ANN)


@pytest.mark.parametrize(
    ("name", "level", "named", "field"),
    [
        ("Lore", 1, (1, 2, 3), "broad-dangers"),
        ("Lore", 1, (1, 2, 3, 3), "broad-dangers"),
        ("Lore", 1, (1, 2, 3, 4, 5), "broad-dangers"),
        ("Lore", 0, (1, 2, 3, 4), "broad-level"),
        ("", 1, (1, 2, 3, 4), "broad-name"),
        ("FIRST AID", 1, (1, 2, 3, 4), "broad-name"),
    ],
)
def test_a_broad_expertise_has_its_own_name_and_four_distinct_dangers(name, level, named, field):
    with pytest.raises(IllegalMove) as refusal:
        adventurers.broad_expertise(name, level, named, beside=[broad(1)])
    assert refusal.value.field == field


@pytest.mark.parametrize(
    ("expertise", "down", "up"),
    [
        ([[narrow(FIGHT, 4)], [narrow(FIGHT, 1), narrow(LOST, 5)]], 5, 5),
        ([[broad(1)], [broad(1)]], 1, 1),
        ([[narrow(FIGHT, 2), broad(3)], [broad(2)]], 4, 5),
        ([[broad(1)]], 0, 1),
    ],
)
def test_broad_levels_are_summed_then_halved_and_rounded_once(expertise, down, up):
    pair = members(6, 6, expertise=expertise)
    usual = cover(pair, FIGHT, HouseRules())
    assert (usual.total, usual.uncovered) == (down, False)
    assert cover(pair, FIGHT, HouseRules(round_up=True)).total == up


def test_the_dead_give_no_cover():
    against = cover(members(0, 6, expertise=[SIX]), FIGHT, HouseRules(round_up=True))
    assert (against.total, against.uncovered) == (0, True)


def revise(state, kit, **changes):
    return dangers.revise(state, kit, **{"reworded": {}, "removed": (), "added": (), "lore": state.lore} | changes)


def test_cover_follows_the_record_and_not_its_words():
    state = at_home(members(6, expertise=[SIX]))
    state = make(revise, state, reworded={FIGHT: ("Brawls", "Fists")}).state
    state = make(dangers.add_danger, state, name="Physical attacks", expertise="Battle training").state
    rows = setting_out.table_rows(state, [FIGHT, state.dangers[-1].number])
    assert [(row.danger, row.cover) for row in rows] == [("Brawls", 6), ("Physical attacks", 0)]


def test_dangers_that_are_in_use_stay_on_the_list():
    state = on_road(members(6, expertise=[SIX]))
    state = replace(state, dangers=tuple(replace(d, on_table=d.number == CURSE) for d in state.dangers))
    refused("expertise of Ann", revise, state, removed=[FIGHT])
    refused("locked", revise, state, removed=[CURSE])
    assert len(make(revise, state, removed=[LOST]).state.dangers) == 11


def test_the_list_of_dangers_has_no_twins_and_a_limit():
    refused("already", dangers.add_danger, mustering(), name="frost", expertise="Furs")
    refused("already", revise, mustering(), added=[("FROST", "Furs")])
    refused("twice", revise, mustering(), reworded={FIGHT: ("frost", "Furs")})
    full = replace(mustering(), dangers=tuple(Danger(n, str(n), "Luck") for n in range(1, 201)))
    refused("at most 200", dangers.add_danger, full, name="Bees", expertise="Smoke")


def test_recruits_and_retirement_happen_at_the_safe_place():
    state = make(party.enlist, at_home(members(6)), 4, name="Bo", expertise=SIX).state
    state = make(party.retire, state, number=ANN).state
    assert (each(state, "name"), each(state, "resources"), each(state, "level")) == (["Bo"], [4], [0])
    refused("safe place", party.enlist, on_road(members(6)), name="Bo", expertise=SIX)
    refused("safe place", party.retire, on_road(members(6, 6)), number=BO)


def test_house_rule_of_no_recruits_still_lets_a_party_be_built():
    refused("no recruits", party.enlist, at_home(members(6), no_recruits=True), name="Bo", expertise=SIX)
    assert each(make(party.enlist, mustering(no_recruits=True), name="Bo", expertise=SIX).state, "name") == ["Bo"]


def test_the_order_changes_between_encounters():
    assert each(make(party.march, on_road(members(0, 6, 6)), order=[CY, BO]).state, "name") == ["Cy", "Bo", "Ann"]
    refused("roll is waiting", party.march, on_road(members(6, 6), rolled=(1, 1)), order=[BO, ANN])
    refused("each living adventurer once", party.march, on_road(members(6, 6)), order=[BO, BO])


def test_house_rule_of_a_locked_order_holds_only_on_the_road():
    refused("locked", party.march, on_road(members(6, 6), locked_order=True), order=[BO, ANN])
    home = at_home(members(6, 6), locked_order=True)
    assert each(make(party.march, home, order=[BO, ANN]).state, "name") == ["Bo", "Ann"]


def test_there_are_three_sets_of_twelve_distinct_dangers():
    assert {key: len(s.dangers) for key, s in DANGER_SETS.items()} == {"fantasy": 12, "space": 12, "horror": 12}
    assert len(STOCK) == 36
    assert all(0 < len(words) <= MAX_NAME for d in STOCK.values() for words in (d.name, d.expertise, d.safe_place))
    assert str(mustering().dangers[9]) == "Frost (Cryomancy)"


@pytest.mark.parametrize("danger_set", DANGER_SETS)
@pytest.mark.parametrize("key", PARTIES)
def test_every_ready_made_party_can_set_out_in_any_campaign(key, danger_set):
    state = make(party.take_ready_made, mustering(danger_set), key=key).state
    assert [sum(e.level for e in expertise) for expertise in each(state, "expertise")] == [6] * 4
    state = make(party.form_party, state, 1, 2, 3, 4, name=state.party.name, safe_place=state.party.safe_place).state
    state = make(setting_out.roll_reason, state, 1).state
    assert len(setting_out.table_rows(state, [danger.number for danger in state.table])) == 6


def test_suggestions_suit_the_party():
    state = make(dangers.add_danger, at_home(members(6)), name="Bees", expertise="Smoke").state
    expertise = (Expertise((state.dangers[-1].number,), 2), narrow(CURSE, 4))
    state = state.with_member(replace(state.party.members[0], expertise=expertise))
    assert suggestions.safe_places(state) == [STOCK["Curse"].safe_place, "The house of Smoke"]
