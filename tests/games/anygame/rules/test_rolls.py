import re
from dataclasses import replace

import pytest

from campaigns.games.anygame.rules import building, rolls, tray
from campaigns.games.anygame.rules.concealing import Concealed
from campaigns.games.anygame.rules.layouts import Layout, check_layout
from campaigns.games.anygame.rules.parts import Band, CounterPart, NumberPart, ReadBy, RollPart, Shape, TrackPart
from campaigns.games.anygame.rules.starters import STARTERS
from campaigns.journal.facts import Gist
from tests.games.anygame.rules.sheets import number, with_sheet
from tests.helpers.moving import make, refused

VALUES = (
    NumberPart(name="Wits", value=2),
    NumberPart(name="Will", value=-1),
    NumberPart(name="Wits and will", value=3),
    NumberPart(name="Hand-to-hand", value=4),
    NumberPart(name="Dex", value=8),
    NumberPart(name="Zero"),
    CounterPart(name="Öl", high=9, value=5),
    TrackPart(name="Vow", shape=Shape.PROGRESS, high=40, stride=4, value=27),
)


def rolled(*faces, stat="", add=0, **roll):
    state = with_sheet(*VALUES, RollPart(name="Try", **roll))
    chosen = number(state, stat) if stat else 0
    (fact,) = make(rolls.throw, state, *faces, roll=number(state, "Try"), stat=chosen, add=add).facts
    return fact


@pytest.mark.parametrize(
    ("dice", "faces", "total"),
    [
        ("2d6+Wits", (3, 4), 9),
        ("2D6 + wits", (3, 4), 9),
        ("2d6+Will", (3, 4), 6),
        ("2d6-Will", (3, 4), 8),
        ("d6+Wits and will", (1,), 4),
        ("d6+Hand-to-hand-Wits", (1,), 3),
        ("d6+Dex", (1,), 9),
        ("d6+öl", (1,), 6),
        ("d6+Vow", (1,), 7),
        ("d6+Wits*3", (1,), 7),
        ("d6[Wits]+1", (1,), 2),
        ("Wits d6", (5, 6), 11),
        ("(Wits)d6kh1", (5, 6), 6),
        ("Zero d6+d4", (4,), 4),
        ("d(Dex)", (8,), 8),
        ("2 x d(Dex)", (8,), 16),
        ("4dF+Wits", (1, 1, 0, -1), 3),
    ],
)
def test_dice_name_the_sheets_values(dice, faces, total):
    assert rolled(*faces, dice=dice).total == total


@pytest.mark.parametrize(
    ("dice", "shown"),
    [
        ("Wits+Öl d6", "7d6[2 Wits + 5 Öl]"),
        ("Wits + Öl d6 + 1", "7d6[2 Wits + 5 Öl]+1"),
        ("(Wits+Öl)d6", "7d6[2 Wits + 5 Öl]"),
        ("( Wits + Öl ) d6kh2", "7d6kh2[2 Wits + 5 Öl]"),
        ("Wits+Öl+1 d6", "8d6[2 Wits + 5 Öl + 1]"),
        ("(1+Wits)d6", "3d6[1 + 2 Wits]"),
        ("1+(Wits) d6", "1+2d6[Wits]"),
        ("d20+Wits+(Öl) d6", "1d20+2[Wits]+5d6[Öl]"),
        ("(Wits-1)d10", "1d10[2 Wits − 1]"),
        ("Wits and will+Hand-to-hand+Will d6", "6d6[3 Wits and will + 4 Hand-to-hand − 1 Will]"),
        ("(Dex+1)/2 d6", "4d6[(8 Dex + 1) ÷ 2]"),
        ("Wits d(Dex+2)", "2d10[Wits · 8 Dex + 2]"),
        ("Wits d6>=Öl", "2d6cs>=5[Wits Öl]"),
        ("d20+(Wits+Öl)d6", "1d20+7d6[2 Wits + 5 Öl]"),
        ("4d6kh3+Wits d8", "4d6kh3+2d8[Wits]"),
        ("d(Dex)+Wits d6", "1d8[Dex]+2d6[Wits]"),
        ("Wits d6+Öl d8", "2d6[Wits]+5d8[Öl]"),
        ("Wits+(Öl)d6", "2[Wits]+5d6[Öl]"),
        ("Wits+1d6", "2[Wits]+1d6"),
        ("Wits+d6", "2[Wits]+1d6"),
        ("(Wits-Dex)d6kh2+d4", "0d6[2 Wits − 8 Dex]+1d4"),
        ("d6 sneak (Wits)", "1d6[sneak (Wits)]"),
    ],
)
def test_a_sum_before_a_die_is_a_pool_and_what_is_shown_is_what_was_thrown(dice, shown):
    counts = [int(count) for count in re.findall(r"([0-9]+)d[0-9]", shown)]
    result = rolled(*[1] * sum(counts), dice=dice).result
    assert result.notation == shown
    assert [len(part.roll.faces) for part in result.parts if part.roll] == [count for count in counts if count]


@pytest.mark.parametrize(
    ("dice", "pool", "apart"),
    [
        ("d20+Wits+Dex d6", "(Wits+Dex)d6", "Wits+(Dex)d6"),
        ("2*Wits d6", "(2*Wits)d6", "2*(Wits)d6"),
        ("1+Wits d6", "(1+Wits)d6", "1+(Wits)d6"),
        ("10-Wits d6", "(10-Wits)d6", "10-(Wits)d6"),
        ("Wits + 1 d6", "(Wits + 1)d6", "Wits + 1d6"),
        ("Wits+(Dex/2) d6", "(Wits+(Dex/2))d6", "Wits+(Dex/2)d6"),
    ],
)
def test_dice_that_read_two_ways_are_refused_with_both_readings(dice, pool, apart):
    state = with_sheet(*VALUES)
    words = re.escape(f"Write {pool} for one pool, or {apart} if")
    refused(words, building.put_part, state, sheet=state.sheets[0].number, part=RollPart(name="Try", dice=dice))


def test_an_older_layout_with_such_dice_is_still_taken_and_its_roll_says_how_to_mend_it():
    parts = (*VALUES, RollPart(name="Try", dice="d20+Wits+Dex d6"))
    check_layout(Layout(name="Old", parts=parts))
    state = with_sheet(*parts)
    refused("reads two ways", rolls.throw, state, roll=number(state, "Try"))


def test_an_add_goes_to_a_pools_sum_even_below_zero():
    roll = {"dice": "(Wits-3)d6dl1", "read_by": ReadBy.HIGHEST}
    assert rolled(2, 5, add=3, **roll).result.notation == "2d6kh1[2 Wits − 3]"
    state = with_sheet(*VALUES, RollPart(name="Try", **roll))
    refused("leaves no dice", rolls.throw, state, roll=number(state, "Try"), add=1)


@pytest.mark.parametrize("dice", ["(Wits-Dex)d6", "Stat d6kh3", "d(Dex-2)", "d(6-Wits)"])
def test_a_roll_is_added_if_some_values_could_make_it(dice):
    state = with_sheet(*VALUES)
    assert make(building.put_part, state, sheet=state.sheets[0].number, part=RollPart(name="Try", dice=dice)).facts


@pytest.mark.parametrize(
    ("name", "is_covered"), [("wits and will", True), ("dex", True), ("wits", True), ("wit", False), ("öl", False)]
)
def test_a_value_that_is_made_private_later_hides_the_pools_that_it_was_in(name, is_covered):
    fact = rolled(*[1] * 11, dice="Wits and will+Dex d6")
    assert Concealed(values=frozenset({(0, name)})).covers(fact) is is_covered


@pytest.mark.parametrize(
    "dice",
    ["Wits d6 [shadow]", "2d6+Wits [dark]", "Wits d6 to resist", "(2d6+Wits)[dark]", "2d6>=Wits"],
)
def test_it_hides_them_whatever_other_words_their_labels_have(dice):
    facts = make(tray.roll_dice, with_sheet(*VALUES), 1, 1, 1, formula=f"{dice}, d4").facts
    assert all(map(Concealed(values=frozenset({(0, "wits")})).covers, (*facts, rolled(1, 1, dice=dice))))


def test_a_rolls_gist_is_what_was_tried_and_how_it_went_in_words():
    fact = rolled(3, 3, stat="Wits", dice="2d6+Stat", bands=(Band(7, "Hit"),), doubles="Twist")
    assert fact.gist == Gist("Maren: Try with Wits", "Hit · Twist")
    assert replace(fact, label="Picking the lock").gist.question == "Maren: Picking the lock"
    assert rolled(9, dice="d20", read_by=ReadBy.UNDER, against="Dex").gist == Gist("Maren: Try", "Failure")


@pytest.mark.parametrize("roll", [{}, {"read_by": ReadBy.HIGHEST}, {"read_by": ReadBy.SUCCESSES, "against": "5"}])
def test_a_roll_with_only_a_number_has_no_gist_and_asks_for_no_story(roll):
    fact = rolled(6, dice="d6", **roll)
    assert (fact.gist, fact.told_as) == (None, "")


def test_a_roll_with_an_outcome_asks_one_question_which_varies_unless_it_has_its_own():
    facts = [rolled(face, dice="d6", otherwise="Miss") for face in range(1, 7)]
    assert {(fact.told_as, fact.prompt.count("?")) for fact in facts} == {("story", 1)}
    assert len({fact.prompt for fact in facts}) > 2
    assert rolled(1, dice="d6", otherwise="Miss. Who saw? Why?").prompt == "Miss. Who saw?"


@pytest.mark.parametrize(
    ("faces", "outcome"), [((1, 3), "Miss"), ((2, 3), "Mixed"), ((3, 4), "Mixed"), ((4, 4), "Hit")]
)
def test_a_total_falls_in_the_highest_range_that_it_reaches(faces, outcome):
    bands = (Band(10, "Hit"), Band(7, "Mixed"))
    assert rolled(*faces, stat="Wits", dice="2d6+Stat", bands=bands, otherwise="Miss").outcome == outcome


@pytest.mark.parametrize(("face", "add", "outcome"), [(8, 0, "Pass"), (9, 0, "Fail"), (9, 1, "Pass"), (8, -1, "Fail")])
def test_rolling_under_passes_at_the_value_which_an_add_raises(face, add, outcome):
    roll = {"read_by": ReadBy.UNDER, "against": "Stat", "bands": (Band(1, "Pass"),), "otherwise": "Fail"}
    assert rolled(face, stat="Dex", add=add, dice="d20", **roll).outcome == outcome


def test_successes_are_counted_in_a_pool_to_which_an_add_gives_dice():
    fact = rolled(4, 5, 6, add=1, dice="Wits d6", read_by=ReadBy.SUCCESSES, against="5")
    assert (fact.score, fact.caption) == (2, "Maren: Try, 2 successes")


def test_an_empty_pool_rolls_only_with_a_die_added():
    state = with_sheet(*VALUES, RollPart(name="Try", dice="Zero d6", read_by=ReadBy.HIGHEST))
    assert refused("leaves no dice", rolls.throw, state, roll=number(state, "Try")) == "add"
    assert rolled(3, add=1, dice="Zero d6", read_by=ReadBy.HIGHEST).score == 3


@pytest.mark.parametrize(("faces", "upshot"), [((6, 6, 1), "Full · Critical"), ((6, 2, 2), "Full"), ((5, 1, 1), "")])
def test_by_the_highest_die_only_that_one_makes_doubles(faces, upshot):
    roll = {"read_by": ReadBy.HIGHEST, "bands": (Band(6, "Full"),), "doubles": "Critical"}
    assert rolled(*faces, dice="3d6", **roll).upshot == upshot


@pytest.mark.parametrize(("face", "doubles"), [(33, "Twin"), (100, "Twin"), (34, ""), (1, "")])
def test_a_d100_has_doubles_in_its_digits(face, doubles):
    assert rolled(face, dice="d100", doubles="Twin").doubles == doubles


@pytest.mark.parametrize(
    ("faces", "add", "upshot"),
    [
        ((4, 5, 1), 0, "Full success"),
        ((4, 6, 5), 0, "Success at a cost"),
        ((4, 6, 6), 0, "Setback · A twist"),
        ((4, 4, 9), 0, "Success at a cost"),
        ((6, 10, 10), 5, "Setback · A twist"),
    ],
)
def test_an_action_die_beats_no_tie_and_never_a_ten(faces, add, upshot):
    state = with_sheet(*STARTERS["action-die"].layout.parts)
    (fact,) = make(rolls.throw, state, *faces, stat=number(state, "Nerve"), add=add).facts
    assert (fact.upshot, fact.heading) == (upshot, "Action with Nerve")


def test_a_track_rolls_its_full_boxes_and_throws_no_die_of_its_own():
    state = with_sheet(VALUES[-1], *STARTERS["action-die"].layout.parts)
    (fact,) = make(rolls.throw, state, 5, 6, stat=number(state, "Vow")).facts
    assert fact.caption == "Maren: Progress with Vow, 6 beats 1 die. Success at a cost"
    state = with_sheet(TrackPart(name="Doom", shape=Shape.CLOCK, high=4), *STARTERS["action-die"].layout.parts)
    refused("has no roll", rolls.throw, state, stat=number(state, "Doom"))


def test_a_number_without_a_roll_goes_with_a_d20_and_a_counter_with_nothing():
    state = with_sheet(*VALUES)
    assert make(rolls.throw, state, 11, stat=number(state, "Wits")).facts[0].caption == "Maren: Wits, 13"
    refused("has no roll", rolls.throw, state, stat=number(state, "Öl"))


def test_a_sheets_own_value_comes_before_the_worlds():
    world = with_sheet(NumberPart(name="Wits", value=50), NumberPart(name="Night", value=7), name="", is_world=True)
    state = with_sheet(*VALUES, RollPart(name="Try", dice="d6+Wits+Night"), state=world)
    assert make(rolls.throw, state, 1, roll=number(state, "Try")).facts[0].total == 10


def test_a_roll_that_shows_a_private_value_is_private():
    state = with_sheet(NumberPart(name="Curse", private=True), RollPart(name="Try", dice="d6+Curse"))
    assert make(rolls.throw, state, 1, roll=number(state, "Try")).facts[0].private


@pytest.mark.parametrize(
    ("roll", "words", "field"),
    [
        ({"dice": "2d6+Wts"}, "no number, counter or track called “Wts”", "dice"),
        ({"dice": "Wits"}, "Name some dice", "dice"),
        ({"dice": ""}, "Name the dice", "dice"),
        ({"dice": "(Wits+Wts)d6"}, "called “Wts”", "dice"),
        ({"dice": "(d4+Wits)d6"}, "Dice cannot say how many", "dice"),
        ({"dice": "Wits+1d6", "read_by": ReadBy.HIGHEST}, "“Wits” would change nothing", "dice"),
        ({"dice": "Wits dF! sneak"}, "numbered die", "dice"),
        ({"dice": "2d6+"}, "must follow", "dice"),
        ({"dice": "d20", "read_by": ReadBy.UNDER}, "value to roll under", "against"),
        ({"dice": "d6", "read_by": ReadBy.BEATS, "against": "7"}, "dice to beat", "against"),
    ],
)
def test_a_roll_that_could_not_be_made_is_not_added(roll, words, field):
    state = with_sheet(*VALUES)
    part = RollPart(name="Try", **roll)
    assert refused(words, building.put_part, state, sheet=state.sheets[0].number, part=part) == field


def test_a_value_cannot_make_more_dice_than_a_roll_has():
    state = with_sheet(NumberPart(name="Horde", value=999_999), RollPart(name="Try", dice="Horde d6"))
    refused("at most 1,000 dice", rolls.throw, state, roll=number(state, "Try"))
