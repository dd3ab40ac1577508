import sqlite3
from contextlib import closing

import pytest

pytestmark = pytest.mark.sqlite

CAMPAIGNS = "SELECT title FROM journal_campaign"
APPLIED = "SELECT name FROM django_migrations WHERE app = 'sessions'"


def ask(path, query):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(query).fetchall()


def copies(installation):
    return sorted(installation.folder.glob("before-migration-*.sqlite3"))


@pytest.mark.slow
def test_sqlite_is_copied_aside_before_a_migration_and_only_then(fresh):
    database = fresh.folder / "afterword.sqlite3"
    fresh.output("demo")
    fresh.output("prepare")
    assert copies(fresh) == []
    # A step back, as if the code were newer than the database. That too is a migration.
    assert fresh.run("migrate", "sessions", "zero").returncode == 0
    (earlier,) = copies(fresh)
    earlier.unlink()
    with closing(sqlite3.connect(database)) as unclosed:
        # Until the connection closes, this is in the write-ahead log alone, as after a hard kill.
        with unclosed:
            unclosed.execute("UPDATE journal_campaign SET title = 'The last word'")
        with fresh.serving() as server:
            (copy,) = copies(fresh)
            assert str(copy) in server.log
    assert ask(copy, CAMPAIGNS) == ask(database, CAMPAIGNS) == [("The last word",)] * 3
    assert (ask(copy, APPLIED), ask(database, APPLIED)) == ([], [("0001_initial",)])

    ask(database, "INSERT INTO django_migrations (app, name, applied) VALUES ('journal', '9999_later', '2030-01-01')")
    assert "from a newer Afterword" in fresh.refusal("prepare")
    assert copies(fresh) == [copy]
