"""What the WSGI application refuses before Django parses it."""

from io import BytesIO
from wsgiref.util import setup_testing_defaults

import pytest
from django.core import signals
from django.db import close_old_connections
from django.urls import reverse

from config.http.handler import Handler

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def ask():
    def ask(body=b"", **given):
        environ, statuses = {"PATH_INFO": "/credits/", "wsgi.input": BytesIO(body)} | given, []
        setup_testing_defaults(environ)
        page = b"".join(Handler()(environ, lambda status, headers: statuses.append(int(status[:3]))))
        return *statuses, page.decode()

    signals.request_started.disconnect(close_old_connections)
    yield ask
    signals.request_started.connect(close_old_connections)


@pytest.mark.parametrize("name", ["PATH_INFO", "QUERY_STRING", "HTTP_COOKIE", "HTTP_REFERER", "CONTENT_TYPE"])
def test_a_head_has_a_limit(ask, name):
    status, page = ask(**{name: "/" + "a" * (256 if name == "CONTENT_TYPE" else 2**16)})
    assert (status, "That address is too long" in page) == (431, True)
    assert ask(**{name: "/" + "a" * (255 if name == "CONTENT_TYPE" else 65_000)})[0] in (200, 404)


@pytest.mark.parametrize("parameter", ["charset=punycode", "charset=hex", "charset*=utf-8''idna", "a*=none''%41"])
def test_text_is_utf_8_or_refused(ask, parameter):
    status, page = ask(CONTENT_TYPE=f"multipart/form-data; {parameter}", QUERY_STRING="a=b")
    assert (status, "could not be read" in page) == (400, True)
    assert ask(CONTENT_TYPE="text/plain; charset=UTF-8")[0] == 200


def test_a_cookie_with_escapes_is_passed_over_and_its_neighbours_count(ask):
    assert 'data-theme="system"' in ask(HTTP_COOKIE=r'theme="d\141rk"')[1]
    status, page = ask(HTTP_COOKIE=r'sessionid="a NUL \000 within"; theme=dark')
    assert (status, 'data-theme="dark"' in page) == (200, True)


def test_a_body_that_ends_early_is_refused(ask):
    body = f"csrfmiddlewaretoken={'x' * 32}&theme=dark".encode()
    post = {"REQUEST_METHOD": "POST", "PATH_INFO": "/theme/", "CONTENT_TYPE": "application/x-www-form-urlencoded"}
    post["HTTP_COOKIE"] = f"csrftoken={'x' * 32}"
    assert [ask(body, CONTENT_LENGTH=str(len(body) + more), **post)[0] for more in (0, 1)] == [302, 400]


def test_a_public_page_takes_little_in_parts(client):
    sizes = (250_000, 270_000)
    assert [client.post(reverse("theme"), {"theme": "a" * size}).status_code for size in sizes] == [302, 413]


@pytest.mark.parametrize(
    ("path", "host", "status"),
    [
        ("/no-such-page/", "localhost", 404),
        ("/accounts/no-such-page/", "localhost", 404),
        ("/campaigns/import/", "other.example", 400),
    ],
)
def test_a_body_that_reaches_no_view_is_never_read(ask, tab, path, host, status):
    body, cookies = BytesIO(b"a" * 999), f"csrftoken={'x' * 32}; sessionid={tab.client.session.session_key}"
    post = {"REQUEST_METHOD": "POST", "CONTENT_TYPE": "application/x-www-form-urlencoded", "CONTENT_LENGTH": "999"}
    answer = ask(PATH_INFO=path, HTTP_HOST=host, HTTP_COOKIE=cookies, **post, **{"wsgi.input": body})
    assert (answer[0], body.tell()) == (status, 0)
