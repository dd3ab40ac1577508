"""Tables as books print them. Each grid is tried as Markdown, with and without a real header, and as CSV."""

from itertools import product

import pytest

from oracle.tables.reading import read_text
from tests.importer.journals import zipped
from tests.oracle.tables.reader import named, only, otherwise, read, refusal, shown

SIX = "1d6: 1=Ash | 2=Elm | 3=Fir | 4=Oak | 5=Box | 6=Yew"


def markdown(rows, is_blank=False):
    lines = [f"| {' | '.join(row)} |" for row in rows]
    lines[:1] = (
        ["| | |", "|-|-|", f"| **{'** | **'.join(rows[0])}** |".replace("****", "")]
        if is_blank
        else [lines[0], "|:-:|-|"]
    )
    return "\r\n".join(lines), "a.md"


def workbook(sheets, kind="xlsx"):
    """`sheets` has rows of cells by name."""
    return zipped(dict((xlsx_parts if kind == "xlsx" else ods_parts)(sheets))), f"a.{kind}"


def xlsx_parts(sheets):
    def cell(text):
        return f"<c><v>{text}</v></c>" if text.isdigit() else f'<c t="inlineStr"><is><t>{text}</t></is></c>'

    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    listed = "".join(f'<sheet name="{name}" r:id="s{at}"/>' for at, name in enumerate(sheets))
    links = "".join(
        f'<Relationship Id="s{at}" Type="{kind}/worksheet" Target="worksheets/{at}.xml"/>' for at in range(len(sheets))
    )
    yield (
        "_rels/.rels",
        f'<Relationships><Relationship Id="b" Type="{kind}/officeDocument" Target="xl/workbook.xml"/></Relationships>',
    )
    yield "xl/workbook.xml", f'<workbook xmlns:r="{kind}"><sheets>{listed}</sheets></workbook>'
    yield "xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>"
    for at, rows in enumerate(sheets.values()):
        body = rows if isinstance(rows, str) else "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        yield f"xl/worksheets/{at}.xml", f"<worksheet><sheetData>{body}</sheetData></worksheet>"


def ods_parts(sheets):
    def cell(text):
        value = f'"float" office:value="{text}"' if text.isdigit() else '"string"'
        return f"<table:table-cell office:value-type={value}><text:p>{text}</text:p></table:table-cell>"

    def table(name, rows):
        body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}">{body}</table:table>'

    yield "mimetype", "application/vnd.oasis.opendocument.spreadsheet"
    yield "META-INF/manifest.xml", "<manifest:manifest/>"
    yield "content.xml", f"<office:spreadsheet>{''.join(table(*each) for each in sheets.items())}</office:spreadsheet>"


SOURCES = {
    "Markdown": markdown,
    "under an empty header": lambda rows: markdown(rows, is_blank=True),
    "CSV": lambda rows: ("\n".join(map(",".join, rows)), "a.csv"),
}


def cells(grid):
    return [row.split(",") for row in grid.split("/")]


@pytest.fixture(params=SOURCES)
def source(request):
    return lambda grid: SOURCES[request.param](cells(grid))


@pytest.mark.parametrize(
    ("grid", "rows"),
    [
        ("1,Ash,4,Oak/2,Elm,5,Box/3,Fir,6,Yew", SIX),
        ("d6,Tree,,/1,Ash,4,Oak/2,Elm,5,Box/3,Fir,6,Yew", SIX),
        ("1,Ash,2,Elm/3,Fir,4,Oak/5,Box,6,Yew", SIX),
        ("1,Ash,3,Fir,5,Box/2,Elm,4,Oak,6,Yew", SIX),
        ("1,Ash,3,Fir,5,Box/2,Elm,4,Oak,,", "1d5: 1=Ash | 2=Elm | 3=Fir | 4=Oak | 5=Box"),
        ("1. Ash,3. Fir,5. Box/2. Elm,4. Oak,6. Yew", SIX),
        (
            "1st d6,2nd d6,Tree/1,1-6,Ash/2-6,1-3,Elm/,4-6,Fir",
            "d66: 11–16=Ash | " + " | ".join(f"{at}1–{at}3=Elm | {at}4–{at}6=Fir" for at in range(2, 7)),
        ),
        ("2d6+WIS,Tree/6-,Ash/7-9*,Elm/10+,Fir", "2d6: 2–6=Ash | 7–9=Elm | 10–12=Fir"),
        ("1,2,3,4,5,6/Ash,Elm,Fir,Oak,Box,Yew", SIX),
        ("1,2,3/Ash,Elm,Fir/4,5,6/Oak,Box,Yew", SIX),
        ("d6,1-2,3-6/Tree,Ash,Elm", "1d6: 1–2=Ash | 3–6=Elm"),
        ("2W4,Baum/2 & 8,Ash/3 or 7,Elm/4 to 6,Fir", "2d4: 2=Ash | 3=Elm | 4–6=Fir | 7=Elm | 8=Ash"),
        ("d2,Tin,Gold/1,2d6,–/2,,1d4", "1d2: 1=Tin: 2d6 | 2=Gold: 1d4"),
        ("d2,Name,Lair/1,Wolf,Wood/2,Eel,Fen", "1d2: 1=Wolf; Lair: Wood | 2=Eel; Lair: Fen"),
        (
            "d2,Item,Level,Notes/1,Axe,3,Old/2,Bow,4,New",
            "1d2: 1=Axe; Level: 3; Notes: Old | 2=Bow; Level: 4; Notes: New",
        ),
        (",1-2,3-4/1,Ash,Elm/2,Fir,Oak", "1d2×10+1d4: 11–12=Ash | 13–14=Elm | 21–22=Fir | 23–24=Oak"),
    ],
)
def test_a_shape_gives_its_rows(source, grid, rows):
    found = only(*source(grid))
    assert (shown(found), found.warnings) == (rows, [])


def test_a_square_is_read_with_the_rows_die_first_or_the_columns(source):
    given = source(
        "/".join(["d66,1,2,3,4,5,6", *(f"{row},{','.join(f'r{row}c{at}' for at in '123456')}" for row in "123456")])
    )
    pairs = list(product("123456", repeat=2))
    assert shown(only(*given)) == "d66: " + " | ".join(f"{one}{other}=r{one}c{other}" for one, other in pairs)
    assert shown(*otherwise(*given)) == "d66: " + " | ".join(f"{one}{other}=r{other}c{one}" for one, other in pairs)


@pytest.mark.parametrize(
    "grid", ["Day,Night,Sky/1-5,1,Rain/6,–,Sun/–,2-6,Stars", "Sky,Day,Night/Rain,1-5,1/Sun,6,/Stars,,2-6"]
)
def test_each_column_of_ranges_is_a_table(source, grid):
    assert named(*source(grid)) == [("Sky: Day", "1d6: 1–5=Rain | 6=Sun"), ("Sky: Night", "1d6: 1=Rain | 2–6=Stars")]


def test_columns_of_results_can_be_a_table_each(source):
    found = otherwise(*source("d2,Sky,Mood/1,Rain,Sad/2,Fog,Glad"))
    assert [(each.table.name, shown(each)) for each in found] == [
        ("Sky", "1d2: 1=Rain | 2=Fog"),
        ("Mood", "1d2: 1=Sad | 2=Glad"),
    ]


def test_a_second_column_of_numbers_can_end_the_ranges():
    given = "1,2,wolves\n2,7,rats", "a.csv"
    assert "two ends of a range" in only(*given).warnings[0]
    assert [shown(only(*given)), shown(*otherwise(*given))] == [
        "1d2: 1=2; wolves | 2=7; rats",
        "1d7: 1–2=wolves | 2–7=rats",
    ]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("# Odd\n|d6|A|\n|-|-|\n|1|a|\n|Under 5|b|\n|6|c|\n# Sky\n1. Rain\n2. Fog", "a.md"),
        ("Odd\n1. Bell\n2. Fox\nEel\n4. Owl\n\nSky\n1. Rain\n2. Fog", ""),
        ("Odd,\n1,Bell\n6-2,Fox\n,\nSky,\n1,Rain\n2,Fog", "a.csv"),
        (
            '[{"name": "Odd", "results": [{"range": [1]}]}, '
            '{"name": "Sky", "results": [{"text": "Rain"}, {"text": "Fog"}]}]',
            "",
        ),
        workbook({"Odd": cells("Roll,Result/2-Jan,Bell/3,Fox"), "Sky": cells("1,Rain/2,Fog")}),
    ],
    ids=["Markdown", "list", "CSV", "JSON", "workbook"],
)
def test_a_table_that_cannot_be_read_is_named_and_costs_no_other(text, name):
    found = only(text, name)
    assert (found.table.name, shown(found)) == ("Sky", "1d2: 1=Rain | 2=Fog")
    assert [warning[:19] for warning in found.warnings] == ["“Odd” was left out."]


@pytest.mark.parametrize(
    "text",
    [
        "sky\n  rain^2\n  [wind.titleCase] in [Oz]\n\nwind\n  gale\n  breeze",
        '{"sky": ["rain ^2", "#wind.capitalize# in [Oz]"], "wind": ["gale", "breeze"]}',
        "|d3|A|\n|1-2|rain|\n|3|`dice: [[Note#^w1]]` in \\[Oz]|\n^sky\n\n# wind\n- gale\n- breeze\n\n^w1",
        "!import-table --sky --show\n!import-table-item --sky --rain --2 --\n"
        "!import-table-item --sky --<%%91%%><%%91%%>wind<%%93%%><%%93%%> in [Oz] --1 --\n"
        "!import-table-item --wind --gale --1 --\n!import-table-item --wind --breeze --1 --",
    ],
    ids=["Perchance", "Tracery", "Obsidian", "Roll20"],
)
def test_a_generator_gives_a_table_for_each_list_and_keeps_their_references(text):
    assert named(text) == [("sky", "1d3: 1–2=rain | 3=[[wind]] in [Oz]"), ("wind", "1d2: 1=gale | 2=breeze")]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_each_heading_with_dice_begins_a_table(gap):
    text = gap.join(["d2 The door is…", "Shut.", "Ajar.", "d3 Behind it", "1d4 rats.", "Rain.", "Nobody."])
    assert named(text) == [
        ("d2 The door is…", "1d2: 1=Shut. | 2=Ajar."),
        ("d3 Behind it", "1d3: 1=1d4 rats. | 2=Rain. | 3=Nobody."),
    ]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("d3 Foes\nd6 wolves\nA bear\nA storm", "1d3: 1=d6 wolves | 2=A bear | 3=A storm"),
        ("Sky (d6): 1-2 rain, 3-5 sun; 6 fog", "1d6: 1–2=rain | 3–5=sun | 6=fog"),
        ("sky\n  rain^0.5\n  sun ^3/2\n  fog // rare", "1d6: 1=rain | 2–4=sun | 5–6=fog"),
    ],
)
def test_a_list_as_it_is_typed_gives_its_rows(text, rows):
    assert (shown(only(text)), only(text).warnings) == (rows, [])


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("d6 Sky\nRain (1-2)\nSun (3-5)\nFog (6)", "could be read as a title"),
        ("sky\n  rain\n  {hot|cold} sun", "choice in braces"),
        ("!import-table-item --Sky --Rain --1 --\n!import-table-item --Sky --Frogs --0 --", "left out: “Frogs"),
    ],
)
def test_what_is_not_understood_is_named(text, warning):
    assert warning in only(text).warnings[0]


def test_lists_in_columns_under_a_header_of_their_own_words_can_be_a_table_each():
    text, chosen = "Names,Jobs\nAl,Smith\nBo,", []
    for _ in range(2):
        chosen.append(read_text(text, "a.csv", chosen)[0].doubts[-1].key)
    assert list(map(shown, read_text(text, "a.csv", chosen))) == ["1d2: 1=Al | 2=Bo", "1d1: 1=Smith"]


def test_three_dice_are_read_as_digits():
    assert only("\n".join(f"{''.join(each)} mud" for each in product("123456", repeat=3))).table.dice == "d666"


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_each_sheet_of_a_workbook_is_read_as_a_csv_would_be(kind):
    sheets = {"Sky": cells('d3,Sky/1-2,Böen; "cold"/,/3,Fog'), "Empty": [], "Trees": cells("Result/Ash/Elm")}
    assert named(*workbook(sheets, kind)) == [("Sky", '1d3: 1–2=Böen; "cold" | 3=Fog'), ("Trees", "1d2: 1=Ash | 2=Elm")]


def test_a_cell_that_is_merged_downwards_is_in_each_of_its_rows():
    parts = dict(xlsx_parts({"Sky": cells("1,Rain/2,/3,Fog")}))
    merged = '<mergeCells><mergeCell ref="B1:B2"/></mergeCells></worksheet>'
    assert (
        shown(only(zipped({name: text.replace("</worksheet>", merged) for name, text in parts.items()})))
        == "1d3: 1=Rain | 2=Rain | 3=Fog"
    )


def test_a_workbook_with_a_cell_in_its_far_corner_is_refused():
    corners = '<row r="1"><c r="A1"><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    assert "too large" in refusal(*workbook({"Sky": corners}))


def test_a_file_has_only_so_many_marks():
    assert len(read("# Sky\n- " + "*a* " * 1000 + "\n- Fog")) == 1
    assert "300,000" in refusal("# Sky\n- " + "*a* " * 200_000)
