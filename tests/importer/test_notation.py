"""Iron Vault's mechanics and Lonelog's notation."""

import pytest

from tests.archives.campaigns import copied
from tests.helpers.archiving import export
from tests.helpers.playing import present
from tests.importer.journals import MECHANICS, brought, cast_of, outline, story


def test_a_block_is_an_event_with_its_dice_and_its_comments_are_prose(owner):
    campaign, _ = brought(owner, f"In we went.\n{MECHANICS}\nOut again.")
    assert outline(campaign) == [
        "In we went.",
        "<Wade Weak hit. Add +1 with Ansa. + 3 iron + 1 = 6>",
        "Cold.",
        "<Health 5 to 4>",
        "Out again.",
    ]
    roll = campaign.entries.all()[1].fact.mechanics[-1]
    assert (roll.roll.faces, roll.against.faces, story(campaign)) == (
        (2,),
        (4, 9),
        ["In we went.", "Cold.", "Out again."],
    )


@pytest.mark.parametrize(
    ("kdl", "caption"),
    [
        ('move "Go" { roll "wits" 6 4 3 10 10; }', "Go: Miss, with a match"),
        ('move "Go" { roll action=1 stat=1 vs1=3 vs2=9; reroll action=6; }', "Go: Weak hit"),
        ('move "Go" { roll 1 1 0 3 5; burn 6 2; }', "Go: Strong hit"),
        ('move id="move:fen/end_it" { progress-roll "Vow" 8 1 7; }', "End It: Strong hit"),
        ('progress "[[Vows/Vow.md|Vow]]" from-boxes=1 from-ticks=2 rank="dangerous" steps=2', "Vow: 1.5 to 5.5 boxes"),
        ('clock "Flood" from=1 to=2 out-of=4', "Clock: Flood: 1 to 2 of 4"),
        ('oracle-group "Sky" { oracle "Wind" 34 "Gale"; }', "Wind: Gale"),
        ('move "Go" { roll 6 3 0 1 2; outcome "miss"; }', "Go: Miss"),
        ('omen "Crows" count=3', "Omen: Crows: count 3"),
    ],
)
def test_each_kind_of_node_says_what_came_of_it(owner, kdl, caption):
    campaign, _ = brought(owner, f"```iron-vault-mechanics\n{kdl}\n```")
    assert campaign.entries.get().caption == caption


def test_a_block_that_is_no_kdl_is_kept_as_text_and_named(owner):
    campaign, summary = brought(owner, '```iron-vault-mechanics\nmove "Go {\n```')
    assert (outline(campaign), "kept as text" in summary.remarks[0][1]) == (['```\nmove "Go {\n```'], True)


@pytest.mark.parametrize(
    ("code", "caption"),
    [
        ("move:Wade|iron|2|3|1|4|9|move:fen/wade|adds=1(rope)", "Wade: Weak hit"),
        ("move:Wade|iron|1|1|0|4|5|burn=7:2", "Wade: Miss; Momentum burned, 7 to 2: Strong hit"),
        ("action-roll:wits|6|2|0|1|2", "Strong hit"),
        ("reroll:vs2|9|3|iron|3|0|4|9|2", "Reroll: Strong hit"),
        ("progress:End it|Vow|3|3|4|Vows/Vow.md", "End it: Miss"),
        ("noroll:Rest", "Rest"),
        ("track-advance:Vow|Vow.md|4|12|dangerous|1", "Vow: 1 to 3 boxes"),
        ("track-complete:Vow|Vow.md", "Track: Vow: completed"),
        ("clock-advance:Flood|Flood.md|1|3|2|6", "Clock: Flood: 1 to 3 of 6"),
        ("clock-create:Flood|Flood.md", "Clock: Flood: added"),
        ("meter:health|5|3", "Health: 5 to 3"),
        ("burn:8|2", "Momentum burned: 8 to 2"),
        ("initiative:Position||in control", "Initiative: Position: in control"),
        ("later-kind:a|b", "Later kind: a, b"),
    ],
)
def test_a_roll_in_mid_sentence_leaves_the_sentence_whole_without_the_dice(owner, code, caption):
    campaign, _ = brought(owner, f"I step in `iv-{code}`, and the bed drops away.")
    assert [each.caption for each in campaign.entries.all()] == ["", caption, ""]
    assert story(campaign) == ["I step in, and the bed drops away."]


def test_an_oracles_result_stays_in_its_sentence(owner):
    campaign, _ = brought(owner, "She is called `iv-oracle:Name|34|Esk`.\n\n`iv-oracle:Mood|2|Sour`")
    assert outline(campaign) == ["She is called Esk.", "<Name 34 Esk>", "<Mood 2 Sour>"]


def test_an_iron_vault_campaign_has_its_characters_sheet_and_its_open_tracks(owner):
    def note(kind, more):
        return f"---\niron-vault-kind: {kind}\n{more}\n---\n```iron-vault-{kind}\n```"

    campaign, _ = brought(
        owner,
        {
            "Fen.md": note("campaign", "name: The drowned road"),
            "Characters/a.md": note("character", "name: Esk\nedge: 3\nhealth: 4\nmomentum: -2"),
            "Progress/Vow.md": note("progress", "rank: Dangerous\nprogress: 16\ntags: incomplete"),
            "Progress/Done.md": note("progress", "tags:\n  - complete"),
            "Journals/One.md": f"I swore [[Progress/Vow.md|it]].\n{MECHANICS}",
        },
    )
    values = [
        (sheet.name, part.name, part.value)
        for sheet in present(campaign).sheets
        for part in sheet.parts
        if hasattr(part, "value")
    ]
    assert values == [("Esk", "Edge", 3), ("Esk", "Health", 4), ("Esk", "Momentum", -2), ("The world", "Vow", 16)]
    assert sorted(campaign.subjects.values_list("name", "kind", "closed")) == [
        ("Done", "thread", True),
        ("Esk", "character", False),
        ("Vow", "thread", False),
    ]
    assert (campaign.title, export(copied(owner, campaign))) == ("The drowned road", export(campaign))


@pytest.mark.parametrize(
    "notation",
    [
        "```\n@ Pick the lock\nd: d6=5 vs TN 4 -> Success\n=> It gives.\n```",
        "```lonelog\n@Pick the lock d: d6=5 vs TN 4 -> S => It gives.\n```",
        "```\n> Pick the lock\nd: d6=5 vs TN 4 => Success\n=> It gives.\n```",
        "@ Pick the lock\nd: d6=5 vs TN 4\n-> Success\n=> It gives.",
        "- @ Pick the lock\n- `d: d6=5 vs TN 4 S`\n- => It gives.",
        "> Pick the lock\nd: d6=5 vs TN 4 => Success\n=> It gives.",
    ],
)
def test_an_action_with_its_roll_is_one_event_and_its_consequence_is_story(owner, notation):
    campaign, _ = brought(owner, notation)
    assert outline(campaign) == ["<Pick the lock d6 = 5 against TN 4 Success>", "It gives."]


def test_a_log_has_sessions_scenes_dates_and_a_cast(owner):
    campaign, _ = brought(
        owner,
        "---\ntitle: Fen\nplayer: Ann\n---\n# Fen\n## Session 1\n*Date: 2024-03-01 | Duration: 1h*\n### S1 *The mill*\n"
        "```\n? Is she in?\n-> Yes, but (d6=4)\n=> I ask [N:Ansa|deaf] for flour. [Clock:Dusk 2/6]\n"
        'N (Ansa): "What?"\n[Thread:Flour|Open]\n[L:Mill\n  | damp\n]\n```\n'
        "Then I left [#L:Mill].\n```\n[Thread:Flour|Closed]\n```",
    )
    assert story(campaign) == [
        "Session 1",
        "Scene 1: The mill",
        "I ask Ansa for flour.",
        'Ansa: "What?"',
        "Then I left Mill.",
    ]
    assert [each.caption for each in campaign.entries.exclude(kind="note")][1] == "Is she in? Yes, but (d6=4)"
    assert "<Ansa deaf. Dusk 2 of 6>" in outline(campaign)
    assert cast_of(campaign) == {"Ansa": ("character", "deaf"), "Mill": ("place", "damp"), "Flour": ("thread", "")}
    assert (campaign.byline, campaign.subjects.get(name="Flour").closed) == ("Ann", True)
    assert {str(each.made_at.date()) for each in campaign.entries.all()} == {"2024-03-01"}


def test_compact_lines_begin_scenes_and_arrows_in_the_story_stay_there(owner):
    text = "S1 @Sneak d:4<5 ->F => On -> the river.\n\n```\nS2 *Camp*\n\\---\nMeet @ dawn -> rope.\n---\\\n```"
    assert outline(brought(owner, text)[0]) == [
        *("## Scene 1", "<Sneak 4<5 Fail>", "On -> the river.", "## Scene 2: Camp", "Meet @ dawn -> rope.")
    ]


def test_a_question_after_a_consequence_and_an_action_after_a_round_are_events(owner):
    text = "```\n@Sneak d:4<5 ->F => A twig snaps. ?Seen? ->Nb (3)\n=> Nearly.\nRd1 @Stab d:6>4 ->S\n```"
    campaign, _ = brought(owner, text)
    assert story(campaign) == ["A twig snaps.", "Nearly."]
    assert "<Seen? No, but (3)>" in outline(campaign)
    assert outline(campaign)[-1] == "<Stab 6>4 Success>"


def test_mechanics_under_a_list_or_in_a_heading_are_events_too(owner):
    text = "## At `iv-oracle:Place|3|Reedham`\n- We rest.\n\t```iron-vault-mechanics\n\txp 1 2\n\t```"
    assert outline(brought(owner, text)[0]) == [
        "# At Reedham",
        "<Place 3 Reedham>",
        "- We rest.",
        "<Experience 1 to 2>",
    ]


def test_a_roll_in_a_spoiler_is_kept_from_readers(owner):
    campaign, _ = brought(owner, "Rain.\n\n> [!spoiler]\n> ```iron-vault-mechanics\n> xp 1 2\n> ```")
    assert outline(campaign) == ["Rain.", "!<Experience 1 to 2>"]
