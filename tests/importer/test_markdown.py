"""Plain Markdown, Obsidian's vaults, and Afterword's own."""

import re
from uuid import uuid4

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.archive.refusals import BadArchive
from campaigns.common.fields import MAX_PROSE
from campaigns.importer.documents import Document
from campaigns.importer.notes import as_notes
from campaigns.importer.passages import Passages
from campaigns.journal.markdown import prose
from campaigns.journal.models import Campaign
from campaigns.journal.writing import notes
from campaigns.play.demo import performing
from campaigns.play.engine import games
from tests.archives.campaigns import copied
from tests.helpers.archiving import export
from tests.helpers.growth import calls
from tests.helpers.playing import present, redo, undo
from tests.helpers.stages import enrol
from tests.importer.journals import MECHANICS, VAULT, brought, cast_of, outline, story
from tests.publishing.stories import book


def test_a_vault_becomes_chapters_a_cast_and_pictures(owner):
    campaign, summary = brought(owner, VAULT)
    keys = dict(campaign.pictures.values_list("name", "key"))
    assert (campaign.title, campaign.game) == ("Fen", "anygame")
    assert outline(campaign) == [
        "# Session 2",
        "!- Weather: sleet",
        "## At the mill",
        "We met [[Ansa|the miller]] at [[Reedham]], and asked after [[Tom]].",
        "!**Later**\n\nShe lies.",
        "See Session 10, and lost.png.",
        "# Session 10: The weir",
        f"[[Ansa|Old Ansa]] waved.\n\n![](picture:{keys['chart.jpg']})",
    ]
    assert cast_of(campaign) == {
        "Ansa": ("character", "She grinds for [[Reedham]].\n\n> [!secret]\n> - Role: miller"),
        "Reedham": ("place", "A town on stilts.\n\n> [!secret]\n> It is sinking."),
    }
    assert list(campaign.subjects.order_by("key").values_list("picture", "unlisted")) == [
        (keys["ansa.png"], True),
        ("", True),
    ]
    assert [str(each.made_at.date()) for each in campaign.entries.exclude(chapter="")] == ["2024-03-01", "2024-05-02"]
    said = " ".join(f"{path}: {why}" for path, why in summary.remarks)
    assert [each for each in (".obsidian", "rules.pdf", "dataview", "lost.png", "Templates/") if each not in said] == []


def test_it_plays_on_undoes_and_travels_as_any_campaign(owner):
    campaign, _ = brought(owner, VAULT | {"Fen/Sessions/Session 11.md": f"## Out\n\n{MECHANICS}"})
    before = outline(campaign)
    assert (present(campaign).chapters, present(campaign).scenes, campaign.waiting) == (3, 2, "Scene 2: Out")
    assert export(copied(owner, campaign)) == export(campaign)
    for move in (undo, undo, redo, redo):
        move(campaign)
    assert outline(campaign) == before


@pytest.mark.parametrize(
    ("text", "title", "parts"),
    [
        ("Rain.", "Log", ["Rain."]),
        ("#\xa0Fen\n##\xa0One\n1.\xa0Rain\xa0!", "Fen", ["# One", "1. Rain\xa0!"]),
        ("# Fen\nRain.\n## One\n### A\n#### Aside\nFog.", "Fen", ["Rain.", "# One", "## A", "#### Aside\n\nFog."]),
        ("# One\nRain.\n# 2. *Two*\nFog.", "Log", ["# One", "Rain.", "# 2. Two", "Fog."]),
        ("One\n===\n\nRain.\n---\n\nTwo\n===\n\nFog.", "Log", ["# One", "Rain.\n---", "# Two", "Fog."]),
        ("---\ntitle: Part 1: Fen\n---\n## Scene 1\nRain.", "Part 1: Fen", ["## Scene 1", "Rain."]),
        ("```dataview\nlist\n\nRain.\n## Two\nFog.", "Log", ["dataview\nlist\n\nRain.", "# Two", "Fog."]),
        ("---\nAnn: Go?\nBo: No.\nAnn: Go.\n---", "Log", ["---\nAnn: Go?\nBo: No.\nAnn: Go.\n---"]),
        (
            "<u>Rain</u> [mood:: grim] ![](https://e.org/a.png)",
            "Log",
            ["Rain (mood: grim) [A picture](https://e.org/a.png)"],
        ),
        ("```\n# No title\n```", "Log", ["```\n# No title\n```"]),
        ("Rain %%hush%% fell. <!-- So. --> ==Hard==. ^a1b2c3", "Log", ["Rain  fell.  **Hard**.", "!hush\n\nSo."]),
        (
            "Rain.\n> [!SPOILER]\n> Hush\nhush\n\n> [!tip] Up\n> Go.",
            "Log",
            ["Rain.", "!Hush\nhush", "> [!tip] Up\n> Go."],
        ),
        ("> [!note] A\n> > [!spoiler]\n> > Hush", "Log", ["> [!note] A", "!Hush"]),
        ("Rain.[^1]\n## Two\nFog.\n\n[^1]: Cold", "Log", ["Rain.[^1]\n\n[^1]: Cold", "# Two", "Fog."]),
        (
            f"{'Rain fell ' * 7}\non us.\n\nRoses are red\nviolets blue",
            "Log",
            [f"{'Rain fell ' * 7}on us.\n\nRoses are red\nviolets blue"],
        ),
    ],
)
def test_one_file_has_its_own_title_chapters_and_scenes(owner, text, title, parts):
    campaign, _ = brought(owner, text)
    assert (campaign.title, outline(campaign)) == (title, parts)


@pytest.mark.parametrize(
    "names",
    [
        ["Ideas", "Prologue", "day 9", "Day 10", "Interlude", "Finale", "Epilogue"],
        ["Chapter One", "Chapter Two", "Chapter Four"],
        ["Part IV", "Part V", "Part IX"],
        ["Book 1/Session 7", "Book 1/Epilogue", "Book 2/Prologue", "Book 2/Session 1"],
        ["December/December 9, 2023", "January/2024-01-05", "April/2 April 2024"],
    ],
)
def test_files_are_in_natural_order(owner, names):
    campaign, _ = brought(owner, {f"{name}.MD": "Rain." for name in sorted(names)})
    assert outline(campaign)[::2] == [f"# {name.rpartition('/')[2]}" for name in names]


def test_titled_chapters_follow_their_dates_or_their_contents(owner):
    dated = {"Weir.md": "---\ndate: 2024-01-01\n---\nA.", "Mill.md": "---\ndate: 2024-02-01\n---\nB."}
    listed = {"Weir.md": "A.", "Mill.md": "B.", "Start.md": "- [[Weir]] – where it all begins\n- [[Mill]]: and goes on"}
    assert [outline(brought(owner, each)[0])[-4:] for each in (dated, listed)] == [["# Weir", "A.", "# Mill", "B."]] * 2


def test_a_name_says_more_than_a_folder_and_a_folder_more_than_a_tag(owner):
    tagged = "---\ntags: [dungeon, session-3]\n---\nRain."
    paths = ["Quest for the Grail/Weir.md", "Places/Session 2.md", "02 NPCs/Bob.md", "Lugares/Puerto.md", "Pit.md"]
    campaign, _ = brought(owner, dict.fromkeys(paths, tagged) | {paths[0]: "Rain."})
    assert {name: kind for name, (kind, _) in cast_of(campaign).items()} == {
        "Bob": "character",
        "Puerto": "place",
        "Pit": "place",
    }


def test_an_embedded_note_stands_where_it_is_embedded(owner):
    campaign, _ = brought(owner, {"1.md": "It said:\n![[Letter]]\nWe went.", "Letter.md": "# Letter\nCome."})
    assert outline(campaign) == ["It said:\n\nCome.\n\nWe went."]


@pytest.mark.parametrize(
    "given",
    [
        "> [!spoiler]\n> He waits.[^1]\n\n[^1]: Hush",
        "# The ford %% Hush %%\nRain.",
        "- > [!gm-note] Hush",
        "Rain ||Hush|| and >!Hush!< <details><summary>Spoiler</summary>Hush</details>",
        "Rain.\n\n%% Hush\n\nHush",
        {"1.md": "Rain.", "2.md": "---\npublish: false\n---\n# Hush\n## Hush\nHush", "GM Secrets/Hush.md": "Hush"},
        {"1.md": "Rain.", "NPCs/Bo.md": "---\nsecret: Hush\n---\nA smith."},
        {"1.md": "> [!spoiler]\n> It was [[Hush]] who did it.", "Hush.md": "Hush"},
    ],
)
def test_what_is_marked_as_a_secret_is_kept_and_reaches_no_reader(owner, given):
    campaign, _ = brought(owner, given)
    assert [b"Hush" in book(campaign, "markdown", private=each).content for each in (True, False)] == [True, False]


@pytest.mark.parametrize(
    ("description", "is_private"),
    [
        ("She owes [[Vashti]].", False),
        ("She owes [[Vashti|someone]].", False),
        ("She chalks `[[Vashti]]` on doors.", True),
        (r"She chalks \[[Vashti]] on doors.", True),
        ("She talks. " * 10_000 + "\n\nShe owes [[Vashti]].", True),
    ],
    ids=["link", "other words", "code", "escaped", "past the end of the page"],
)
def test_a_name_is_private_unless_a_text_that_readers_see_links_it(owner, description, is_private):
    texts = {"Session 1": "Rain. %%[[Vashti]] did it.%%", "People/Ansa": description, "People/Vashti": "A spy."}
    campaign, _ = brought(owner, {f"{name}.md": text for name, text in texts.items()})
    assert campaign.subjects.get(name="Vashti").private == is_private


def test_a_note_that_prose_links_is_of_the_cast_but_not_one_that_contents_list(owner):
    texts = {
        "Index": "- [[Arrival]]",
        "Arrival": "We found [Tom](Old%20Tom.md) at [[Eel Inn]].",
        "Old Tom": "Deaf.",
        "Eel Inn": "Damp.",
    }
    campaign, _ = brought(owner, {f"{name}.md": text for name, text in texts.items()})
    assert cast_of(campaign) == {"Old Tom": ("character", "Deaf."), "Eel Inn": ("place", "Damp.")}
    assert outline(campaign)[2:] == ["# Arrival", "We found [[Old Tom|Tom]] at [[Eel Inn]]."]


@pytest.mark.parametrize(("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r"), ("cp1252", "\r\n")])
def test_any_encoding_and_line_end_gives_the_same_journal(owner, encoding, end):
    text = f"---\nTitle: Böen\n---\n## Été\n\n“Rain”.\n\n{MECHANICS}\n"
    campaign, summary = brought(owner, text.replace("\n", end).encode(encoding))
    assert (campaign.title, outline(campaign)) == ("Böen", outline(brought(owner, text)[0]))
    assert ["Windows-1252" in why for _, why in summary.remarks] == [True] * (encoding == "cp1252")


@pytest.mark.parametrize("gap", [" ", "\n\n", "。"])
def test_a_note_too_long_for_one_is_split_and_loses_nothing(owner, gap):
    text = gap.join(f"w{at}" for at in range(40_000))
    campaign, _ = brought(owner, {"1.md": text, "People/Tom.md": text})
    written, (subject,) = list(campaign.notes.order_by("number")), campaign.subjects.all()
    assert max(len(each.markdown) for each in (*written, subject)) <= MAX_PROSE
    for parts in (
        [each for each in written if not each.private],
        [subject, *(each for each in written if each.private)],
    ):
        assert re.findall(r"w\d+", " ".join(each.markdown for each in parts)) == re.findall(r"w\d+", text)


def test_what_cannot_be_read_is_named_and_costs_no_other_file(owner):
    campaign, summary = brought(
        owner, {"1.md": "![A map](map.png) Rain.", "2.md": b"Rain\0and fog", "3.md": " ", "map.png": b"GIF"}
    )
    assert (outline(campaign), campaign.pictures.count()) == (["A map Rain."], 0)
    assert [path for path, _ in summary.remarks] == ["2.md", "3.md", "map.png"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "It is empty"), (b"Rain\0and fog", "zero byte"), (b"\n" * 600_000, "500,000 lines")],
    ids=range(3),
)
def test_a_bad_file_changes_nothing(owner, data, cause):
    with pytest.raises(BadArchive, match=cause):
        brought(owner, data)
    assert not Campaign.with_hidden.exists()


@pytest.mark.parametrize("kind", ["markdown", "lonelog"])
@pytest.mark.parametrize("game", ["postfactum", "fate", "anygame"])
def test_afterwords_own_book_comes_back_with_its_story_its_cast_and_its_secrets(owner, game, kind):
    original = performing.perform(owner, games.named(game))
    notes.write(original, uuid4(), "Only *for* me.", private=True)
    enrol(original, "Vashti", kind="place", markdown="A door.", unlisted=True)
    campaign, _ = brought(owner, book(original, kind, private=True).content)
    told = " ".join(" ".join(story(campaign)).split())
    written = [" ".join(prose.plain_text(note.html).split()) for note in original.notes.filter(heading="")]
    assert (campaign.title, [each for each in written if each not in told]) == (original.title, [])
    assert len(written) > 3
    assert "!Only *for* me." in outline(campaign)
    assert cast_of(campaign)["Vashti"] == ("place", "A door.")
    assert campaign.subjects.get(name="Vashti").unlisted
    assert campaign.entries.exclude(kind="note").count() > 3


PIECES = [
    *"#>*_`|-=?@(){}%\\\n",
    " ",
    "\n\n",
    "\n# ",
    "\n## ",
    "\n```\n",
    "\n> ",
    "[!spoiler]",
    "%%",
    "d: ",
    " -> ",
    "\n=> ",
]
PIECES += ["[N:", "]", "[^1]", "\n[^1]: ", "`iv-meter:", "`iv-oracle:a|1|b`", "<!--", "-->", "\n---\n"]


def read(text):
    return list(as_notes(Passages(Document("a.md", text, {}, False)).of_story(None)))


@settings(max_examples=400)
@given(st.lists(st.one_of(st.sampled_from(PIECES), st.just("Word")), max_size=25))
def test_no_word_is_dropped(pieces):
    text = "".join(f"Word{at}x" if piece == "Word" else piece for at, piece in enumerate(pieces))
    kept = str(read(text)).lower()
    assert [word for word in re.findall(r"word\d+x", text.lower()) if word not in kept] == []


@settings(max_examples=40)
@given(st.lists(st.sampled_from([*PIECES, "a"]), min_size=1, max_size=4).map("".join))
def test_four_times_the_text_takes_about_four_times_the_work(unit):
    (little, _), (much, pieces) = (calls(read, "d: a\n=> b\n" + unit * times) for times in (50, 200))
    assert much < 6 * little + 2_000
    assert len(str(pieces)) < 200 * 200 * len(unit)
