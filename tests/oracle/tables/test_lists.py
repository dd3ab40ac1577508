from string import ascii_lowercase

import pytest

from tests.oracle.tables.reader import left_out, named, only, otherwise, read, refusal, shown

THREE = "1d3: 1=Bell | 2=Fox | 3=Eel"
RANGES = "1d6: 1–2=Bell | 3–4=Fox | 5–6=Eel"


@pytest.mark.parametrize(
    "text",
    [
        "Bell\nFox\n\nEel",
        "- Bell\n* Fox\n• Eel",
        "- [ ] Bell\n- [x] Fox\n- [ ] Eel",
        "a) Bell\nb) Fox\nc) Eel",
        "Omens\nA. Bell\nB. Fox\nC. Eel",
        "(a) Bell\nB. Fox\nc: Eel",
        "d) Bell\ne) Fox\ng) Eel",
        "a.\tBell\nb.\tFox\nc.\tEel",
        "- a) Bell\n- b) Fox\n- c) Eel",
        "1. Bell\n2) Fox\n3: Eel",
        "1\tBell\n2\tFox\n3\tEel",
        "1 Bell\n2 Fox\n3 Eel",
        "1\xa0Bell\n2\u200b Fox\n3\xa0Eel",
        "1.Bell\n2.Fox\n3.Eel",
        "1-Bell\n2-Fox\n3-Eel",
        "1- Bell\n2- Fox\n3- Eel",
        "1 - Bell\n2 - Fox\n3 - Eel",
        "(1) Bell\n[2] Fox\n(3) Eel",
        "#1 Bell\n#2 Fox\n#3 Eel",
        "**1.** Bell\n**2.** Fox\n**3.** Eel",
        "1. **Bell**\n2. [Fox](https://example.org/fox)\n3. Eel",
        "1. Bell\n1. Fox\n1. Eel",
        "1. Bell\n    2. Fox\n    3. Eel",
        "- Bell\n    - Fox\n    - Eel",
        "1.\nBell\n2.\nFox\n3.\nEel",
        "1\n2\n3\nBell\nFox\nEel",
        "Omens\n\nBell\nFox\nEel",
        "Omens:\nBell\nFox\nEel",
        "Omens\n=====\nBell\nFox\nEel",
        "1. Bell 2. Fox 3. Eel",
        "Omens (d3): 1) Bell, 2) Fox, 3) Eel",
        "Omens\nRoll d3: (1) Bell; (2) Fox; (3) Eel",
        "Roll 1: Bell\nOn a 2: Fox\nROLL 3 - Eel",
        "omens\n\tBell\n\tFox\n\tEel",
        "Omens (1d3)\nBell\nFox\nEel",
        "d3 Omens\nBell\nFox\nEel",
        "```\n1. Bell\n2. Fox\n3. Eel\n```",
    ],
)
def test_however_a_list_is_typed_it_gives_the_same_rows(text):
    found = only(text)
    assert (shown(found), found.warnings) == (THREE, [])


@pytest.mark.parametrize(
    "text",
    [
        "1-2 Bell\n3–4 Fox\n5 - 6 Eel",
        "01-02. Bell\n03-04. Fox\n05-06. Eel",
        "1 to 2: Bell\n3 to 4: Fox\n5 to 6: Eel",
        "1,2 Bell\n3,4 Fox\n5,6 Eel",
        "1, 2: Bell\n3, 4: Fox\n5 or 6: Eel",
        "- 1-2 Bell\n- 3-4 Fox\n- 5-6 Eel",
        "1-2\n\nBell\n\n3-4\n\nFox\n\n5-6\n\nEel",
        "Bell ^2\nFox ^2\nEel ^2",
        "d6\n2 or less: Bell\n3-4: Fox\n5+: Eel",
        "d6\n2- Bell\n3-4 Fox\n5+ Eel",
    ],
)
def test_however_ranges_are_typed_they_give_the_same_rows(text):
    found = only(text)
    assert (shown(found), found.warnings) == (RANGES, [])


@pytest.mark.parametrize(
    "text",
    [
        "2 wolves\n3 bears\nA fox",
        "2 wolves\n3 bears\n4 foxes",
        "1-2 wolves\n2-5 bandits\nA fox",
        "10 gold\n20 gold\n50 gold",
        "1d4 wolves\n2d6 bandits\nA fox\nA bear\nAn owl",
        "1,000 gold\n2,500 silver",
        "1.5 miles\n2.5 miles",
        "10:30 at night\n11:45 by day",
        "10-foot pole\n50-foot rope",
        "A. Smith\nB. Jones\nJ. Doe",
        "A. Smith\nA. Jones",
        "A. Smith\nB. Jones\nOld Tom\nThe miller\nNobody",
        "Mr. Fox\nMs. Eel",
        "Q: Who?\nA: Nobody",
        "Roll 2 more times\nRoll 3 times\nA fox",
        "A trap: 1. pit 2. net\nA fox",
        "No\nYes\nMaybe",
        "Die\nLive\nFlee",
        "Name: Bob\nName: Ann\nFox",
        "Bell, rusty\nFox, red",
        "She says:\nHe says:",
    ],
)
def test_lines_that_only_look_numbered_or_like_titles_are_kept_whole(text):
    assert [row.text for row in only(text).table.rows] == text.split("\n")


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("2-6 Bell\n7-12 Fox", "2d6"),
        ("3-10 Bell\n11-18 Fox", "3d6"),
        ("-4 to 0: Bell\n1 to 4: Fox", "4dF"),
        ("11-36 Bell\n41-66 Fox", "d66"),
        ("01-50 Bell\n51-00 Fox", "1d100"),
        ("1-10% Bell\n11-100% Fox", "1d100"),
        ("1-9. Bell\n0. Fox", "1d10"),
        ("d20 Omens\n1-5 Bell\n6-19 Fox", "1d20"),
        ("1d4 goblins and their loot\n1. Bell\n2. Fox", "1d2"),
        ("Dice: 2d4\n2-4 Bell\n5-7 Fox", "2d4"),
    ],
)
def test_the_dice_are_stated_or_follow_from_the_rows(text, dice):
    assert only(text).table.dice == dice


def test_a_page_of_a_pdf_is_put_together_again():
    found = only(
        "Omens\nd8 Result\n1 A bell that rings under\nthe water\n2 A fox\n3 A half-\nelf\n47\n4 Reeds that talk of\n"
        "Old Tom\n48 THE MARSH\nd8 Result\n5 Mist\n6 Crows, at least\n3 of them\n7 A ﬁre\n8 Nothing"
    )
    assert (found.table.name, shown(found)) == (
        "Omens",
        "1d8: 1=A bell that rings under the water | 2=A fox | 3=A half-elf | 4=Reeds that talk of Old Tom | 5=Mist"
        " | 6=Crows, at least 3 of them | 7=A fire | 8=Nothing",
    )
    assert [warning.split()[1] for warning in found.warnings] == ["8", "10", "11", "15"]


@pytest.mark.parametrize("mark", ["47", "Page 47", "Page 4 of 7", "47 | THE MARSH", "THE MARSH 47"])
@pytest.mark.parametrize(
    "form", ["1. Bell\n2. Fox\n{}\n3. Eel", "1 Bell\n2 Fox\n3 Eel\n{}", "1\nBell\n2\nFox\n{}\n3\nEel"]
)
def test_a_page_number_is_left_out_and_named(form, mark):
    found = only(form.format(mark))
    assert shown(found) == THREE
    assert [mark in warning for warning in found.warnings] == [True]


def test_a_year_at_the_start_of_a_wrapped_line_is_no_row():
    assert (
        shown(only("1. Bell\n2. Built in\n1850. Haunted\n3. Eel")) == "1d3: 1=Bell | 2=Built in 1850. Haunted | 3=Eel"
    )


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_the_last_row_goes_on_as_the_others_do(gap):
    text = gap.join(["1. Bell.", "It rings.", "2. Fox.", "It talks."])
    assert shown(only(text)) == "1d2: 1=Bell. It rings. | 2=Fox. It talks."


def test_lines_between_a_title_and_its_list_are_named():
    assert left_out(only("Fox\nBell\nOwl\n\n- Eel\n- Rat")) == [2, 3]


@pytest.mark.parametrize("last", ["ab", "bb"])
def test_letters_go_on_past_z(last):
    text = "\n".join(f"{letters}. 2 eels" for letters in [*ascii_lowercase, "aa", last])
    assert [row.text for row in only(text).table.rows] == ["2 eels"] * 28


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Monster\nWolf\nBear", "a.csv"),
        ("Monster,\nWolf,\nBear,", "a.csv"),
        ("MONSTER\nWolf\nBear", ""),
        ("Monster\nwolf\nbear", ""),
        ("Monster\nA wolf that talks\nA bear in chains\nAn owl with no eyes", ""),
    ],
)
def test_a_first_row_that_may_be_a_header_is_named_with_a_remedy_that_works(text, name):
    found, first = only(text, name), text[:7]
    assert found.table.rows[0].text == first
    assert found.warnings == ["Line 1 was read as a row. It could be read as a title."]
    for mended in (only(text.replace(first, f"{first}:"), name), *otherwise(text, name)):
        assert (mended.table.name, len(mended.table.rows), mended.warnings) == (first, text.count("\n"), [])


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Wolf\nBear\nOwl", ""),
        ("WOLF\nBEAR\nOWL", ""),
        ("A wolf\nA bear\nAn owl", "a.csv"),
        ("It rings.\nIt talks.\nIt sinks.", "a.csv"),
        ("Result\nWolf\nBear\nOwl", "a.csv"),
    ],
)
def test_an_ordinary_column_has_no_warning(text, name):
    found = only(text, name)
    assert (len(found.table.rows), found.warnings) == (3, [])


def test_rows_out_of_order_keep_their_order():
    assert shown(only("1. A\n2. B\n5. E\n3. C\n4. D")) == "1d5: 1=A | 2=B | 5=E | 3=C | 4=D"


@pytest.mark.parametrize("text", ["1 Ann 4 Di\n2 Bo 5 Ed\n3 Cy 6 Flo", "1. Ann 2. Bo 3. Cy\n4. Di 5. Ed 6. Flo"])
def test_rows_side_by_side_are_put_in_order(text):
    found = only(text)
    assert shown(found) == "1d6: 1=Ann | 2=Bo | 3=Cy | 4=Di | 5=Ed | 6=Flo"
    assert "side by side" in found.warnings[0]


@pytest.mark.parametrize(
    ("text", "likelier", "other"),
    [
        ("1 wolf\n2 bears\n3 foxes", "wolf", "1 wolf"),
        ("2 wolves\n3 bears\n4 foxes\n5 owls\n6 rats\n7 eels\n8 bats", "2 wolves", "wolves"),
        ("1 Bell\n2 Fox\n33 Eel\n4 Owl\n5 Rat", "Bell", "1 Bell"),
    ],
)
def test_numbers_that_may_be_quantities_can_be_read_both_ways(text, likelier, other):
    found, (chosen,) = only(text), otherwise(text)
    assert (found.table.rows[0].text, chosen.table.rows[0].text) == (likelier, other)
    assert ["quantity" in " ".join(each.warnings) for each in (found, chosen)] == [True, False]


def test_quantities_in_rows_are_no_second_column():
    assert len(only("1 Find 4 eels\n2 Find 5 owls\n3 Find 6 rats").table.rows) == 3


@pytest.mark.parametrize("rows", ["1. Bell\n2. Fox\n3. Eel", "- Bell\n- Fox\n- Eel", "1 Bell\n2 Fox\n3 Eel"])
def test_a_blog_post_gives_its_list_and_credit_and_names_what_it_leaves_out(rows):
    found = only(f"Marsh omens\nPosted on Tuesday\n\n{rows}\n\nThanks for reading!\n© Ann Other")
    assert (found.table.name, shown(found), found.table.credit) == ("Marsh omens", THREE, "© Ann Other")
    assert (left_out(found), len(found.warnings)) == ([2, 8], 2)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("1. Bell\n   1. Brass\n   2. Iron\n2. Fox", "Bell 1. Brass 2. Iron"),
        ("1. Bell\n   a) Brass\n   b) Iron\n2. Fox", "Bell a) Brass b) Iron"),
        ("- Bell\n  - Brass\n  - Iron\n- Fox", "Bell: Brass; Iron"),
    ],
)
def test_an_indented_list_belongs_to_its_row(text, first):
    assert shown(only(text)) == f"1d2: 1={first} | 2=Fox"


@pytest.mark.parametrize(
    "text",
    [
        "Weather\n1. Rain\n2. Fog\nMood\n1. Sad\n2. Glad",
        "Weather\nd2 Result\n1 Rain\n2 Fog\nMood\nd2 Result\n1 Sad\n2 Glad",
        "Weather\n- Rain\n- Fog\n\nMood\n- Sad\n- Glad",
        "Weather\na. Rain\nb. Fog\n\nMood\na. Sad\nb. Glad",
        "Weather\n  Rain\n  Fog\nMood\n  Sad\n  Glad",
        "Weather:\nRain\nFog\n\nMood:\nSad\nGlad",
    ],
)
def test_a_new_title_starts_a_new_table(text):
    assert named(text) == [("Weather", "1d2: 1=Rain | 2=Fog"), ("Mood", "1d2: 1=Sad | 2=Glad")]


def test_numbers_that_start_again_after_an_empty_line_start_a_new_table():
    assert len(read("1. Rain\n2. Fog\n\n1. Sad\n2. Glad")) == 2


def test_gaps_overlaps_and_rows_out_of_reach_are_kept_and_named():
    found = only("Dice: 1d8\n1-3. Bell\n3-4. Fox\n7-8. Eel\n9. Owl")
    assert len(found.table.rows) == 4
    assert [warning.split(".")[0] for warning in found.warnings] == [
        "Overlap: rows 1–3 and 3–4 both cover 3",
        "Gap: no row covers 5–6",
        "Row 9 (“Owl”) cannot be rolled with 1d8",
    ]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("1. Bell\n2. Fox\nEel\n4. Owl", 3, "no number"),
        ("1. Bell\n2. Fox\nEel", 3, "no number"),
        ("1. Bell\n5-2. Fox", 2, "backwards"),
        ("1-6. Bell\n7+. Fox", 2, "open range"),
        ("1\n2\n3\nBell\nFox", 1, "column of 3 numbers"),
        ("Bell\nFox ^0", 2, "weight"),
        ("2-Jan Bell\n4-Mar Fox\n5 Eel\n6 Owl", 1, "is a date"),
    ],
)
def test_what_cannot_be_settled_is_refused_with_its_line_and_cause(text, line, cause):
    message = refusal(text)
    assert message.startswith(f"Line {line}")
    assert cause in message
