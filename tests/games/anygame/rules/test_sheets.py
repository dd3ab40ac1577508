"""Building sheets, and marking them in play."""

import pytest
from msgspec.structs import replace as changed

from campaigns.games.anygame.rules import building, marking, rolls, scenes
from campaigns.games.anygame.rules.parts import CounterPart, ListPart, NumberPart, RollPart, Shape, TextPart, TrackPart
from campaigns.games.anygame.rules.state import MAX_ON_A_SHEET, MAX_PARTS, MAX_SHEETS, State
from campaigns.play.rules import asking
from oracle.rules.answers import Odds
from tests.games.anygame.rules.sheets import captions, number, part, with_sheet
from tests.helpers.moving import make, refused

WITS, WILL = NumberPart(name="Wits", value=2), NumberPart(name="Will", value=1, roll="Sneak")
SNEAK = RollPart(name="Sneak", dice="Wits d6+wits-Will+Stat")


def put(state, name, /, **changes):
    owner, old = state.find(number(state, name), type(part(state, name)))
    return {"sheet": owner.number, "part": changed(old, **changes)}


def arranging(state, shift=None, **labels):
    sheet = state.sheets[-1]
    every = {each.number: labels.get(each.name, (each.name, each.group)) for each in sheet.parts}
    return {"sheet": sheet.number, "name": sheet.name, "private": False, "labels": every, "shift": shift}


def order(state):
    return "".join(each.name for each in state.sheets[0].parts)


def test_a_new_name_is_followed_by_the_rolls_that_have_it_and_says_which():
    state = with_sheet(WITS, WILL, SNEAK, RollPart(name="Plain", dice="d6[Wits]"))
    outcome = make(building.put_part, state, **put(state, "Wits", name="Sharp eye"))
    assert captions(outcome) == ["Maren: Wits is now called Sharp eye, also in Sneak"]
    assert [part(outcome.state, name).dice for name in ("Sneak", "Plain")] == [
        "Sharp eye d6+Sharp eye-Will+Stat",
        "d6[Wits]",
    ]


def test_two_parts_can_change_names_and_a_number_follows_its_roll():
    state = with_sheet(WITS, WILL, SNEAK)
    after = make(
        building.arrange, state, **arranging(state, Wits=("Will", ""), Will=("Wits", ""), Sneak=("Creep", ""))
    ).state
    assert (part(after, "Creep").dice, part(after, "Wits").roll) == ("Will d6+Will-Wits+Stat", "Creep")


def test_a_name_on_the_worlds_sheet_is_followed_on_every_other_unless_it_would_be_mistaken():
    world = with_sheet(NumberPart(name="Night"), name="The fen", is_world=True)
    state = with_sheet(WITS, RollPart(name="Sneak", dice="d6+Night"), state=world)
    assert part(make(building.put_part, state, **put(state, "Night", name="Dark")).state, "Sneak").dice == "d6+Dark"
    refused("Sneak would take one value for another", building.put_part, state, **put(state, "Night", name="Wits"))
    removed = make(building.remove_sheet, state, sheet=state.sheets[0].number)
    assert captions(removed) == ["The sheet of The fen is removed, which affects Sneak"]


def test_a_roll_says_what_it_lacks_until_that_is_back():
    state = with_sheet(WITS, RollPart(name="Sneak", dice="d6+Wits"))
    removed = make(building.remove_part, state, part=number(state, "Wits"))
    assert captions(removed) == ["Maren: Wits is removed, which affects Sneak"]
    refused("Sneak cannot be rolled.*“Wits”", rolls.throw, removed.state, roll=number(state, "Sneak"))
    mended = make(building.put_part, removed.state, sheet=state.sheets[0].number, part=WITS).state
    assert make(rolls.throw, mended, 1, roll=number(state, "Sneak")).facts[0].total == 3


def test_parts_keep_to_their_group_which_moves_with_the_one_at_its_edge():
    state = with_sheet(*(TextPart(name=name, group=group) for name, group in zip("abcd", "xyxy", strict=True)))
    assert order(state) == "acbd"
    shifts = {("c", -1): "cabd", ("c", 1): "bdac", ("b", 1): "acdb"}
    for (name, by), wanted in shifts.items():
        assert order(make(building.arrange, state, **arranging(state, (number(state, name), by))).state) == wanted
    refused("no further", building.arrange, state, **arranging(state, (number(state, "a"), -1)))


@pytest.mark.parametrize(
    ("new", "words", "field"),
    [
        (TextPart(name=""), "Give it a name", "name"),
        (TextPart(name="WITS"), "Two parts are called WITS", "name"),
        (NumberPart(name="stat"), "whichever value", "name"),
        (NumberPart(name="d6"), "could not tell", "name"),
        (NumberPart(name="12"), "could not tell", "name"),
        (CounterPart(name="HP", low=3, high=3), "above the lowest", "high"),
        (CounterPart(name="HP", high=3, reset=4), "from 0 to 3", "reset"),
        (TrackPart(name="Doom", shape=Shape.CLOCK, high=13), "2 to 12", "high"),
        (TrackPart(name="Doom", shape=Shape.CLOCK, high=1), "2 to 12", "high"),
        (TrackPart(name="Vow", shape=Shape.PROGRESS, high=40, stride=0), "from 1 to 40", "stride"),
    ],
)
def test_a_part_that_makes_no_sense_is_refused(new, words, field):
    state = with_sheet(WITS)
    assert refused(words, building.put_part, state, sheet=state.sheets[0].number, part=new) == field


def test_sheets_and_parts_have_their_bounds():
    full = [TextPart(name=f"Part {at}") for at in range(MAX_ON_A_SHEET)]
    state = with_sheet(*full)
    refused("at most 100 parts", building.put_part, state, sheet=state.sheets[0].number, part=WITS)
    for at in range(1, MAX_PARTS // MAX_ON_A_SHEET):
        state = with_sheet(*full, name=f"Sheet {at}", state=state)
    refused("at most 800 parts", building.add_sheet, state, name="One more", parts=[WITS])
    for at in range(len(state.sheets), MAX_SHEETS):
        state = with_sheet(name=f"Sheet {at}", state=state)
    refused("at most 100 sheets", building.add_sheet, state, name="One more")
    refused(
        "at most 400 kB",
        building.add_sheet,
        State(),
        name="Long",
        parts=[changed(each, text="竜" * 2000) for each in full],
    )


def test_a_counter_stops_at_its_bounds_and_resets():
    state = with_sheet(CounterPart(name="Impetus", low=-6, high=10, value=8, reset=2))
    impetus = number(state, "Impetus")
    top = make(marking.adjust, state, part=impetus, by=5)
    assert captions(top) == ["Maren: Impetus rises from 8 to 10, with 3 more than it could take"]
    refused("at 10 already, its limit", marking.adjust, top.state, part=impetus, by=1)
    assert captions(make(marking.adjust, state, part=impetus, by=-14)) == ["Maren: Impetus falls from 8 to −6"]
    assert part(make(marking.adjust, state, part=impetus, by=None).state, "Impetus").value == 2


def test_a_track_goes_by_its_stride_and_says_when_it_is_full():
    state = with_sheet(TrackPart(name="Vow", shape=Shape.PROGRESS, high=40, stride=3, value=32, thread="The debt"))
    vow = number(state, "Vow")
    assert captions(make(marking.adjust, state, part=vow, by=2)) == ["Maren: Vow advances to 9 boxes and 2 ticks"]
    full = make(marking.adjust, state, part=vow, by=3)
    assert (captions(full)[1], full.facts[1].thread) == ("Maren: Vow is full", "The debt")
    refused("full already", marking.adjust, full.state, part=vow, by=1)


def test_an_item_is_added_ticked_struck_out_and_removed():
    state = with_sheet(ListPart(name="Gear"))
    gear, said = number(state, "Gear"), []
    state = make(marking.add_item, state, part=gear, text="A rope").state
    for how in ("tick", "strike", "tick", "strike", "remove"):
        outcome = make(marking.mark_item, state, part=gear, at=0, how=how)
        state, said = outcome.state, [*said, outcome.facts[0].caption.removeprefix("Maren: Gear, “A rope” is ")]
    assert said == ["ticked", "struck out", "unticked", "restored", "removed"]
    refused("no longer in the list", marking.mark_item, state, part=gear, at=0, how="tick")


def test_a_scene_ends_when_the_next_begins_and_moves_the_surprise_factor():
    first = make(scenes.begin_scene, State(), title="The ford", chapter="")
    assert captions(first) == ["Chapter 1", "Scene 1: The ford"]
    asked = make(asking.ask, first.state, 1, 0, 0, 0, -1, -1, -1, -1, text="Is it deep?", odds=Odds.EVEN).state
    second = make(scenes.begin_scene, asked)
    assert (captions(second), second.state.oracle.tension.factor) == (["Scene 2"], 1)
