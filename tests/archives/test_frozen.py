"""Files that a release has written. Never change one: add the next version's beside it."""

import io
import json
from base64 import b64decode
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

import pytest

from campaigns.archive import account, format, history
from campaigns.archive.refusals import BadArchive
from campaigns.archive.schema import schema
from campaigns.games.anygame.rules.layouts import LAYOUT_FILE
from campaigns.games.postfactum.rules.settings import SETTING_FILE
from campaigns.jobs.work import Work
from campaigns.journal import formats
from campaigns.journal.packing import Packer
from campaigns.journal.timeline.story import without_dice
from campaigns.library import catalogue
from campaigns.play.engine import snapshots, steps
from campaigns.play.rules.scenes import SceneSuggested
from campaigns.play.rules.tray import Rolled, roll_dice
from oracle.dice.notation import read_several
from tests.archives.campaigns import AWKWARD, BEGUN, FINISHED, FROZEN, GAMES, WEATHER, frozen, load
from tests.helpers.archiving import as_document, export, exported, members
from tests.helpers.playing import play, present, redo, undo

DIGESTS = {
    "account-1.zip": "b171540c8ff54841",
    "account-3.zip": "7cedfb45ce1d013e",
    "account-4.zip": "f27614671230a42d",
    "anygame-3.json": "8ebcddeb9e781c1d",
    "anygame-4.zip": "a20eb064e2189c95",
    "backup-1-pictures.gz": "998c3db819b7f2dd",
    "backup-1-prose.gz": "8df04680ebebf9b8",
    "backup-1.gz": "6ee153b3b54607de",
    "database-1.sqlite3.gz": "d54bb649b51adfe0",
    "database-3.sqlite3.gz": "8a4e3988296cc0b5",
    "fate-1.json": "bdc191bc909d6ac8",
    "fate-2.json": "4b3e9f3f26cf7cd1",
    "fate-3.json": "bf5d7c591538fa78",
    "fate-4.zip": "65f3456d3ff9ea76",
    "leaks-imported-3.json": "4302f8e9d753c48b",
    "leaks-played-3.json": "c92e1ed25bb69f18",
    "outbox-1.json": "05ffe0f8bd26a5ac",
    "postfactum-1.json": "412a051553ef34e9",
    "postfactum-2.json": "58f1fccb7b0d1402",
    "postfactum-3.json": "bcedbedfe7ddc2fe",
    "postfactum-4.zip": "df5d7d92093153d0",
    "setting-1.json": "fc04e8402fe66ebf",
    "sheet-1.json": "e015ebd8a5e4c55c",
    "snapshots-3.json": "54fb8e4d23fdf589",
    "snapshots-4.json": "e7dbed24a768b811",
}
ARCHIVES = [name for name in DIGESTS if name.partition("-")[0] in GAMES]


def document_in(name):
    data = (FROZEN / name).read_bytes()
    return as_document(data) if name.endswith(".zip") else json.loads(data)


def test_the_frozen_files_are_unchanged():
    assert {each.name: sha256(each.read_bytes()).hexdigest()[:16] for each in FROZEN.glob("*-[0-9]*.*")} == DIGESTS


@pytest.mark.parametrize("name", ARCHIVES)
@pytest.mark.slow
def test_an_archive_opens_exports_the_same_and_undoes_to_its_start(owner, name):
    data = (FROZEN / name).read_bytes()
    document, campaign = document_in(name), load(owner, data)
    assert campaign.notes.filter(markdown=AWKWARD).exists()
    assert present(campaign).oracle.waiting.text == "Do they follow?"
    again = export(campaign)
    if document["version"] == formats.FORMAT:
        assert members(again) == members(data)
    assert [each["markdown"] for each in as_document(again)["notes"]] == [
        each["markdown"] for each in document["notes"]
    ]
    with steps.lock_game(campaign) as locked:
        undone = [steps.undo(locked, campaign.revision).label for _ in document["steps"]]
    assert undone == [step["label"] for step in reversed(document["steps"])]
    start = {"format": document["version"], "state": document["steps"][0]["before"]}
    assert present(campaign) == snapshots.load(start, campaign.game, locked.game.state_type)
    assert campaign.notes.count() == len(document["notes"])


def less_what_it_gained(new, old):
    """Without the fields that `old` lacks, which have to be empty."""
    if isinstance(new, list) and len(new) == len(old):
        return list(map(less_what_it_gained, new, old))
    if not (isinstance(new, dict) and isinstance(old, dict)):
        return new
    # The step of a hidden event is marked as private.
    is_hidden = "entries" in old and any(each.get("hidden") for each in old["entries"])
    assert not is_hidden or new["private"]
    gained = [new[name] for name in new.keys() - old.keys() - ({"private"} if is_hidden else set())]
    assert not any(any(each.values()) if isinstance(each, dict) else each for each in gained)
    return {name: less_what_it_gained(new[name], old[name]) for name in old}


def holds_all_of(campaign, document):
    return less_what_it_gained(exported(campaign), document) == document | {"version": formats.FORMAT}


@pytest.mark.parametrize("name", ARCHIVES)
def test_an_archive_of_any_version_opens_whole(owner, name):
    assert holds_all_of(load(owner, (FROZEN / name).read_bytes()), document_in(name))


@pytest.mark.parametrize("name", ["postfactum-2", "fate-2", "anygame-3"])
def test_a_sentence_that_a_roll_broke_is_still_whole(owner, name):
    campaign = load(owner, (FROZEN / f"{name}.json").read_bytes())
    story = [entry.note.html for entry in without_dice(campaign.entries.all()) if entry.is_note]
    assert story[-1] == f"<p>{BEGUN} {FINISHED}</p>\n"


@pytest.mark.parametrize("key", GAMES)
def test_every_kind_of_fact_is_frozen(key):
    documents = [document_in(name) for name in ARCHIVES if name.startswith(key)]
    held = {entry["kind"] for each in documents for step in each["steps"] for entry in step["entries"]}
    game = GAMES[key][0]
    # Only a game with scenes of the player's own can have one suggested.
    assert held >= history.fact_kinds(game).keys() - ({SceneSuggested.kind} if "scene" not in game.moves else set())


def test_two_names_that_only_release_1_told_apart_both_open(owner):
    document = frozen("postfactum")
    for subject, name in zip(document["cast"], ("O'Neil", "OʼNeil"), strict=False):
        subject["name"] = name
    assert {"O'Neil", "OʼNeil (2)"} <= set(load(owner, document).subjects.values_list("name", flat=True))


def test_an_account_opens(owner):
    with (FROZEN / "account-1.zip").open("rb") as file:
        account.import_account(owner, file, Work())
    archived, binned = owner.campaigns.order_by("pk")
    assert (archived.title, bool(archived.archived_at), bool(binned.binned_at)) == ("Été: a/b", True, True)
    assert [each.table for each in owner.tables.all()] == [WEATHER]
    assert [each.key for each in catalogue.pinned(archived)] == [str(owner.tables.get().code), "theme"]
    with ZipFile(FROZEN / "account-1.zip") as packed:
        held = [json.loads(packed.read(each["file"])) for each in json.loads(packed.read("manifest.json"))["campaigns"]]
    assert list(map(holds_all_of, (archived, binned), held)) == [True, True]
    for campaign, document in zip((archived, binned), held, strict=True):
        assert [undo(campaign).label for _ in document["steps"]] == [each["label"] for each in document["steps"][::-1]]


def documents_in(file):
    """By the names that release 1.1 gave them."""
    with ZipFile(file) as packed:
        found = {name: packed.read(name) for name in packed.namelist()}
    return {
        name.replace(".zip", ".json"): as_document(data)
        if name.endswith(".zip")
        else json.loads(data.replace(b".zip", b".json"))
        for name, data in found.items()
    }


@pytest.mark.parametrize("file_name", ["account-3.zip", "account-4.zip"])
def test_an_account_with_a_layout_a_former_pin_a_picture_and_an_undone_step_opens_whole(owner, file_name):
    with (FROZEN / file_name).open("rb") as file:
        account.import_account(owner, file, Work())
    account.pack(owner, again := io.BytesIO(), Work())
    old, new = documents_in(FROZEN / file_name), documents_in(again)
    assert less_what_it_gained(new, old) == {name: each | {"version": formats.FORMAT} for name, each in old.items()}
    campaign = owner.campaigns.get()
    assert [each["name"] for each in new["manifest.json"]["kept"]["anygame"]] == ["Rôdeur"]
    assert (campaign.former_pins.get().built_in, campaign.pictures.get().caption) == ("theme", "The fen")
    redo(campaign)
    assert campaign.entries.last().fact.label == "Luck"


def test_a_layout_with_every_kind_of_part_opens_whole():
    data = (FROZEN / "sheet-1.json").read_bytes()
    old, new = json.loads(data), json.loads(LAYOUT_FILE.write(LAYOUT_FILE.read(data)))
    assert new == old | {"version": new["version"]}
    assert {part["kind"] for part in old["parts"]} == {"text", "list", "number", "counter", "track", "roll", "deck"}


@pytest.mark.parametrize("key", GAMES)
@pytest.mark.parametrize(("version", "extension"), [(3, "json"), (4, "zip")])
def test_packed_snapshots_unpack_to_the_states_of_the_archive(key, version, extension):
    """They are the archive's first steps as the database holds them, with one that depends on a later base."""
    game, packer = GAMES[key][0], Packer()
    rows = json.loads((FROZEN / f"snapshots-{version}.json").read_bytes())[key]
    stored = [packer.unpack(b64decode(row["packed"]), is_base=row["is_base"]) for row in rows]
    made = document_in(f"{key}-{version}.{extension}")["steps"][: len(rows)]
    assert stored == [{"format": version, "state": step["before"]} for step in made]
    assert all(isinstance(snapshots.load(each, key, game.state_type), game.state_type) for each in stored)
    assert (False, True, False) in zip(*([row["is_base"] for row in rows[at:]] for at in range(3)), strict=False)


@pytest.fixture
def next_release(monkeypatch):
    """One that has renamed something in the state, and in a fact."""
    upgrade = formats.Upgrade(
        state=lambda game, state: state | {"hero": state["hero"] | {"name": state["hero"]["name"] + "!"}},
        fact=lambda kind, fact: fact | {"label": fact["label"] + "!"} if kind == Rolled.kind else fact,
    )
    monkeypatch.setattr(formats, "UPGRADES", [*formats.UPGRADES, upgrade])
    monkeypatch.setattr(formats, "FORMAT", formats.FORMAT + 1)


def test_an_older_archive_passes_through_the_upgrades_once(owner, next_release):
    old = frozen("fate")
    new = exported(load(owner, export(load(owner, old))))
    assert new["version"] == formats.FORMAT
    assert new["state"]["hero"]["name"] == old["state"]["hero"]["name"] + "!"
    assert new["steps"][9]["before"]["hero"]["name"] == old["steps"][9]["before"]["hero"]["name"] + "!"
    assert tray_labels(new) == [label + "!" for label in tray_labels(old)] != []


def tray_labels(document):
    steps = [*document["steps"], *document.get("undone_steps", ())]
    return [entry["fact"]["label"] for step in steps for entry in step["entries"] if entry["kind"] == Rolled.kind]


def test_stored_facts_pass_through_the_upgrades_once_whether_undone_or_not(owner, request):
    old = frozen("fate")
    campaign = load(owner, old)
    play(campaign, roll_dice, 3, rolls=read_several("1d6"), label="Undone")
    undo(campaign)
    request.getfixturevalue("next_release")
    wanted = [label + "!" for label in (*tray_labels(old), "Undone")]
    assert tray_labels(exported(campaign)) == wanted
    redo(campaign)
    play(campaign, roll_dice, 3, rolls=read_several("1d6"), label="New")
    assert [entry.fact.label for entry in campaign.entries.filter(kind=Rolled.kind)] == [*wanted, "New"]


def test_what_an_upgrade_stumbles_on_is_refused(owner, next_release):
    with pytest.raises(BadArchive, match="At state: This does not have the shape of version 1"):
        load(owner, frozen("fate") | {"state": {}})


def test_the_published_schema_is_the_codes():
    published = Path(__file__).parents[2] / "docs" / "archive.schema.json"
    assert json.loads(published.read_text()) == json.loads(schema()), "Run: afterword schema > docs/archive.schema.json"


def test_the_schema_describes_each_record_that_has_a_docstring():
    definitions = json.loads(schema())["$defs"].values()
    described = [each["description"].split() for each in definitions if "description" in each]
    assert sorted(described) == sorted(each.__doc__.split() for each in format.records() if each.__doc__)


def test_a_setting_opens_whole():
    data = (FROZEN / "setting-1.json").read_bytes()
    assert json.loads(SETTING_FILE.write(SETTING_FILE.read(data))) == json.loads(data)
