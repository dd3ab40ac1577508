"""Behind a proxy that speaks HTTPS, and not."""

from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.commands.installation import PATIENCE, Visitor

pytestmark = pytest.mark.slow

PUBLIC = {"AFTERWORD_URL": "https://journal.example"}
SECURE = {"X-Forwarded-Proto": "https"}


def get(server, path, headers):
    with closing(HTTPConnection("127.0.0.1", int(server.port), timeout=PATIENCE)) as connection:
        connection.request("GET", path, headers={"Host": "journal.example"} | headers)
        return connection.getresponse()


def sign_ups(server, forwarded):
    """The status of an empty sign-up from each of those addresses."""
    visitor = Visitor(server)
    token = visitor.page("/accounts/signup/").select_one("[name=csrfmiddlewaretoken]")["value"]
    for each in forwarded:
        visitor.headers = {"X-Forwarded-For": each}
        yield visitor.open("/accounts/signup/", {"csrfmiddlewaretoken": token}).status


@pytest.mark.parametrize("proxies", ["0", "1"])
def test_the_deployment_check_is_clean(installation, proxies):
    found = installation.output("check", "--deploy", "--fail-level", "WARNING", AFTERWORD_PROXIES=proxies, **PUBLIC)
    assert "no issues" in found


def test_the_forwarded_scheme_is_believed_when_configured(installation, server):
    with installation.serving(AFTERWORD_PROXIES="1", **PUBLIC) as proxied:
        secure, plain = get(proxied, "/accounts/login/", SECURE), get(proxied, "/accounts/login/", {})
        assert get(proxied, "/health/", {"Host": "127.0.0.1"}).status == 200
        assert get(proxied, "/", SECURE | {"Host": "other.example", "X-Forwarded-Host": "localhost"}).status == 400
    assert secure.status == 200
    assert "max-age=31536000" in secure.headers["Strict-Transport-Security"]
    assert "Secure" in secure.headers["Set-Cookie"]
    assert (plain.status, plain.headers["Location"]) == (301, "https://journal.example/accounts/login/")


def test_the_forwarded_scheme_is_not_believed_otherwise(installation, server):
    with installation.serving(**PUBLIC) as direct:
        assert direct.process.stdout.readline() == "Its public address is https://journal.example/\n"
        answer = get(direct, "/accounts/login/", SECURE)
    assert answer.status == 200
    assert "Strict-Transport-Security" not in answer.headers


def test_a_forwarded_address_is_not_believed_unless_configured(fresh):
    with fresh.serving(AFTERWORD_SIGNUP="1") as direct:
        assert list(sign_ups(direct, [f"192.0.2.{n}" for n in range(21)])) == [200] * 20 + [429]


def test_a_proxy_that_nobody_declared_closes_sign_up(server):
    assert Visitor(server, {"X-Forwarded-For": "192.0.2.1"}).page("/accounts/signup/").h1.text == "Sign-up is closed"


def test_only_the_address_that_the_outermost_proxy_saw_is_believed(installation, server):
    with installation.serving(AFTERWORD_PROXIES="2", AFTERWORD_SIGNUP="1") as proxied:
        claims = [f"192.0.2.{n}, 198.51.100.1, 203.0.113.{n}" for n in range(21)]
        assert list(sign_ups(proxied, claims)) == [200] * 20 + [429]
        others = ["198.51.100.2, 203.0.113.1", "2001:db8::1, 203.0.113.1"]
        unreadable = ["198.51.100.1", "unknown, 203.0.113.1", ","]
        assert list(sign_ups(proxied, others + unreadable)) == [200] * 5
        assert proxied.log == ""
