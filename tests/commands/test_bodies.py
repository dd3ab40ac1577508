"""A body past the limit is refused before it is sent, with a page that a browser shows."""

import resource
import sqlite3
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import psycopg
import pytest
from playwright.sync_api import expect

from campaigns.common.body_limits import USUAL_BODY
from config.serving.channel import UPLOADS_AT_ONCE
from tests.browser.conftest import browser_type_launch_args  # noqa: F401
from tests.commands.installation import (
    MB,
    PATIENCE,
    Visitor,
    connect,
    demo_player,
    eventually,
    first_answer,
    open_files,
)

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def player(installation, server):
    return demo_player(installation, server)[0]


@pytest.fixture
def login(player):
    return player.cookie_header


@pytest.mark.parametrize("asks_first", [[], ["Expect: 100-continue"]], ids=["at once", "asking first"])
@pytest.mark.parametrize(
    ("path", "length"),
    [
        ("/accounts/login/", 4 * MB),
        ("/tables/new/", 40 * MB),
        ("/campaigns/import/", 1200 * MB),
    ],
)
def test_its_length_alone_gets_the_refusal(server, login, path, length, asks_first):
    assert first_answer(server, path, login, f"Content-Length: {length}", *asks_first) == 413


def test_so_does_an_unknown_address(server, login):
    assert first_answer(server, "/no-such-page/", login, f"Content-Length: {4 * MB}") == 404


def offer_a_file(server, *headers):
    return first_answer(server, "/campaigns/import/", f"Content-Length: {40 * MB}", "Expect: 100-continue", *headers)


def test_an_address_for_files_takes_more_only_while_a_player_is_signed_in(installation, server):
    player, _ = demo_player(installation, server)
    login = player.cookie_header
    assert offer_a_file(server, login) == 100
    player.submit("/accounts/logout/")
    assert offer_a_file(server, login) == offer_a_file(server) == 302


def test_a_cookie_that_the_database_cannot_look_up_is_no_login(server):
    assert offer_a_file(server, r'Cookie: sessionid="a NUL \000 within"') == 302


@pytest.mark.sqlite
def test_a_database_that_fails_is_not_reported_as_a_file_too_large(fresh):
    with fresh.serving() as server:
        login = demo_player(fresh, server)[0].cookie_header
        assert fresh.run("migrate", "sessions", "zero").returncode == 0
        assert offer_a_file(server, login) == 503


@pytest.mark.parametrize(("path", "status"), [("/accounts/login/", 413), ("/campaigns/import/", 302)])
def test_a_strangers_body_of_no_stated_length_is_cut_off(server, path, status):
    head = f"{1000 * MB:x}\r\n".encode()
    body = head + b"a" * USUAL_BODY
    assert first_answer(server, path, "Transfer-Encoding: chunked", body=body) == status


@pytest.mark.parametrize("length", [USUAL_BODY, 20 * USUAL_BODY])
def test_too_much_gets_a_page_that_names_the_limit(server, length):
    answer = Visitor(server).submit("/accounts/login/", login="a" * length)
    assert answer.status == 413
    assert "at most 2.5\xa0MB" in answer.text


def test_an_address_that_is_too_long_gets_a_page(server):
    answer = Visitor(server).open("/search/?q=" + "a" * MB)
    assert (answer.status, "That address is too long" in answer.text) == (431, True)


def test_a_browser_shows_the_refusal_and_still_has_the_text_on_going_back(server, player, new_context, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(60 * MB)
    context = new_context()
    context.add_cookies(player.cookies)
    page = context.new_page()
    page.goto(f"{server.origin}/tables/new/")
    page.fill("[name=source]", "Rain and sun")
    # Choosing a file sends the form.
    with page.expect_navigation(timeout=PATIENCE * 1000):
        page.set_input_files("[name=file]", tmp_path / "huge.csv")
    expect(page.locator("main")).to_contain_text("This page takes at most 10.0")
    page.go_back()
    expect(page.locator("[name=source]")).to_have_value("Rain and sun")


def begin_upload(server, login, length):
    connection = connect(server)
    lines = ["POST /campaigns/import/ HTTP/1.1", "Host: 127.0.0.1", login, f"Content-Length: {length}"]
    connection.sendall("\r\n".join([*lines, "Expect: 100-continue", "", ""]).encode())
    return connection


def status_on(connection):
    return int(connection.recv(12).split()[1])


def test_an_account_sends_only_a_few_large_files_at_once(installation, server, login):
    own = demo_player(installation, server)[0].cookie_header
    with ExitStack() as held:
        statuses = [
            status_on(held.enter_context(begin_upload(server, own, 9 * MB))) for _ in range(UPLOADS_AT_ONCE + 1)
        ]
        assert statuses == [100] * UPLOADS_AT_ONCE + [429]
        assert offer_a_file(server, login) == 100
    eventually(lambda: offer_a_file(server, own) == 100)


@pytest.mark.postgresql
def test_a_login_that_hangs_in_the_database_stalls_no_other_visitor(installation, server, login):
    with psycopg.connect(installation.environment["DATABASE_URL"]) as other:
        other.execute("LOCK django_session")
        with begin_upload(server, login, 9 * MB) as waiting:
            eventually(lambda: other.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone())
            assert Visitor(server).open("/credits/").status == 200
            other.rollback()
            assert status_on(waiting) == 100


def upload(server, player, length):
    """The connection, on which the answer is still to be read."""
    token = player.page("/campaigns/import/").select_one("[name=csrfmiddlewaretoken]")["value"]
    body = (
        b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.json"\r\n\r\n' + b"a" * length + b"\r\n--b--"
    )
    headers = {"Cookie": player.cookie_header.removeprefix("Cookie: "), "X-CSRFToken": token}
    connection = HTTPConnection("127.0.0.1", int(server.port), timeout=PATIENCE)
    connection.request(
        "POST", "/campaigns/import/", body, headers | {"Content-Type": "multipart/form-data; boundary=b"}
    )
    return connection


def test_an_upload_on_a_full_disk_gets_a_page_and_one_line_in_the_log(installation, server):
    with installation.serving(PYTHONDONTWRITEBYTECODE="1") as full:
        player, _ = demo_player(installation, full)
        before = resource.prlimit(full.process.pid, resource.RLIMIT_FSIZE, (MB, resource.RLIM_INFINITY))
        with closing(upload(full, player, 20 * MB)) as connection:
            answer = connection.getresponse()
            assert (answer.status, b"out of room" in answer.read()) == (503, True)
        assert len(full.log.splitlines()) == 1, full.log
        resource.prlimit(full.process.pid, resource.RLIMIT_FSIZE, before)
        with closing(upload(full, player, 20 * MB)) as connection:
            assert connection.getresponse().status == 422


def test_a_kill_leaves_nothing_of_an_upload(fresh, tmp_path):
    (folder := tmp_path / "temporary").mkdir()
    with fresh.serving(TMPDIR=str(folder)) as server:
        player, _ = demo_player(fresh, server)
        url = fresh.environment.get("DATABASE_URL")
        # The import then waits, with waitress's copy and Django's both open.
        with closing(psycopg.connect(url) if url else sqlite3.connect(fresh.folder / "afterword.sqlite3")) as other:
            other.execute("LOCK afterword_cache" if url else "BEGIN IMMEDIATE")
            with closing(upload(server, player, 4 * MB)):
                eventually(lambda: sum(name.startswith(str(folder)) for name in open_files(server)) == 2)
                server.kill()
    assert list(folder.iterdir()) == []
