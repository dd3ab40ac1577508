"""No one visitor keeps the server from the others."""

import socket
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import pytest

from config.serving.server import CONNECTIONS, THREADS
from tests.commands.installation import FAULTY, PATIENCE, Visitor, connect, eventually

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def faulty(installation, server):
    with installation.serving(**FAULTY) as running:
        yield running


def get(path):
    return f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode()


@pytest.mark.parametrize(
    "sent", [b"", b"GET / HT", b"POST /theme/ HTTP/1.1\r\nContent-Length: 9\r\n\r\na"], ids=["idle", "head", "body"]
)
def test_slow_connections_make_room_for_others(faulty, sent):
    with ExitStack() as held:
        other = held.enter_context(socket.create_connection(("127.0.0.1", faulty.port), PATIENCE, ("127.0.0.2", 0)))
        for _ in range(CONNECTIONS + 120):
            held.enter_context(connect(faulty)).sendall(sent)
        assert Visitor(faulty).open("/credits/").status == 200
        # It is the oldest and the quietest, but its address holds no other.
        other.sendall(get("/credits/"))
        assert other.recv(12) == b"HTTP/1.1 200"


@pytest.mark.parametrize(("path", "count"), [("/answer_at_length/", 2), ("/stream_at_length/", 1)])
def test_visitors_who_never_read_hold_no_thread(faulty, path, count):
    with ExitStack() as held:
        for _ in range(THREADS):
            connection = held.enter_context(connect(faulty))
            connection.sendall(get(path) * count)
            assert connection.recv(12) == b"HTTP/1.1 200"
        assert Visitor(faulty).open("/credits/").status == 200


def test_requests_sent_far_ahead_are_not_answered(faulty):
    with connect(faulty) as connection:
        connection.sendall(get("/credits/") * 50)
        with connection.makefile("rb") as answers:
            assert 2 <= answers.read().count(b"HTTP/1.1 200") <= 3


def test_one_connection_serves_request_after_request(faulty):
    with closing(HTTPConnection("127.0.0.1", int(faulty.port), timeout=PATIENCE)) as connection:
        for _ in range(100):
            connection.request("GET", "/manifest.webmanifest")
            answer = connection.getresponse()
            assert (answer.status, answer.will_close) == (200, False)
            answer.read()


def test_a_view_learns_that_its_visitor_has_gone(installation, faulty):
    with connect(faulty) as connection:
        connection.sendall(get("/await_leaving/"))
        eventually((installation.folder / "begun").exists)
        assert not (installation.folder / "left").exists()
    eventually((installation.folder / "left").exists)


def test_what_follows_a_refused_head_is_never_read_as_a_request(installation, faulty):
    with connect(faulty) as connection:
        connection.sendall(
            b"POST /theme/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 9999999\r\n\r\n" + get("/") * 9
        )
        with suppress(OSError):
            connection.sendall(get("/") * 999)
        with connection.makefile("rb") as answers:
            assert [line for line in answers if b"HTTP/1.1 " in line] == [b"HTTP/1.1 413 Request Entity Too Large\r\n"]
