"""An import fails safe."""

from uuid import uuid4

import pytest

from campaigns.journal.cast import subjects
from campaigns.journal.writing import notes
from tests.helpers.fate_stages import hero_at
from tests.helpers.stages import enrol, jot
from tests.helpers.tab import url
from tests.importer.journals import brought, outline, story
from tests.pictures.making import add, shown
from tests.privacy.reading import download, files_in, sent
from tests.publishing.stories import retitle

OPEN = {"Session 1.md": "Rain fell on [[Ansa]]."}


def whole(campaign):
    return files_in(download(campaign, "markdown", dice="on", private="on"))["Log.md"].decode()


def listing_all(campaign):
    campaign.subjects.update(unlisted=False)
    return campaign


@pytest.mark.parametrize(
    "files",
    [
        *({"Session 2.md": f"---\n{front}\n---\nHush."} for front in (
            *("publish: false\nHP/Max: 3\nalive?: yes", "dg-publish: false", "published: No", "draft: true"),
            *('{"dg-publish": false}', "tags: [gm/secret]", "tags:\n  - '#private'", "tags: session, secret"),
            *("title: [never closed\nmood: low", '{"title": "cut', "publish: true\npublish: false"),
            *("Hidden: yes", "tags: #secret", "tags:\n- #secret", "visibility: private", "  private: 1", "gm: true"),
            *("title: Part 1: Fen\ntags: [session, secret]", "title: Part 1: Fen\npublish: false # not yet"),
        )),
        *({"Session 2.md": f"---\n{front}\n---\nRain."} for front in (
            *("Location: Hush Street\nMood: low", "位置: Hush", "location:Hush\ndate:2024-01-01"),
            *("location: Hush\nlocation: far", "location: far\nHush Street"),
        )),
        {"Session 2.md": "location:: Hush\n\n- Rain."},
        {"Session 2.md": '{\n  "draft": true\n}\nHush.'},
        {"GM/a/b/c/Session 2.md": "Hush."},
        {"Session 2.md": "```lonelog\n? Is it dark\n-> Yes\n%%\n? Hush\n-> No\n=> Hush [N:Hush]\n%%\n```"},
        {"Session 2.md": "- ![[Plot#Open]] ![](Plot.md#Next)", "Plot.md": "# Open\nA.\n# Next\nB.\n# Truth\nHush."},
        {"Session 2.md": "%% [[03 The traitor]] %%", "03 The traitor.md": "Hush."},
        {"Session 2.md": '---\nplans: "[[Plot]]"\n---\nRain.', "Plot.md": "Hush."},
        {"Session 2.md": "---\ntitle: No end\n\nHush."},
        {"Session 2.md": "+++\ndraft = true\n+++\nHush."},
        {"Session 2.md": "Hush. #gm/plans"},
        {"Session 2.md": "Armour 15%%Hush%% holds. Type `%%` to whisper."},
        {"Session 2.md": "1. Up\n   > [!secret]\n   > Hush\n2. Down"},
        {"Session 2.md": "> [!secret]\n> ![[Truth]]", "Truth.md": "So it is.\n\n![[Deeper]]", "Deeper.md": "Hush."},
        {"Session 2.md": "Then %%[[Truth]]%%", "Truth.md": "See\n\n[[Deeper]]", "Deeper.md": "Hush."},
        {"Session 2.md": "![[Papers#Letter]]", "Papers.md": "## Letter\n\nCome.\n\n## Unfound\n\nHush."},
        {"Session 2.md": "![[Papers#^one]]", "Papers.md": "- Come. ^one\n- Hush."},
        {"Session 2.md": "![[Papers#Letter]]", "Papers.md": "%%\n## Letter\n\nHush.\n%%"},
        {"Session 2.md": "%%\n```iron-vault-mechanics\nmeter \"Hush\" 5 4\n```\n%%"},
        {"Ansa.md": "---\nrole: Hush\n---\nA miller."},
        {"Ansa.md": "A miller. ||Hush||\n\n> [!gm]\n> Hush"},
        {"Session 2.md": "I saw %%[[Hush]]%% him.", "People/Hush.md": "A spy."},
    ],
)  # fmt: skip
def test_a_secret_is_kept_and_no_reader_gets_it(owner, files):
    campaign, _ = brought(owner, OPEN | files)
    text = sent(listing_all(campaign), ["markdown"])
    assert ("Rain fell on" in text, "Hush" in text, "Hush" in whole(campaign)) == (True, False, True)


def test_a_programs_own_keys_are_dropped_and_named(owner):
    page = "---\ntitle: Ansa\nlatitude: 11.11\nlongitude: -33.33\n---\nA miller."
    campaign, summary = brought(owner, OPEN | {"Ansa.md": page})
    assert "11.11" not in whole(campaign)
    assert ("Ansa.md", "A program’s own properties are dropped: latitude, longitude.") in summary.remarks
    assert campaign.subjects.get().standing == "unlisted"


def test_properties_in_json_are_read(owner):
    files = {
        f"{name}.md": f'---\n{{"dg-publish":true,"date":"2024-02-0{day}"}}\n---\nSo.' for name, day in ("A9", "B1")
    }
    assert outline(brought(owner, files)[0]) == ["# B", "So.", "# A", "So."]


def test_each_section_stands_where_it_is_embedded(owner):
    papers = "## Letter\n\nCome.\n\n## Will\n\nTo the cat."
    files = {"Session 1.md": "One.\n\n![[Papers#Will]]\n\nTwo.\n\n![[Papers#Letter]]", "Papers.md": papers}
    assert story(brought(owner, files)[0])[-1].split() == [
        "One.",
        "Will",
        "To",
        "the",
        "cat.",
        "Two.",
        "Letter",
        "Come.",
    ]


def test_a_name_that_the_story_writes_out_is_not_private_for_a_secrets_link(owner):
    campaign, _ = brought(owner, {"Session 1.md": "Ansa sang. %%[[Ansa]] lies.%%", "People/Ansa.md": "A miller."})
    assert "Ansa sang" in sent(campaign, [])


@pytest.mark.parametrize("key", ["markdown", "lonelog"])
@pytest.mark.parametrize("dice", [{"dice": "on"}, {}])
def test_afterwords_own_file_comes_back_as_private_as_it_was(tab, owner, key, dice):
    campaign = hero_at(owner, "scene")
    enrol(campaign, "Hushname", private=True, stand_in="the stranger")
    enrol(campaign, "Abbot", markdown="Kind. ||Hushpage||")
    subjects.delete(campaign, enrol(campaign, "Hushgone", private=True))
    retitle(campaign, title="Pier Nine %%Hushsubtitle%%")
    jot(campaign, "Hushgone had left.")
    picture = add(campaign)
    jot(campaign, f"Then Hushname came %%Hushline *and*\nHushmore {shown(picture)}%%.\n\n> [!gm]\n> Hushblock")
    notes.write(campaign, uuid4(), "Hushnote", private=True)
    notes.write(campaign, uuid4(), "Hushchapter", heading="chapter", private=True)
    notes.write(campaign, uuid4(), "Hushscene", heading="scene", private=True)
    tab.card(campaign, "ask").form().press("Great", {"question": "Hushquestion?", "privately": "on"})
    tab.card(campaign, "dice").form().press("d6", {"label": "Luck ||Hushlabel||"})
    scene = campaign.entries.exclude(scene="").first()
    tab.get(url("edit-entry", campaign, scene.number)).press("Save", {"title": "Hushtitle", "hidden": "on"})
    copy, _ = brought(owner, files_in(download(campaign, key, private="on", **dice)))
    text = sent(copy, ["markdown"])
    assert ("Hush" in text, picture.key in text, "Then the stranger came" in text, "Kind." in text) == (
        False,
        False,
        True,
        True,
    )
    private = [line.replace("Session 2: ", "") for line in outline(copy) if line.startswith("!")]
    assert "!# Hushchapter" in private
    assert [line for line in private if "(picture:" in line and line.endswith("Hushnote")]
