"""The real worker, beside a real server."""

import signal
import sqlite3
import subprocess
from contextlib import closing, contextmanager

import psutil
import psycopg
import pytest

from tests.archives.campaigns import FROZEN
from tests.commands import crowd
from tests.commands.installation import PATIENCE, Visitor, demo_player, eventually, send_files
from tests.helpers.archiving import members

pytestmark = pytest.mark.slow


def ask(installation, query):
    url = installation.environment.get("DATABASE_URL")
    with closing(psycopg.connect(url) if url else sqlite3.connect(installation.folder / "afterword.sqlite3")) as own:
        return own.execute(query).fetchone()[0]


def has_gone(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


@contextmanager
def without_its_worker(server):
    """Frozen before it has begun anything."""
    eventually(lambda: server.worker)
    (worker := server.worker).suspend()
    yield
    worker.resume()


def test_a_worker_that_is_killed_in_an_import_is_replaced_and_the_import_is_made_once(fresh):
    with fresh.serving() as server:
        player, _ = demo_player(fresh, server)
        eventually(lambda: player.open("/health/").text == "ok\n")
        (other,) = crowd.gather(fresh, 1, server)
        before = ask(fresh, "SELECT count(*) FROM journal_campaign")
        with crowd.playing([other]):
            connection = send_files(player, [FROZEN / "postfactum-3.json"] * 8)
            eventually(lambda: ask(fresh, "SELECT count(*) FROM journal_campaign WHERE importing"))
            server.worker.kill()
            with closing(connection):
                page = player.await_job(player.open(connection.getresponse().headers["Location"]))
        assert "Imported 8 campaigns." in page.text
        assert ask(fresh, "SELECT count(*) FROM journal_campaign") == before + 8
        assert ask(fresh, "SELECT deaths FROM jobs_job") == 1
        assert ask(fresh, "SELECT count(*) FROM jobs_piece") == 0
        assert [line.partition(": ")[2] for line in server.log.splitlines()] == [
            "The worker ended with status -9, and is started again."
        ]
    crowd.audit(fresh, [other])


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_the_worker_ends_with_its_server_and_another_finishes_its_book(fresh, ending):
    with fresh.serving() as server:
        player, plays = demo_player(fresh, server)
        worker = server.worker
        connection = player.begin(f"{plays[0]}download/?format=pdf&dice=on")
        eventually(worker.children)
        (press,) = worker.children()
        press.suspend()
        server.process.send_signal(ending)
        eventually(lambda: has_gone(worker) and has_gone(press))
        connection.close()
        assert (server.process.wait(PATIENCE), server.log) == (0 if ending == signal.SIGTERM else -ending, "")
    assert ask(fresh, "SELECT state FROM jobs_job") == "waiting"
    with fresh.starting([fresh.program, "worker"]) as alone:
        eventually(lambda: ask(fresh, "SELECT state FROM jobs_job") == "done")
        alone.process.send_signal(signal.SIGINT)
        assert (alone.process.wait(PATIENCE), alone.log) == (0, "")
    assert bytes(ask(fresh, "SELECT content FROM jobs_piece")).startswith(b"%PDF-")


@pytest.mark.postgresql
def test_a_server_whose_worker_is_stuck_is_served_by_anothers(fresh):
    with fresh.serving() as server, without_its_worker(server):
        player, plays = demo_player(fresh, server)
        assert "no worker runs" in Visitor(server).open("/health/").text
        waiting = player.open(f"{plays[0]}archive.zip")
        assert "Waiting its turn" in waiting.text
        with fresh.starting([fresh.program, "worker"]):
            assert b'"afterword-campaign"' in members(player.await_job(waiting).content)["campaign.json"]
            assert Visitor(server).open("/health/").text == "ok\n"


@pytest.mark.sqlite
def test_a_damaged_queue_is_named_and_no_job_is_lost_with_it(fresh):
    (queue := fresh.folder / "queue.sqlite3").write_bytes(b"Not a database. " * 99)
    with fresh.serving() as server:
        player, plays = demo_player(fresh, server)
        waiting = player.open(f"{plays[0]}archive.zip")
        eventually(lambda: "Delete queue.sqlite3" in server.log)
        assert ("no worker runs" in player.open("/health/").text, len(server.log.splitlines())) == (True, 1)
    queue.unlink()
    with fresh.serving(["--port", server.port]):
        assert b'"afterword-campaign"' in members(player.await_job(waiting).content)["campaign.json"]


def test_a_second_signal_does_not_cut_the_wait_for_the_worker_short(fresh):
    with fresh.serving() as server:
        eventually(lambda: Visitor(server).open("/health/").text == "ok\n")
        (worker := server.worker).suspend()
        try:
            for _ in range(2):
                server.process.terminate()
                with pytest.raises(subprocess.TimeoutExpired):
                    server.process.wait(1.5)
        finally:
            worker.resume()
        assert (server.process.wait(PATIENCE), server.log) == (0, "")
