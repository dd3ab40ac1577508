"""A body past its limit is refused, and nothing of an upload is left on the disk."""

import resource
import socket
import sqlite3
from contextlib import closing
from uuid import uuid4

import psycopg
import pytest
from playwright.sync_api import expect

from campaigns.common.body_limits import MAX_BODY, USUAL_BODY
from tests.browser.conftest import browser_type_launch_args  # noqa: F401
from tests.commands import crowd
from tests.commands.installation import (
    MB,
    Visitor,
    connect,
    demo_player,
    eventually,
    first_answer,
    open_files,
    send_files,
)

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def player(installation, server):
    return demo_player(installation, server)[0]


@pytest.mark.parametrize("path", ["/accounts/login/", "/campaigns/import/"])
def test_past_the_servers_limit_its_length_alone_gets_the_refusal(server, player, path):
    assert first_answer(server, path, player.cookie_header, f"Content-Length: {MAX_BODY + 1}") == 413


@pytest.mark.parametrize("length", [USUAL_BODY, 9 * USUAL_BODY])
def test_too_much_for_its_address_gets_a_page_that_names_the_limit(server, length):
    answer = Visitor(server).submit("/accounts/login/", login="a" * length)
    assert answer.status == 413
    assert "at most 2.5\xa0MB" in answer.text


def test_a_browser_refuses_a_file_that_is_too_large_and_keeps_the_text(server, player, new_context, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(60 * MB)
    context = new_context()
    context.add_cookies(player.cookies)
    page = context.new_page()
    page.goto(f"{server.origin}/tables/new/")
    page.fill("[name=source]", "Rain and sun")
    page.set_input_files("[name=file]", tmp_path / "huge.csv")
    expect(page.locator("main .error")).to_have_text("“huge.csv” is larger than 10 MB, the limit for this file.")
    expect(page.locator("[name=source]")).to_have_value("Rain and sun")
    expect(page.locator("[name=file]")).to_have_value("")


def test_a_note_whose_body_is_cut_off_is_not_saved(installation, server):
    (player,) = crowd.gather(installation, 1, server)
    lines = [
        f"POST {player.address}notes/{uuid4()}/ HTTP/1.1",
        "Host: 127.0.0.1",
        f"Cookie: sessionid={player.session}; csrftoken={crowd.CSRF_TOKEN}",
        "Content-Type: application/x-www-form-urlencoded",
        "Content-Length: 999",
        "",
        f"csrfmiddlewaretoken={crowd.CSRF_TOKEN}&version=0&markdown=Half+of",
    ]
    with connect(server) as connection:
        connection.sendall("\r\n".join(lines).encode())
        connection.shutdown(socket.SHUT_WR)
        assert connection.recv(2**16) == b""
    player.write()
    crowd.audit(installation, [player])


def upload(player, length):
    return send_files(player, [b"a" * length])


def test_an_upload_on_a_full_disk_is_dropped_and_the_server_goes_on(installation, server):
    with installation.serving(PYTHONDONTWRITEBYTECODE="1") as full:
        player, _ = demo_player(installation, full)
        before = resource.prlimit(full.process.pid, resource.RLIMIT_FSIZE, (MB, resource.RLIM_INFINITY))
        with pytest.raises(ConnectionError), closing(upload(player, 20 * MB)) as connection:
            connection.getresponse()
        resource.prlimit(full.process.pid, resource.RLIMIT_FSIZE, before)
        with closing(upload(player, 5 * MB)) as connection:
            assert connection.getresponse().status in (302, 422)


def test_a_kill_leaves_nothing_of_an_upload(fresh, tmp_path):
    (folder := tmp_path / "temporary").mkdir()
    with fresh.serving(TMPDIR=str(folder)) as server:
        player, _ = demo_player(fresh, server)
        url = fresh.environment.get("DATABASE_URL")
        # The import then waits, with waitress's copy and Django's both open.
        with closing(psycopg.connect(url) if url else sqlite3.connect(fresh.folder / "afterword.sqlite3")) as other:
            other.execute("LOCK jobs_storedfile" if url else "BEGIN IMMEDIATE")
            with closing(upload(player, 4 * MB)):
                eventually(lambda: sum(name.startswith(str(folder)) for name in open_files(server)) == 2)
                server.kill()
    assert list(folder.iterdir()) == []
