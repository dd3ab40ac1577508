"""The SQLite file of release 1.0.0, into which that release imported the two frozen archives of version 1."""

import gzip
import json
import sqlite3
import time
from contextlib import closing, suppress

import pytest

from campaigns.journal.packing import Packer
from tests.archives.campaigns import FROZEN, frozen
from tests.archives.test_frozen import less_what_it_gained
from tests.commands.installation import PATIENCE
from tests.commands.test_backup import THERE_AND_BACK
from tests.commands.test_migrations import ask, copies

pytestmark = [pytest.mark.sqlite, pytest.mark.slow]

EXPORT = """
import json
from tests.helpers.archiving import exported
print(json.dumps(exported(Campaign.objects.get(game="{}"))))
"""
READ = """
from django.test import Client
print(Client(SERVER_NAME="localhost").get(ShareLink.objects.get(token="frozen-fate").get_absolute_url()).status_code)
"""
LENGTHEN = """
WITH RECURSIVE rounds(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM rounds WHERE n < 40)
INSERT INTO journal_step (campaign_id, number, label, before, move, typed, made_at)
SELECT campaign_id, number + 10000 * n, label, before, move, typed, made_at FROM journal_step, rounds
"""


@pytest.fixture
def database(unused):
    unused.folder.mkdir()
    path = unused.folder / "afterword.sqlite3"
    path.write_bytes(gzip.decompress((FROZEN / "database-1.sqlite3.gz").read_bytes()))
    return path


def test_it_opens_whole_and_undo_reaches_the_first_step(unused, database):
    assert "all 216 steps are done" in unused.run("prepare").stderr
    for key in ("postfactum", "fate"):
        old, new = frozen(key), json.loads(unused.shell(EXPORT.format(key)))
        assert less_what_it_gained(new, old) == old | {"version": new["version"]}
    assert ask(database, "SELECT built_in FROM library_pin") == [("theme",)] * 2
    assert unused.shell(READ) == "200"
    unused.shell(THERE_AND_BACK)


def test_control_codes_from_an_import_are_replaced_and_other_users_cannot_read_the_database(unused, database):
    database.write_bytes(gzip.decompress((FROZEN / "database-3.sqlite3.gz").read_bytes()))
    database.chmod(0o644)
    imported = "WHERE campaign_id IN (SELECT id FROM journal_campaign WHERE game = 'anygame') AND step_id IS NULL"
    ask(database, f"""UPDATE journal_entry SET caption = 'a' || char(0, 1), data = '["\\u0000"]' {imported}""")
    unused.run("prepare")
    assert set(ask(database, f"SELECT caption, data FROM journal_entry {imported}")) == {
        ("a\ufffd\ufffd", '["\\ufffd"]')
    }
    assert {each.stat().st_mode & 0o777 for each in (database, *copies(unused))} == {0o600}


def test_a_link_keeps_its_dice_or_their_absence(unused, database):
    ask(database, "UPDATE publishing_sharelink SET with_dice = (token = 'frozen-fate')")
    unused.run("prepare")
    links = dict(ask(database, "SELECT token, detail FROM publishing_sharelink"))
    assert links == {"frozen-fate": "on", "frozen-postfactum": "off"}


def packed_so_far(database):
    with suppress(sqlite3.OperationalError):
        return ask(database, "SELECT count(packed) FROM journal_step")[0][0]
    return 0


def test_a_migration_that_is_killed_goes_on_where_it_stopped(unused, database):
    ask(database, LENGTHEN)
    (earlier := unused.folder / "before-migration-20260101-120000-000000.sqlite3").write_bytes(b"An earlier upgrade's")
    applied = ask(database, "SELECT app, name FROM django_migrations")
    before = ask(database, "SELECT before FROM journal_step ORDER BY campaign_id, number")
    with unused.starting([unused.program, "prepare"]) as running:
        deadline = time.monotonic() + PATIENCE
        while not packed_so_far(database) and time.monotonic() < deadline:
            time.sleep(0.02)
        assert f"0 of {len(before):,} steps" in running.log
    left = len(before) - packed_so_far(database)
    assert 0 < left < len(before)
    assert f"all {left:,} steps are done" in unused.run("prepare").stderr
    untouched, way_back = copies(unused)
    assert (untouched, untouched.read_bytes()) == (earlier, b"An earlier upgrade's")
    assert ask(way_back, "SELECT app, name FROM django_migrations") == applied
    assert unused.run("migrate", "sessions", "zero").returncode == 0
    assert len(copies(unused)) == 3
    packer = Packer()
    with closing(sqlite3.connect(database)) as connection:
        after = connection.execute("SELECT packed, is_base FROM journal_step ORDER BY campaign_id, number")
        for (text,), (packed, is_base) in zip(before, after, strict=True):
            assert packer.unpack(packed, is_base=is_base) == json.loads(text)
