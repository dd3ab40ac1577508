"""What goes wrong under a running server."""

import random
import resource
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psutil
import psycopg
import pytest

from config.serving import THREADS
from tests.commands import crowd
from tests.commands.cluster import own_cluster
from tests.commands.installation import FAULTY, MB, Visitor, demo_player, eventually

pytestmark = pytest.mark.slow

FULL_DISK = """
CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS
    $$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END $$;
CREATE CONSTRAINT TRIGGER full_disk AFTER UPDATE ON journal_campaign INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION full_disk()
"""


def of_requests(server):
    """The log, without the one line in which the worker tells of an outage."""
    lines = [line for line in server.log.splitlines() if "The worker waits for the database" not in line]
    assert len(server.log.splitlines()) - len(lines) <= 1
    return lines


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
            assert of_requests(server) == []

            with crowd.playing(players, through_faults=True):
                crowd.await_steps(players, 1)
                cluster.stop("immediate")
                assert monitor.open("/health/").status == 503
                assert monitor.open("/credits/").status == 200
                assert monitor.sign_in("anyone", "a password").status == 503
                cluster.start()
                crowd.await_steps(players, 2)
            eventually(lambda: monitor.open("/health/").status == 200)
            for player in players:
                player.catch_up()
            assert crowd.statuses(players)[503]
            assert demo_player(fresh, server)[0].download("/accounts/download/").content.startswith(b"PK")
            assert "Traceback" not in server.log
        crowd.audit(fresh, players)


@contextmanager
def files_cannot_grow(installation, server):
    """The kernel refuses any write past the first 4 kB of a file, which leaves room for the log."""
    for pid in (pids := (server.process.pid, server.worker.pid)):
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
    yield
    for pid in pids:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)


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
        assert [" ERROR " in line for line in of_requests(server)] == [True] * 3, server.log
        player.catch_up()
        player.roll()
    assert (len(player.notes), player.moves[-2:]) == (1, ["dice", "dice"])
    crowd.audit(fresh, [player])


@pytest.mark.parametrize(
    "fault",
    [pytest.param(files_cannot_grow, marks=pytest.mark.sqlite), pytest.param(read_only, marks=pytest.mark.postgresql)],
)
def test_without_writes_sign_in_and_health_say_so_and_players_still_read(fresh, fault):
    with fresh.serving(PYTHONDONTWRITEBYTECODE="1", **FAULTY) as server:
        (player, plays), visitor = demo_player(fresh, server), Visitor(server)
        wanted = ["/campaigns/", "/tables/", "/search/?q=the", "/accounts/download/", f"{plays[0]}forecast/"]
        wanted += [play + rest for play in plays for rest in ("", "journal/", "archive.zip", "download/?format=epub")]
        with fault(fresh, server):
            refused = visitor.sign_in("anyone", "a password")
            assert (refused.status, "cannot use its database" in refused.text) == (503, True)
            assert visitor.open("/health/").status == 503
            assert ["the database cannot be used" in line for line in of_requests(server)] == [True] * 2
            answers = {address: player.open(address) for address in wanted}
            assert {address: each.status for address, each in answers.items()} == dict.fromkeys(wanted, 200)
            assert sum("Content-Disposition" in each.headers for each in answers.values()) == 7
            assert len(visitor.open("/answer_at_length/").content) == 7 * MB
            assert len(visitor.open("/file_at_length/").content) == 40 * MB
        eventually(lambda: visitor.open("/health/").status == 200)


@pytest.mark.postgresql
def test_health_hears_of_a_full_database_that_still_takes_small_writes(fresh):
    with fresh.serving() as server:
        (player,) = crowd.gather(fresh, 1, server)
        with commits_fail(fresh, server):
            assert Visitor(server).open("/health/").status == 200
            with pytest.raises(crowd.Unanswered):
                player.roll()
            assert Visitor(server).open("/health/").status == 503


def test_health_tells_of_a_stuck_lock_and_the_writes_that_wait_for_it_land(fresh):
    url = fresh.environment.get("DATABASE_URL")
    with fresh.serving() as server, ThreadPoolExecutor(THREADS) as pool:
        players = crowd.gather(fresh, THREADS - 1, server)
        with closing(psycopg.connect(url) if url else sqlite3.connect(fresh.folder / "afterword.sqlite3")) as other:
            other.execute("LOCK journal_campaign IN EXCLUSIVE MODE" if url else "BEGIN IMMEDIATE")
            writes = [pool.submit(player.write) for player in players]
            # The first check gives them all the time to arrive.
            assert [Visitor(server).open("/health/").status for _ in range(2)] == [503] * 2
            assert not any(each.done() for each in writes)
        for each in writes:
            each.result()
        eventually(lambda: Visitor(server).open("/health/").status == 200)


@pytest.mark.parametrize("fault", ["eat_memory", "fail_to_roll_back", "leave_open"])
def test_a_transaction_that_runs_out_of_memory_keeps_no_lock_and_no_row(fresh, fault):
    with fresh.serving(**FAULTY) as server:
        (player,) = crowd.gather(fresh, 1, server)
        player.roll()
        process = psutil.Process(server.process.pid)
        process.rlimit(resource.RLIMIT_AS, (process.memory_info().vms + 50 * MB, resource.RLIM_INFINITY))
        answer = Visitor(server).open(f"/{fault}/")
        process.rlimit(resource.RLIMIT_AS, (resource.RLIM_INFINITY,) * 2)
        assert (answer.status, "Something went wrong" in answer.text) == (500, True)
        # Before any other request, and only if the name is neither stored nor locked.
        fresh.output("adduser", "half-done")
        for _ in range(2 * THREADS):
            player.write()
    crowd.audit(fresh, [player])
