import json

import pytest

from tests.oracle.tables.reader import named, only, refusal, shown

BELL = {"range": [1, 3], "text": "Bell"}
FOX = {"range": [4, 4], "text": "Fox"}
ROWS = "1d4: 1–3=Bell | 4=Fox"


def foundry(*results, name="Omens", **more):
    return json.dumps({"name": name, "results": results} | more)


@pytest.mark.parametrize(
    "text",
    [
        foundry(BELL | {"type": 0, "weight": 1}, FOX | {"type": 2, "collection": "world.beasts"}, formula="1d4"),
        foundry(BELL | {"type": "text", "text": "<p>Bell</p>"}, FOX | {"type": "pack"}, formula="d4"),
        foundry({"range": [1, 3], "name": "", "description": "<p>Bell</p>"}, {"range": [4, 4], "name": "Fox"}),
        foundry({"text": "Bell", "weight": 3}, {"text": "Fox", "range": []}, formula=""),
        foundry(BELL | {"range": ["1", "3"]}, FOX | {"range": [4.0, 4.0]}, formula=None),
        foundry(BELL, FOX).replace("Bell", "\tBell\n"),
        f"[{foundry(BELL, FOX)}]",
        f"```json\n{foundry(BELL, FOX)}\n```",
        f"// From my world\n{foundry(BELL, FOX)}",
    ],
)
def test_every_version_of_foundry_gives_the_same_table(text):
    found = only(text)
    assert (found.table.name, shown(found), found.warnings) == ("Omens", ROWS, [])


@pytest.mark.parametrize(
    ("result", "text"),
    [
        ({"text": "<p>Oar &amp; net</p><p>Rope</p>"}, "Oar & net Rope"),
        ({"text": "[[/r 1d4 # crows]]{some} crows"}, "[[1d4]] crows"),
        ({"text": "@UUID[Actor.abc]{Old Tom} and @Compendium[world.x.y]{a fox}"}, "Old Tom and a fox"),
        (
            {"text": "[[/r 1d6x6]], [[/save dex dc=15]] or [[/damage 2d6 fire average]]"},
            "[[1d6!6]], dex DC 15 save or 2d6 fire",
        ),
        (
            {"text": "[[/damage 2d6]]{A burn}, &amp;Reference[prone] and &Reference[rule=x]{dim light}"},
            "A burn, prone and dim light",
        ),
        ({"type": 2, "documentCollection": "fen.roll-tables", "text": "Loot"}, "[[Loot]]"),
        ({"type": "pack", "documentCollection": "fen.extras", "text": "Omens"}, "[[Omens]]"),
        ({"type": "pack", "documentCollection": "fen.items", "text": "Rope"}, "Rope"),
        ({"name": "Bell", "description": "<em>It rings.</em>"}, "Bell: It rings."),
        ({"type": 1, "collection": "RollTable", "text": "Loot"}, "[[Loot]]"),
        ({"type": "document", "documentUuid": "RollTable.abc", "name": "Loot"}, "[[Loot]]"),
    ],
)
def test_a_result_gives_its_words(result, text):
    assert only(foundry(result | {"range": [1, 1]})).table.rows[0].text == text


@pytest.mark.parametrize(
    ("description", "credit"),
    [
        ("<p>For wet places.</p><p>Credit: Ann</p>", "Ann"),
        ("For wet places. Licensed under CC BY 4.0", "Licensed under CC BY 4.0"),
        ("A rare resource: peat.", ""),
    ],
)
def test_a_description_gives_its_credit_and_nothing_else(description, credit):
    assert only(foundry(BELL, FOX, description=description)).table.credit == credit


def test_a_formula_that_is_no_dice_is_named_and_replaced():
    found = only(foundry(BELL, FOX, formula="1d4 + @level"))
    assert shown(found) == ROWS
    assert "cannot be used" in found.warnings[0]


def test_a_pack_keeps_the_last_version_of_each_table():
    lines = [
        foundry(BELL, _id="a"),
        foundry(FOX, name="Gone", _id="b"),
        foundry(BELL, FOX, _id="a"),
        '{"_id": "b", "$$deleted": true}',
        foundry(BELL, name="Other", _id="c"),
    ]
    assert named("\n".join(lines), "tables.db") == [("Omens", ROWS), ("Other", "1d3: 1–3=Bell")]


@pytest.mark.parametrize(
    "bounds",
    [lambda low, high: {"min": low, "max": high}, lambda low, high: {"roll": low and {"min": low, "max": high}}],
    ids=["0.0.10", "0.1.0"],
)
def test_datasworn_gives_its_oracles_with_their_credit(bounds):
    rows = [
        bounds(None, None) | {"text": "A heading"},
        bounds(1, 3) | {"text": "[Bell](id:marsh/oracles/bell)"},
        bounds(4, 4) | {"text": "__Fox__"},
    ]
    places = {
        key: {"name": key, "contents": {"omens": {"name": "Omens", "dice": "1d4", "rows": rows}}}
        for key in ("Fen", "Bog")
    }
    package = {"title": "Marsh", "authors": [{"name": "Ann"}], "license": "CC BY", "oracles": places}
    assert named(json.dumps(package)) == [("Fen: Omens", ROWS), ("Bog: Omens", ROWS)]
    del places["Bog"]
    assert only(json.dumps(package)).table.credit == "Marsh by Ann · Licence: CC BY"


@pytest.mark.parametrize(
    "template", ["{{text:fen/sky}} over {{text:far/old_road}}", "{{text>fen/sky}} over {{text>far/old_road}}"]
)
def test_datasworn_rolls_further_on_tables_by_their_full_names(template):
    rows = [
        {"min": 1, "max": 1, "text": "Twice", "oracle_rolls": [{"oracle": None, "number_of_rolls": 2}]},
        {"min": 2, "max": 2, "text": "[Sky](id:fen/sky)", "oracle_rolls": [{"oracle": "fen/sky"}, {"auto": False}]},
        {"min": 3, "max": 3, "text": "A name", "template": {"text": template}},
    ]
    places = [
        {"name": key.title(), "contents": [{"_id": f"{key}/sky", "name": "Sky", "dice": "1d3", "rows": rows}]}
        for key in ("bog", "fen")
    ]
    assert named(json.dumps(places))[0] == (
        "Bog: Sky",
        "1d3: 1=Twice ([[Bog: Sky]]; [[Bog: Sky]]) | 2=Sky ([[Fen: Sky]]) | 3=[[Fen: Sky]] over [[Old road]]",
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"name": "Omens",\n"results": [', "Line 2"),
        ('{"name": "A sword"}', "holds no table"),
        (foundry(BELL, {"range": [4], "text": "Fox"}), "Row 2 of “Omens”"),
        (foundry(BELL, {"range": [4, None], "text": "Fox"}), "is missing"),
        (foundry(BELL, {"range": [4, float("inf")]}), "not a whole number"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_broken_json_is_refused_with_its_cause(text, message):
    assert message in refusal(text)
