from dataclasses import replace

import pytest

from campaigns.games.anygame.rules import answering, building, consulting, grids, marking, scenes
from campaigns.games.anygame.rules.consulting import Against, Consulting, Copied, Likelihood, SceneRoll, Source
from campaigns.games.anygame.rules.state import State
from campaigns.play.rules.moves import IllegalMove
from campaigns.rulesets.rules.contents import Row, Table
from campaigns.rulesets.rules.ruleset import Ruleset
from oracle.rules.surprises import Tension
from tests.games.anygame.rules.oracles import GRID, OMENS, TESTED, of_grid, of_tables
from tests.games.anygame.rules.sheets import number, part
from tests.helpers.moving import make, refused


def under(chosen, by=0):
    state = make(answering.choose, State(), chosen=chosen, adds_counter=True).state
    return make(marking.adjust, state, part=number(state, "Chaos"), by=by).state if by else state


def asked(state, *faces, odds=""):
    (fact,) = make(answering.ask, state, *faces, text="Is it?", odds=odds).facts
    return fact


def percents(state):
    return [each.percent for each in answering.odds(state)]


@pytest.mark.parametrize(
    "typed",
    [
        "\t1\t2\nLow\t3 20 82\t4 30 84\n50/50\t8 50 93\t12 62 96",
        "| Odds | 2 | 1 |\n|---|---|---|\n| **50/50** | 12/62/96 | 8/50/93 |\n| Low | 4/30/84 | 3/20/82 |",
        "50/50 8 50 93 12 62 96\nLow 3 20 82 4 30 84\n1 2",
        "Mood,1,2\nLow,3 20 82,4 30 84\n50/50,8 50 93,12 62 96",
        "Chaos: 1, 2\nLow 3, 20, 82, 4, 30, 84\n\n50/50: 8 50% 93; 12 62% 96",
    ],
)
def test_a_grid_reads_alike_however_it_was_copied(typed):
    odds, steps = grids.read(typed, "1d100")
    assert ([each.name for each in odds], steps) == (["Low", "50/50"], (1, 2))
    assert [row[:2] for row in odds[1].columns[1].rows] == [(1, 12), (13, 62), (63, 95), (96, 100)]


def test_numbers_off_the_dice_leave_answers_out():
    odds, _ = grids.read("Never: 0 -8 71\nAlways: 22 130 0", "1d100")
    assert [each.columns[0].rows for each in odds] == [
        ((1, 70, "No"), (71, 100, "Exceptional no")),
        ((1, 22, "Exceptional yes"), (23, 100, "Yes")),
    ]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "this one has 0"),
        ("A: 5\n" * 12, "this one has 12"),
        ("Low: 10 20", "put a line of the counter’s values"),
        ("Low: 50 10 91", "must rise"),
        ("Low: 10 5o 91", "“5o” is not a number"),
        ("Chaos 1 1\nLow: 10 20", "no value twice"),
        ("Low: 5\n50\nHigh: 75", "begins with the name"),
        ("Low: 5\nlow: 50", "a name of its own"),
        (f"{'o' * 81}: 5", "at most 80 characters"),
    ],
)
def test_a_bad_grid_is_refused_with_the_cause(typed, cause):
    with pytest.raises(IllegalMove, match=cause):
        consulting.check(of_grid(typed))


@pytest.mark.parametrize(
    ("dice", "cause"),
    [("1d8", "no row for 7"), ("5d6", "at most 1,296 ways"), ("1d6ro1", "rerolls"), ("1d6!", "Explod")],
)
def test_a_table_that_a_device_could_not_answer_from_is_refused(dice, cause):
    odds = (Likelihood("Even", (Copied("Coin", dice, ((1, 6, "Yes"),)),)),)
    assert refused(cause, answering.choose, State(), chosen=Consulting(Source.TABLES, odds)) == "odds"


def test_a_grids_column_follows_the_counter_and_outlasts_it():
    assert refused("so choose one", answering.choose, State(), chosen=of_grid(GRID)) == "counter"
    calm, wild = under(of_grid(), -1), under(of_grid(), 1)
    assert (part(calm, "Chaos").high, percents(calm), percents(wild)) == (3, [4, 40, 60], [20, 60, 80])
    assert [asked(calm, face).words for face in (4, 5, 40, 41, 89, 90)] == [
        *("Exceptional yes", "Yes", "Yes"),
        *("No", "No", "Exceptional no"),
    ]
    assert (asked(wild, 41).words, asked(wild, 100, odds="Likely").words) == ("Yes", "No")
    assert percents(make(building.remove_part, wild, part=number(wild, "Chaos")).state) == [10, 50, 70]


def test_the_counter_moves_along_tables_as_far_as_they_go():
    state = under(of_tables(level_at=5, usual="Slim"), 1)
    fact = asked(state, 3, 4)
    assert (fact.odds, fact.counter.column, fact.answer) == ("Slim", "Fair", ("Yes", "at a price"))
    assert (percents(state), percents(under(of_tables(), 1))) == ([58, 92, 92], [17, 58, 92])


def test_doubles_count_at_or_under_the_counter_and_roll_what_they_name():
    state = under(of_grid(doubles="[[Omens]]", doubles_under=True, nested=(OMENS,)))
    fact = asked(state, 22, 2, 3)
    assert (fact.gist.outcome, fact.credits) == ("Yes. Doubles: 3 crows", (OMENS.credit,))
    assert [asked(state, face).doubles for face in (21, 33, 100)] == ["", "", ""]
    assert [asked(under(of_tables(doubles="Twist")), 6, other).doubles for other in (6, 5)] == ["Twist", ""]


def test_a_scene_begins_with_its_roll():
    def begun(scene, *faces):
        return make(scenes.begin_scene, under(of_grid(scene=scene)), *faces).facts[-1].caption

    assert [begun(TESTED, face) for face in (1, 2, 3)] == [
        f"The scene: {words}" for words in ("Changed", "Broken off", "As planned")
    ]
    assert begun(SceneRoll(OMENS, Against.COMPARED), 1) == "Omens: Smoke"
    assert begun(SceneRoll(OMENS, Against.ADDED), 1, 4) == "Omens: 4 crows"
    assert begun(SceneRoll(TESTED.table, Against.ADDED), 4) == "The scene: 6"


def test_the_surprise_factor_rests():
    state = replace(under(of_tables()), scenes=1).with_oracle(tension=Tension(1, rolled=True))
    assert make(scenes.begin_scene, state).state.oracle == state.oracle


def test_a_rulesets_tables_that_cannot_be_used_leave_the_built_in_ones():
    def table(name, *rows):
        rows = tuple(Row(low=low, high=high, text=text) for low, high, text in rows)
        return Table(id=name, name=name, full_name=name, dice="1d6", rows=rows, match="**Twist**", credit="By Cy")

    whole, gapped = table("Even", (1, 3, "Yes"), (4, 6, "No"), (0, 0, "Never")), table("Odd", (1, 5, "Yes"))
    (odds,) = consulting.from_ruleset(Ruleset("R", yes_or_no=(whole,))).odds
    assert odds == Likelihood("Even", (Copied("Even", "1d6", ((1, 3, "Yes"), (4, 6, "No")), "Twist", "By Cy"),))
    chosen = consulting.from_ruleset(Ruleset("R", yes_or_no=(whole, gapped), inspiration=(gapped,)))
    assert (chosen.odds, [each.name for each in chosen.inspiration]) == ((), ["Odd"])
    assert consulting.from_ruleset(Ruleset("R")) == Consulting()
