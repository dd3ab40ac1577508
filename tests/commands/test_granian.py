"""`config.wsgi` under another server, as an operator would run it."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from uuid import uuid4

import psycopg
import pytest

from tests.commands import crowd
from tests.commands.installation import FAULTY, Visitor, connect, eventually, free_port, open_files

pytestmark = pytest.mark.slow


@contextmanager
def granian(installation, *options):
    installation.output("prepare")
    port = free_port()
    command = [installation.program.with_name("granian"), "--interface", "wsgi", "--port", port, *options]
    with installation.starting([*command, "config.wsgi:application"], **FAULTY) as server:
        server.origin = f"http://127.0.0.1:{port}"

        def is_up():
            with suppress(OSError):
                return Visitor(server).open("/health/").status == 200

        eventually(is_up)
        yield server


def test_a_thread_that_is_retired_closes_its_connection(fresh):
    def count():
        if url := fresh.environment.get("DATABASE_URL"):
            with psycopg.connect(url) as own:
                mine = "datname = current_database() AND backend_type = 'client backend'"
                return own.execute(f"SELECT count(*) - 1 FROM pg_stat_activity WHERE {mine}").fetchone()[0]
        return sum(name.endswith("sqlite3-wal") for name in open_files(server))

    with granian(fresh, "--blocking-threads", "4", "--blocking-threads-idle-timeout", "5") as server:
        for _ in range(2):
            with ThreadPoolExecutor(4) as pool:
                assert list(pool.map(lambda _: Visitor(server).open("/meet/").status, range(4))) == [200] * 4
            assert count() == 4
            eventually(lambda: count() == 1)
        assert server.log == ""


def test_a_note_whose_body_is_cut_off_is_not_saved(fresh):
    with granian(fresh, "--blocking-threads", "1") as server:
        (player,) = crowd.gather(fresh, 1, server)
        lines = [
            f"POST {player.address}notes/{uuid4()}/ HTTP/1.1",
            "Host: 127.0.0.1",
            f"Cookie: sessionid={player.session}; csrftoken={crowd.CSRF_TOKEN}",
            "Content-Type: application/x-www-form-urlencoded",
            "Content-Length: 999",
            "Expect: 100-continue",
        ]
        with connect(server) as connection:
            connection.sendall("\r\n".join([*lines, "", ""]).encode())
            assert connection.recv(12) == b"HTTP/1.1 100"
            connection.sendall(f"csrfmiddlewaretoken={crowd.CSRF_TOKEN}&version=0&markdown=Half+of".encode())
            connection.shutdown(socket.SHUT_WR)
            while connection.recv(2**16):
                pass
        player.write()
        crowd.audit(fresh, [player])
