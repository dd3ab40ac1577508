import pytest

from tests.oracle.tables.reader import left_out, named, only, otherwise, shown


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
        ("2d6*10 or 3d6*5, [[Old Tom|Tom]]", "2d6*10 or 3d6*5, Tom"),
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


def test_a_list_beside_a_table_is_named_and_offered_as_a_table():
    text = "# Omens\n- Bell\n- Fox\n\n|d2|Sky|\n|-|-|\n|1|Rain|\n|2|Fog|"
    assert left_out(only(text)) == [2, 3]
    assert list(map(shown, otherwise(text))) == ["1d2: 1=Bell | 2=Fox", "1d2: 1=Rain | 2=Fog"]


def test_a_list_without_bullets_beside_a_table_is_named():
    assert left_out(only("|d2|Sky|\n|-|-|\n|1|Rain|\n|2|Fog|\n\nHeron\nCrow\nOwl")) == [6, 7, 8]


def test_a_last_row_that_lost_its_pipes_is_named():
    assert only("|Roll|Sky|\n|-|-|\n|1|Rain|\n|2|Fog|\n3 Hail").warnings == [
        "Line 5 is not a row, and was left out: “3 Hail”."
    ]


@pytest.mark.parametrize(
    ("rows", "lines"),
    [("Heron", [6]), ("It rings.\nIt talks.", [6, 7]), ("It rings.\n\nIt talks.\n\nIt sinks.", [6, 8, 10])],
)
def test_a_section_that_is_taken_for_prose_is_named(rows, lines):
    assert left_out(only(f"# Sky\n- Rain\n- Fog\n\n# Omens\n{rows}")) == lines


def test_much_prose_is_named_in_a_few_warnings():
    warnings = only("# Sky\n- Rain\n- Fog\n" + "# Notes\nUse it well.\n" * 20).warnings
    assert (len(warnings), warnings[-1]) == (9, "12 more lines were left out.")


def test_introductions_are_named_but_not_rules_and_credits():
    found = only(
        "From my notes.\n# Marsh\nTables for wet places.\n## Sky\nRoll at dawn.\n\n"
        "|d2|Sky|\n|-|-|\n|1|Rain|\n|2|Fog|\n\n"
        "Roll again at dusk.\n## To come\n\n---\n## Thanks\nCredit: Ann"
    )
    assert (found.table.credit, left_out(found), len(found.warnings)) == ("Ann", [1, 3, 5, 12], 4)
