"""A body past the limit is refused before it is sent, so these tests never send one."""

import pytest

from campaigns.journal.bodies import USUAL_BODY
from tests.commands.installation import MB, Visitor, demo_player, first_answer


@pytest.fixture(scope="module")
def login(installation, server):
    return demo_player(installation, server)[0].cookie_header


@pytest.mark.parametrize("asks_first", [[], ["Expect: 100-continue"]], ids=["at once", "asking first"])
@pytest.mark.parametrize(
    ("path", "length"),
    [
        ("/accounts/login/", 4 * MB),
        ("/no-such-page/", 4 * MB),
        ("/tables/new/", 40 * MB),
        ("/campaigns/import/", 400 * MB),
    ],
)
def test_its_length_alone_gets_the_refusal(server, login, path, length, asks_first):
    assert first_answer(server, path, login, f"Content-Length: {length}", *asks_first) == 413


def offer_a_file(server, *headers):
    return first_answer(server, "/campaigns/import/", f"Content-Length: {40 * MB}", "Expect: 100-continue", *headers)


def test_an_address_for_files_takes_more_only_while_a_player_is_signed_in(installation, server):
    player, _ = demo_player(installation, server)
    login = player.cookie_header
    assert offer_a_file(server, login) == 100
    player.submit("/accounts/logout/")
    assert offer_a_file(server, login) == offer_a_file(server) == 413


def test_a_cookie_that_the_database_cannot_look_up_is_no_login(server):
    assert offer_a_file(server, r'Cookie: sessionid="a NUL \000 within"') == 413


@pytest.mark.sqlite
def test_a_database_that_fails_is_not_reported_as_a_file_too_large(fresh):
    with fresh.serving() as server:
        login = demo_player(fresh, server)[0].cookie_header
        assert fresh.run("migrate", "sessions", "zero").returncode == 0
        assert offer_a_file(server, login) == 100


@pytest.mark.parametrize("path", ["/accounts/login/", "/campaigns/import/"])
def test_a_strangers_body_of_no_stated_length_is_cut_off(server, path):
    head = f"{1000 * MB:x}\r\n".encode()
    body = head + b"a" * (USUAL_BODY * 5 // 4 - len(head))
    assert first_answer(server, path, "Transfer-Encoding: chunked", body=body) == 413


def test_a_little_too_much_gets_a_page_that_names_the_limit(server):
    answer = Visitor(server).submit("/accounts/login/", login="a" * USUAL_BODY)
    assert answer.status == 413
    assert "at most 2.5\xa0MB" in answer.text
