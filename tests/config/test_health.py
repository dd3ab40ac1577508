import errno
import sqlite3
import threading
from contextlib import closing, contextmanager

import pytest
from django.db import connection, connections
from django.test import Client

from campaigns.accounts.models import User
from config.http import health, outages

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def status(monkeypatch):
    monkeypatch.setattr(health, "_verdict", health._Verdict())
    monkeypatch.setattr(health, "FRESH_SECONDS", 0)
    monkeypatch.setattr(health, "LOCK_SECONDS", 1)
    monkeypatch.setattr(outages, "_last_full", outages._last_full)
    return lambda: Client(raise_request_exception=False).get("/health/").status_code


@contextmanager
def holding_the_lock():
    with closing(connections.create_connection("default")) as other, other.cursor() as cursor:
        cursor.execute("BEGIN IMMEDIATE" if other.vendor == "sqlite" else "BEGIN; LOCK journal_campaign IN SHARE MODE")
        yield


def test_a_stuck_lock_is_told_and_logged_until_it_ends(status, caplog):
    with holding_the_lock():
        assert status() == 503
    assert [record.levelname for record in caplog.records] == ["ERROR"]
    assert status() == 200
    with connection.cursor() as cursor:
        asked, usual = (
            ("PRAGMA busy_timeout", 30_000) if connection.vendor == "sqlite" else ("SHOW statement_timeout", "0")
        )
        assert cursor.execute(asked).fetchone()[0] == usual


@pytest.mark.sqlite
def test_a_lock_that_goes_from_writer_to_writer_is_healthy(status, owner):
    begun, over = threading.Event(), threading.Event()

    def write():
        with closing(sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None, timeout=30)) as other:
            other.execute("BEGIN IMMEDIATE")
            begun.set()
            while not over.wait(0.2):
                other.execute(f"UPDATE {User._meta.db_table} SET name = name || 'a'")
                other.execute("COMMIT")
                other.execute("BEGIN IMMEDIATE")

    writer = threading.Thread(target=write)
    writer.start()
    begun.wait()
    try:
        assert status() == 200
    finally:
        over.set()
        writer.join()


def test_many_checks_make_one_write(status, monkeypatch):
    monkeypatch.setattr(health, "FRESH_SECONDS", 600)
    writes = []
    with connection.execute_wrapper(lambda run, sql, *rest: (writes.append(sql[:6]), run(sql, *rest))[1]):
        assert {status() for _ in range(20)} == {200}
    assert writes.count("INSERT") == 1


@pytest.mark.sqlite
def test_a_players_write_that_finds_no_room_counts_for_a_while(status, tab, owner, monkeypatch):
    form = tab.get("/tables/new/").form("#table-form").press(typed={"source": "Rain\n" + "Sun and wind\n" * 900})
    tab.client.raise_request_exception = False
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")
    try:
        assert form.press("Save").status == 503
        assert status() == 503
        monkeypatch.setattr(health, "FULL_SECONDS", 0)
        assert status() == 200
    finally:
        connection.close()


@pytest.mark.parametrize(
    "error", [OSError(errno.ENOSPC, "No space"), FileNotFoundError(errno.ENOENT, "No usable temporary directory found")]
)
def test_a_full_disk_in_any_view_gets_its_own_page(monkeypatch, error):
    def fail(*arguments):
        raise error

    monkeypatch.setattr("config.pages.render", fail)
    answer = Client(raise_request_exception=False).get("/credits/")
    assert (answer.status_code, "out of room" in answer.text) == (503, True)
