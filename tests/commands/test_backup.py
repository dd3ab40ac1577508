"""With DATABASE_URL, the far side is PostgreSQL. Without, it is a second SQLite."""

import gzip
import json
import os
import re
import shutil
import sqlite3
from base64 import b64decode
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from campaigns.journal.packing import Packer
from campaigns.journal.timeline.detail import Detail
from tests.commands.installation import Installation, Visitor, eventually, new_database

pytestmark = pytest.mark.slow

OLD = Path(__file__).parents[1] / "archives" / "backup-1.gz"
OF_1_1 = OLD.with_name("backup-1-pictures.gz")
OLD_PROSE = OLD.with_name("backup-1-prose.gz")
CONTINUE = """
from uuid import uuid4
from campaigns.journal.writing import notes
campaign = Campaign.objects.earliest("pk")
notes.write(campaign, uuid4(), "the cat.", continues=notes.write(campaign, uuid4(), "It is").number)
"""
CONTINUED = "n = Note.objects.get(markdown='the cat.'); print(n.campaign.notes.get(number=n.continues).markdown)"
# The importer checks every snapshot, fact and note.
SOUND = """
from tests.helpers.archiving import check, export
print(len([check(export(each)) for each in Campaign.objects.all()]))
"""
THERE_AND_BACK = """
from tests.helpers.archiving import exported
from campaigns.play.engine import steps
from campaigns.journal.cast.subjects import follow_privacy
for campaign in Campaign.objects.all():
    # As a redo does. The frozen campaigns drew a private name by hand, and not through its form.
    follow_privacy(campaign, drawn := list(campaign.entries.filter(kind="play.drawn")))
    Entry.objects.bulk_update(drawn, ["private"])
    before, count = exported(campaign), campaign.steps.count()
    with steps.lock_game(campaign) as locked:
        for act in (steps.undo, steps.redo):
            for _ in range(count):
                act(locked, campaign.revision)
    # Undo and redo count as play.
    assert count and exported(campaign) | {"played_at": ""} == before | {"played_at": ""}
"""


@pytest.fixture
def far(tmp_path):
    with new_database() as variables:
        yield Installation(tmp_path / "far", **variables)


def lines(path):
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def rewritten(path, content):
    compact = (json.dumps(line, separators=(",", ":")) + "\n" for line in content)
    path.write_bytes(gzip.compress("".join(compact).encode()))
    return str(path)


def content(path):
    """With JSON columns parsed, since each database spells them in its own way."""

    def value(each):
        return json.loads(each) if isinstance(each, str) and re.match(r'\{["}]|\[\[*["{\]\d]', each) else each

    return [[value(each) for each in line] if isinstance(line, list) else line for line in lines(path)]


def tables(path):
    """Each one's rows, with their columns by name."""
    found = {}
    for line in content(path)[1:-1]:
        if isinstance(line, dict):
            table, found[line["model"]] = line, []
        else:
            found[table["model"]].append(dict(zip(table["columns"], line, strict=True)))
    return found


def backed_up(installation, folder):
    installation.output("backup", folder / "now.gz")
    return tables(folder / "now.gz")


def assert_nothing_changed(old, new):
    """Migrating may add columns, and adds the types and permissions of later tables."""
    # Search finds a note by the end of its last sentence too, where a roll has cut that off.
    rests = {note["entry_id"]: note["rest"] for note in new["journal.note"] if note["rest"]}
    for entry in old["journal.entry"]:
        entry["folded"] += rests.get(entry["id"], "").lower()
    # The fields' names in 1.1.
    for row in new["anygame.savedlayout"]:
        row["layout"] = row["content"]
    for row in new["publishing.sharelink"]:
        row["with_dice"] = {Detail.DICE: True, Detail.STORY: False}[row["detail"]]
    for row in new["journal.campaign"] + new["oracle.randomtable"]:
        row["importing"] = row["is_hidden"]
    packers = defaultdict(Packer)
    for step in sorted(new["journal.step"], key=itemgetter("number")):
        step["before"] = packers[step["campaign_id"]].unpack(b64decode(step["packed"]), is_base=step["is_base"])
    for model in old.keys() - {"contenttypes.contenttype", "auth.permission"}:
        kept = [{name: row[name] for name in was} for was, row in zip(old[model], new[model], strict=True)]
        assert kept == old[model], model


@dataclass
class Source:
    installation: Installation
    demo: tuple
    backup: Path


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    installation = Installation(folder / "data")
    demo = installation.demo()
    installation.shell(CONTINUE)
    installation.output("backup", folder / "first.gz")
    return Source(installation, demo, folder / "first.gz")


def test_an_installation_goes_there_and_back_with_its_passwords_and_links(source, far, unused, tmp_path):
    assert source.backup.stat().st_mode & 0o777 == 0o600
    far.output("restore", source.backup)
    far.output("backup", tmp_path / "second.gz")
    unused.output("restore", tmp_path / "second.gz")
    unused.output("backup", tmp_path / "third.gz")
    assert content(source.backup) == content(tmp_path / "second.gz") == content(tmp_path / "third.gz")
    assert unused.shell(CONTINUED) == "It is"
    assert "has data in it" in far.refusal("restore", str(source.backup))
    # New rows get keys above the restored ones.
    far.output("demo")
    name, password, pairs = source.demo
    play, share = (urlsplit(address).path for address in pairs[-1])
    with far.serving() as server:
        visitor = Visitor(server)
        title = visitor.page(share).h1.text
        visitor.sign_in(name, password)
        assert visitor.page(play).select_one("h1#title").text == title


def test_an_older_backup_is_loaded_as_it_was_and_migrated_on(far, tmp_path):
    """The file is frozen from before the library's tables. The target has had every migration."""
    assert ["library", "0001_initial"] not in lines(OLD)[0]["migrations"]
    far.output("migrate", "--verbosity", "0")
    assert "Restored 273 rows" in far.run("restore", str(OLD)).stdout
    far.output("migrate", "--check")
    code = "u = User.objects.get(); print(u.check_password('frozen in time'), u.campaigns.count(), u.tables.count())"
    assert far.shell(code) == "True 2 0"
    assert far.shell(SOUND) == "2"
    assert_nothing_changed(tables(OLD), backed_up(far, tmp_path))
    far.shell(THERE_AND_BACK)


def test_prose_from_before_sentences_could_continue_is_migrated_whole(far, tmp_path):
    assert ["journal", "0003_continued_notes"] not in lines(OLD_PROSE)[0]["migrations"]
    assert "Restored 323 rows" in far.run("restore", OLD_PROSE).stdout
    assert far.shell(SOUND) == "1"
    new = backed_up(far, tmp_path)
    old = tables(OLD_PROSE)
    # Notes are rendered again, and an indented paragraph is a paragraph.
    (indented,) = [note for note in old["journal.note"] if note["markdown"].startswith("    code")]
    indented["html"] = indented["html"].replace("<pre><code>code\n</code></pre>", "<p>code</p>")
    assert_nothing_changed(old, new)
    assert {row["continues"] for row in new["journal.note"]} == {0}
    assert [(row["markdown"], row["fullest"]) for row in new["journal.draft"]] == [("Half a sent", "")]


def test_a_backup_of_release_1_1_opens_whole(far, tmp_path):
    """It has all three games, with pictures, undone steps, a layout and a receipt."""
    assert "Restored 684 rows" in far.run("restore", OF_1_1).stdout
    old = tables(OF_1_1)
    assert all(
        old[name] for name in ("journal.picturefile", "journal.undonestep", "anygame.savedlayout", "play.receipt")
    )
    assert far.shell(SOUND) == "3"
    assert_nothing_changed(old, backed_up(far, tmp_path))


def test_a_control_code_that_release_1_1_stored_on_sqlite_restores_into_either_database(far, tmp_path):
    text = gzip.decompress(OF_1_1.read_bytes())
    # In a text column, and in a column of JSON.
    spoilt = re.sub(rb'(\\?)"Luck', lambda found: found[0] + found[1] + rb"\u0000", text)
    assert rb"Luck\u0000" in spoilt
    assert rb"Luck\\u0000" in spoilt
    (tmp_path / "old.gz").write_bytes(gzip.compress(spoilt))
    assert "Restored 684 rows" in far.run("restore", tmp_path / "old.gz").stdout
    assert far.shell("print(Entry.objects.filter(data__label='Luck\\ufffd').exists())") == "True"
    assert far.shell(SOUND) == "3"


def test_a_row_that_the_database_refuses_leaves_it_empty_for_the_next_try(source, far, tmp_path):
    spoilt = lines(source.backup)
    users = next(at for at, line in enumerate(spoilt) if "model" in line and line["model"] == "accounts.user")
    spoilt[users + 1][spoilt[users]["columns"].index("id")] += 1
    assert "still empty" in far.refusal("restore", rewritten(tmp_path / "orphans.gz", spoilt))
    assert "Restored" in far.output("restore", source.backup)


def test_a_bad_file_is_refused_in_one_line_before_anything_is_made(source, unused, tmp_path, subtests):
    heading, *rest = lines(source.backup)
    (tmp_path / "cut").write_bytes(source.backup.read_bytes()[:-5])
    (tmp_path / "text").write_text("Dear diary")
    later = heading | {"migrations": [*heading["migrations"], ["journal", "9999_later"]]}
    for file, message in {
        str(tmp_path / "missing"): "No such file",
        str(tmp_path / "text"): "not a backup",
        str(tmp_path / "cut"): "cut off",
        rewritten(tmp_path / "endless", [heading, *rest[:-1]]): "cut off",
        rewritten(tmp_path / "newer", [heading | {"version": 2}, *rest]): "version 2",
        rewritten(tmp_path / "later", [later, *rest]): "newer Afterword: it has the migration journal.9999_later",
    }.items():
        with subtests.test(message):
            assert message in unused.refusal("restore", file)
    with closing(sqlite3.connect(unused.folder / "afterword.sqlite3")) as database:
        assert database.execute("SELECT name FROM sqlite_master").fetchall() == []


def test_a_backup_that_fails_leaves_the_file_there_alone(source, unused, tmp_path):
    folder = tmp_path / "backups"
    folder.mkdir()
    earlier = Path(shutil.copy(source.backup, folder))
    assert "nothing to back up" in unused.refusal("backup", str(earlier))
    assert (list(folder.iterdir()), earlier.read_bytes()) == ([earlier], source.backup.read_bytes())
    key = source.installation.folder / "secret-key"
    before = key.read_bytes()
    assert "not a backup" in source.installation.refusal("backup", str(key))
    assert key.read_bytes() == before
    assert "No such file" in source.installation.refusal("backup", str(folder / "absent" / "file"))


def test_an_earlier_backup_is_replaced_and_what_a_killed_one_left_is_deleted(source, tmp_path):
    earlier = Path(shutil.copy(OLD, tmp_path))
    killed, running = (Path(shutil.copy(OLD, tmp_path / f".afterword-{each}.partial")) for each in "ab")
    os.utime(killed, (0, 0))
    source.installation.output("backup", earlier)
    assert set(tmp_path.iterdir()) == {earlier, running}
    assert content(earlier) == content(source.backup)


# Another process plays just as the backup reaches the steps, when it has read the campaigns and the entries.
MEANWHILE = """
import subprocess, sys
from pathlib import Path
from campaigns.archive.backup import saving
rows = saving._rows
def interrupted(model):
    if model.__name__ == "Step":
        subprocess.run([Path(sys.executable).with_name("afterword"), "demo"], check=True, capture_output=True)
    return rows(model)
saving._rows = interrupted
saving.save(Path({path!r}))
print(Campaign.objects.count())
"""


def test_a_backup_during_play_is_of_one_moment_and_holds_nobody_up(source, far, tmp_path):
    far.output("restore", source.backup)
    assert far.shell(f"exec({MEANWHILE.format(path=str(tmp_path / 'during.gz'))!r}, dict(Campaign=Campaign))") == "6"
    assert content(tmp_path / "during.gz") == content(source.backup)


def test_the_worker_makes_a_backup_by_itself_and_the_manuals_way_back_works(fresh, far):
    name, password, _ = fresh.demo()
    # On PostgreSQL it has to be asked for.
    with fresh.serving(AFTERWORD_BACKUPS="1" if "DATABASE_URL" in fresh.environment else ""):
        eventually(lambda: list(fresh.folder.glob("backups/afterword-*.gz")))
    (backup,) = fresh.folder.glob("backups/afterword-*.gz")
    # Only the database is lost. The data folder keeps the secret key, by which it knows its own backups.
    far.environment["AFTERWORD_DATA"] = str(fresh.folder)
    for path in fresh.folder.glob("afterword.sqlite3*"):
        path.rename(path.with_name(f"damaged-{path.name}"))
    far.output("restore", backup)
    with far.serving(AFTERWORD_BACKUPS=str(backup.parent)) as server:
        assert server.printed("Its last backup") == f"Its last backup is {backup}"
        player = Visitor(server)
        player.sign_in(name, password)
        assert player.is_signed_in
    assert far.shell("print(Campaign.objects.count())") == "3"
