"""What goes wrong under a running server."""

import random
import resource
import time
from contextlib import contextmanager

import psycopg
import pytest

from tests.commands import crowd
from tests.commands.cluster import own_cluster
from tests.commands.installation import Visitor

FULL_DISK = """
CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS
    $$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END $$;
CREATE CONSTRAINT TRIGGER full_disk AFTER UPDATE ON journal_campaign INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION full_disk()
"""


def test_fifty_players_for_a_minute(fresh):
    with fresh.serving() as server:
        players = crowd.gather(fresh, 50, server)
        with crowd.playing(players):
            time.sleep(60)
            crowd.await_steps(players, 1)
        assert server.log == ""
    assert max(crowd.statuses(players)) < 500
    assert {"face", "roll", "open-roll", "ask", "dice"} <= {move for player in players for move in player.moves}
    assert any(player.notes for player in players)
    crowd.audit(fresh, players)


def test_twenty_hard_kills_lose_nothing_that_was_acknowledged(fresh):
    chance, players = random.Random(1), []
    for _ in range(20):
        with fresh.serving() as server:
            players = players or crowd.gather(fresh, 4, server)
            for player in players:
                player.servers = [server]
            with crowd.playing(players, through_faults=True):
                crowd.await_steps(players, 1)
                time.sleep(chance.random() / 10)
                server.kill()
            assert server.log == ""
    with fresh.serving() as server:
        for player in players:
            player.servers = [server]
            player.catch_up()
    assert max(crowd.statuses(players)) < 500
    assert any(player.notes for player in players)
    crowd.audit(fresh, players)


@pytest.mark.postgresql
def test_the_server_recovers_from_a_restart_of_postgresql(fresh):
    with own_cluster() as cluster:
        fresh.environment["DATABASE_URL"] = cluster.url
        with fresh.serving() as server:
            players, monitor = crowd.gather(fresh, 10, server), Visitor(server)
            with crowd.playing(players):
                crowd.await_steps(players, 2)

            # While nobody plays, every connection goes stale, and no player may notice.
            cluster.stop("fast")
            cluster.start()
            players[0].roll()
            with crowd.playing(players):
                crowd.await_steps(players, 2)
            assert server.log == ""

            with crowd.playing(players, through_faults=True):
                crowd.await_steps(players, 1)
                cluster.stop("immediate")
                assert monitor.open("/health/").status == 503
                assert monitor.open("/credits/").status == 200
                assert monitor.sign_in("anyone", "a password").status == 503
                cluster.start()
                crowd.await_steps(players, 2)
            assert monitor.open("/health/").status == 200
            for player in players:
                player.catch_up()
            assert crowd.statuses(players)[503]
            assert "Traceback" not in server.log
        crowd.audit(fresh, players)


@contextmanager
def files_cannot_grow(installation, server):
    """The kernel refuses any write past the first 4 kB of a file, which leaves room for the log."""
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def commits_fail(installation, server):
    with psycopg.connect(installation.environment["DATABASE_URL"], autocommit=True) as connection:
        connection.execute(FULL_DISK)
        yield
        connection.execute("DROP FUNCTION full_disk CASCADE")


@contextmanager
def read_only(installation, server):
    """As when the address leads to a standby."""
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    with psycopg.connect(installation.environment["DATABASE_URL"], autocommit=True) as connection:
        connection.execute(f"ALTER DATABASE {connection.info.dbname} SET default_transaction_read_only = on")
        connection.execute(f"SELECT pg_terminate_backend(pid, 5000) {others}")
        yield
        connection.execute(f"ALTER DATABASE {connection.info.dbname} RESET default_transaction_read_only")
        connection.execute(f"SELECT pg_terminate_backend(pid, 5000) {others}")


@pytest.mark.parametrize(
    "fault",
    [
        pytest.param(files_cannot_grow, marks=pytest.mark.sqlite),
        pytest.param(commits_fail, marks=pytest.mark.postgresql),
        pytest.param(read_only, marks=pytest.mark.postgresql),
    ],
)
def test_a_failed_write_is_reported_and_never_called_saved(fresh, fault):
    # Python would keep a bytecode file that the limit has cut short.
    with fresh.serving(PYTHONDONTWRITEBYTECODE="1") as server:
        (player,) = crowd.gather(fresh, 1, server)
        player.roll()
        with fault(fresh, server):
            for attempt in (player.roll, player.undo, player.write):
                with pytest.raises(crowd.Unanswered, match="not be counted as saved"):
                    attempt()
        crowd.audit(fresh, [player])
        assert [" ERROR " in line for line in server.log.splitlines()] == [True] * 3, server.log
        player.catch_up()
        player.roll()
    assert (len(player.notes), player.moves[-2:]) == (1, ["dice", "dice"])
    crowd.audit(fresh, [player])
