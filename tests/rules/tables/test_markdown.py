import pytest

from tests.rules.tables.reader import named, only, shown


@pytest.mark.parametrize(
    "text",
    [
        "| Roll | Result |\n|---|---|\n| 1-2 | Bell |\n| 3-4 | Fox |",
        "d4 | Omen\n:-: | :--\n1-2 | Bell\n3-4 | Fox",
        "| dice: 1d4 | Omen |\n|-|-|\n| **1-2** | Bell |\n\n| 3–4 | Fox |",
        "# | Result\n--|--\n1-2 | Bell\n3-4 | Fox",
        "> [!note]\n> | Roll | Result |\n> |---|---|\n> | 1-2 | Bell |\n> | 3-4 | Fox |",
        "| 1-2 | Bell |\n|---|---|\n| 3-4 | Fox |",
        "| Roll | Result |\n| 1-2 | Bell |\n| 3-4 | Fox |",
        "| Result | Roll |\n|---|---|\n| Bell | 1-2 |\n| Fox | 3-4 |",
    ],
)
def test_however_a_table_is_drawn_it_gives_the_same_rows(text):
    found = only(text)
    assert (shown(found), found.warnings) == ("1d4: 1–2=Bell | 3–4=Fox", [])


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (r"Glad \| eager", "Glad | eager"),
        ("[Twins](people_(old).md)<br>and **a _fox_**", "Twins and a fox"),
        (r"[[Old Tom\|Tom]] in ==fog==[^1]", "Tom in fog"),
        ("![[bell.png]] [[Trade goods]]", "[[Trade goods]]"),
        ("`dice: 1d4` crows and `dice: [[Loot^t]]`", "[[1d4]] crows and [[Loot]]"),
        ("2 * 3 &amp; snake_case <name>", "2 * 3 & snake_case <name>"),
    ],
)
def test_a_cell_gives_its_words(cell, text):
    assert only(f"| Roll | Result |\n|---|---|\n| 1 | {cell} |").table.rows[0].text == text


def test_an_obsidian_note_gives_its_table_and_credit():
    found = only(
        "---\ntags: [rpg]\naliases:\n  - x\ntitle: Omens\nlicense: CC BY 4.0\n---\n#tables #marsh\n\n"
        "`dice: [[Omens^t]]`\n\n> [!tip] At night\n\n| d2 | Omen |\n|---|---|\n| 1 | Bell |\n| 2 | Fox |\n^t\n"
    )
    assert (found.table.name, found.table.credit) == ("Omens", "license: CC BY 4.0")
    assert (shown(found), found.warnings) == ("1d2: 1=Bell | 2=Fox", [])


def test_each_heading_names_its_table_and_prose_is_none():
    text = (
        "# Marsh\n\nTables for wet places.\nUse them well.\n\n## Weather\n\n|d2|Sky|\n|-|-|\n|1|Rain|\n|2|Fog|\n\n"
        "## Mood\n\nRoll when they meet.\n\n- Sad\n- Glad\n\n## Birds\nHeron\nCrow\n"
    )
    assert named(text) == [
        ("Weather", "1d2: 1=Rain | 2=Fog"),
        ("Mood", "1d2: 1=Sad | 2=Glad"),
        ("Birds", "1d2: 1=Heron | 2=Crow"),
    ]


def test_a_sentence_a_line_is_a_list():
    text = "# Omens\nIt rings.\nIt talks.\nIt sinks.\nIt burns.\n\n# Sky\n- Rain\n- Fog"
    assert [name for name, _ in named(text)] == ["Omens", "Sky"]


def test_lettered_sentences_are_a_list():
    assert named("# Sky\n- Rain\n- Fog\n# Omens\na) It rings.\nb) It talks.")[1] == (
        "Omens",
        "1d2: 1=It rings. | 2=It talks.",
    )


def test_a_link_below_a_table_is_no_row():
    assert shown(only("|d2|Sky|\n|-|-|\n|1|Rain|\n|2|Fog|\n\nSee [[Weather|more]].")) == "1d2: 1=Rain | 2=Fog"


def test_a_table_folded_into_two_halves_is_one():
    text = "| d4 | Name | d4 | Name |\n|-|-|-|-|\n| 1 | Ann | 3 | Cy |\n| 2 | Bo | 4 | Di |"
    assert shown(only(text)) == "1d4: 1=Ann | 2=Bo | 3=Cy | 4=Di"


def test_a_list_beside_a_table_is_named():
    (warning,) = only("# Omens\n- Bell\n- Fox\n\n|d2|Sky|\n|-|-|\n|1|Rain|\n|2|Fog|").warnings
    assert warning.startswith("Line 2 begins a list")


def test_a_list_without_bullets_beside_a_table_is_named():
    (warning,) = only("|d2|Sky|\n|-|-|\n|1|Rain|\n|2|Fog|\n\nHeron\nCrow\nOwl").warnings
    assert warning.startswith("Line 6 begins a list")


def test_a_last_row_that_lost_its_pipes_is_named():
    assert only("|Roll|Sky|\n|-|-|\n|1|Rain|\n|2|Fog|\n3 Hail").warnings == [
        "Line 5 is not a row, and was left out: “3 Hail”."
    ]


@pytest.mark.parametrize("rows", ["Heron", "It rings.\nIt talks.", "It rings.\n\nIt talks.\n\nIt sinks."])
def test_a_section_that_is_taken_for_prose_is_named(rows):
    assert only(f"# Sky\n- Rain\n- Fog\n\n# Omens\n{rows}").warnings == [
        "The text under “Omens” (line 5) was left out as prose. To make a table of it, put a dash before each row."
    ]


def test_many_sections_of_prose_share_one_warning():
    (warning,) = only("# Sky\n- Rain\n- Fog\n" + "# Notes\nUse it well.\n" * 7).warnings
    assert "“Notes” (line 12) and 2 more was left out" in warning


def test_introductions_rules_and_credits_need_no_warning():
    found = only(
        "From my notes.\n# Marsh\nTables for wet places.\n## Sky\nRoll at dawn.\n\n"
        "|d2|Sky|\n|-|-|\n|1|Rain|\n|2|Fog|\n\n"
        "Roll again at dusk.\n## To come\n\n---\n## Thanks\nCredit: Ann"
    )
    assert (found.table.credit, found.warnings) == ("Ann", [])
