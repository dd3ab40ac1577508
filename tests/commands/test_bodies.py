"""A body past the limit is refused before it is sent, so these tests never send one."""

import socket

import pytest

from campaigns.journal.bodies import USUAL_BODY
from tests.commands.installation import PATIENCE, Visitor

MB = 2**20


def first_answer(server, path, *headers, body=b""):
    lines = [f"POST {path} HTTP/1.1", "Host: 127.0.0.1", "Content-Type: application/x-www-form-urlencoded", *headers]
    with socket.create_connection(("127.0.0.1", int(server.port)), PATIENCE) as connection:
        connection.sendall("\r\n".join([*lines, "", ""]).encode() + body)
        with connection.makefile("rb") as answer:
            return int(answer.readline().split()[1])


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
def test_its_length_alone_gets_the_refusal(server, path, length, asks_first):
    assert first_answer(server, path, f"Content-Length: {length}", *asks_first) == 413


def test_an_address_for_files_takes_more(server):
    assert first_answer(server, "/campaigns/import/", f"Content-Length: {40 * MB}", "Expect: 100-continue") == 100


def test_a_body_of_no_stated_length_is_cut_off(server):
    head = f"{1000 * MB:x}\r\n".encode()
    body = head + b"a" * (USUAL_BODY * 5 // 4 - len(head))
    assert first_answer(server, "/accounts/login/", "Transfer-Encoding: chunked", body=body) == 413


def test_a_little_too_much_gets_a_page_that_names_the_limit(server):
    answer = Visitor(server).submit("/accounts/login/", login="a" * USUAL_BODY)
    assert answer.status == 413
    assert "at most 2.5\xa0MB" in answer.text
