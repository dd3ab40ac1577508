import json
import random
import unicodedata

import pytest

from campaigns.games.anygame.rules import building
from campaigns.games.anygame.rules.layouts import LAYOUT_FILE, Layout, layout_of
from campaigns.games.anygame.rules.parts import (
    CounterPart,
    DeckPart,
    Item,
    ListPart,
    NumberPart,
    Pack,
    RollPart,
    Shape,
    TextPart,
    TrackPart,
)
from campaigns.games.anygame.rules.starters import STARTERS
from campaigns.games.anygame.rules.state import State
from campaigns.play.rules.files import MAX_FILE, BadFile
from campaigns.play.rules.moves import IllegalMove
from tests.games.anygame.rules.sheets import with_sheet
from tests.helpers.moving import make

# As the first version of the format has it.
FIRST = """{"format": "afterword-sheet", "version": 1, "name": "Rôdeur", "parts": [
  {"kind": "number", "name": "Rusé", "value": 2},
  {"kind": "counter", "name": "Health", "high": 5, "value": 5, "reset": 5},
  {"kind": "roll", "name": "Try", "dice": "2d6+Rusé", "bands": [{"least": 7, "words": "Yes"}]}]}"""


@pytest.mark.parametrize("key", STARTERS)
def test_a_starter_is_a_sound_layout(key):
    assert LAYOUT_FILE.read(LAYOUT_FILE.write(STARTERS[key].layout)) == STARTERS[key].layout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_a_file_reads_alike_however_it_was_saved(encoding):
    layout = LAYOUT_FILE.read(FIRST.replace("\n", "\r\n").encode(encoding))
    assert layout == LAYOUT_FILE.read(unicodedata.normalize("NFD", FIRST).encode())
    assert layout == LAYOUT_FILE.read(FIRST.replace('"Rusé"', '" Rusé\\n"').encode())
    assert (layout.name, layout.parts[0].value, layout.parts[2].dice) == ("Rôdeur", 2, "2d6+Rusé")


def test_a_layout_has_no_play_and_names_what_it_needs_of_the_world():
    played = (
        TextPart(name="Who", text="A smith"),
        ListPart(name="Gear", items=(Item("Rope", struck=True),)),
        CounterPart(name="HP", high=6, value=1, reset=6),
        TrackPart(name="Doom", shape=Shape.CLOCK, high=4, value=3, thread="A secret"),
        DeckPart(name="Deck", pack=Pack.STANDARD, hand=(1,), discards=(2,)),
        RollPart(name="Try", dice="d6+Night"),
    )
    state = with_sheet(*played, state=with_sheet(NumberPart(name="Night"), name="", is_world=True))
    bare, worded = (layout_of(state, state.sheets[1], "Smith", with_words=each) for each in (False, True))
    fresh = (
        CounterPart(name="HP", high=6, value=6, reset=6),
        TrackPart(name="Doom", shape=Shape.CLOCK, high=4),
        DeckPart(name="Deck", pack=Pack.STANDARD),
        played[-1],
    )
    assert bare == Layout(name="Smith", needs=("Night",), parts=(TextPart(name="Who"), ListPart(name="Gear"), *fresh))
    assert worded.parts[:2] == (played[0], ListPart(name="Gear", items=(Item("Rope"),)))
    assert LAYOUT_FILE.read(LAYOUT_FILE.write(bare)) == bare
    alone = with_sheet(*played)
    with pytest.raises(IllegalMove, match="Mend or remove Try first"):
        layout_of(alone, alone.sheets[0], "Smith", with_words=False)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (FIRST, "", "The file is empty"),
        (FIRST, "# Notes", "not a sheet’s layout"),
        ("afterword-sheet", "afterword-campaign", "At format: This is not"),
        ('"version": 1', '"version": 2', "At version: This Afterword reads version 1"),
        ('"value": 2}', '"value": 2,}', "At line 2: This is not valid JSON"),
        ("]}]}", "", "cut off"),
        ('"counter"', '"dial"', r"At parts\[1\].kind: Invalid value 'dial'"),
        ('"high": 5', '"high": "five"', r"At parts\[1\].high: Expected a whole number, got text"),
        ('"high": 5', '"hihg": 5', r"At parts\[1\]: Object contains unknown field hihg"),
        ('"high": 5', '"high": 4', r"At parts\[1\].value: Keep it from 0 to 4"),
        ("2d6+Rusé", "2d6+Ruse", r"At parts\[2\].dice: .* called “Ruse”"),
        ('"Health"', '"RUSÉ"', r"At parts\[1\].name: An earlier part has this name"),
        ('"Yes"', r'"Y\u0000"', r"At parts\[2\].bands\[0\].words: .* control code"),
        ('"value": 2', '"roll": "Tyr"', r"At parts\[0\].roll: The layout has no roll called “Tyr”"),
        ('"Rôdeur"', "[" * 100_000, "nested too deeply"),
        (FIRST, " " * (MAX_FILE + 1), "at most 2 MB"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(old, new, message):
    with pytest.raises(BadFile, match=message):
        LAYOUT_FILE.read(FIRST.replace(old, new).encode())


def test_a_spoilt_file_is_refused_or_makes_a_sheet():
    chance, made = random.Random(0), 0
    spoilers = (None, "", " ", -1, 0, 10**7, 1.5, "(", "d6", "Stat", "table", "under", "clock", [], [0], {}, True)
    for _ in range(1500):
        document = json.loads(LAYOUT_FILE.write(chance.choice(list(STARTERS.values())).layout))
        part = chance.choice(document["parts"])
        part[chance.choice([*part, "hand", "rows", "against", "stride"])] = chance.choice(spoilers)
        try:
            layout = LAYOUT_FILE.read(json.dumps(document).encode())
        except BadFile as error:
            assert str(error).startswith("At parts[")  # noqa: PT017
        else:
            made += bool(make(building.add_sheet, State(), name="Maren", parts=layout.parts).state.sheets)
    assert 50 < made < 1000
