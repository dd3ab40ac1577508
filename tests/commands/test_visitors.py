"""No one visitor keeps the server from the others."""

from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from config.serving import THREADS
from tests.commands import crowd
from tests.commands.installation import FAULTY, PATIENCE, Visitor, connect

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
def test_fifty_slow_connections_do_not_stop_play(installation, faulty, sent):
    (player,) = crowd.gather(installation, 1, faulty)
    with ExitStack() as held:
        for _ in range(50):
            held.enter_context(connect(faulty)).sendall(sent)
        player.roll()
        player.write()
    assert player.moves[-1] == "dice"


@pytest.mark.parametrize(
    ("path", "count"), [("/answer_at_length/", 2), ("/stream_at_length/", 1), ("/file_at_length/", 1)]
)
def test_visitors_who_never_read_hold_no_thread(faulty, path, count):
    with ExitStack() as held:
        for _ in range(THREADS):
            connection = held.enter_context(connect(faulty))
            connection.sendall(get(path) * count)
            assert connection.recv(12) == b"HTTP/1.1 200"
        assert Visitor(faulty).open("/credits/").status == 200


def test_one_connection_serves_request_after_request(faulty):
    with closing(HTTPConnection("127.0.0.1", int(faulty.port), timeout=PATIENCE)) as connection:
        for _ in range(100):
            connection.request("GET", "/manifest.webmanifest")
            answer = connection.getresponse()
            assert (answer.status, answer.will_close) == (200, False)
            answer.read()
