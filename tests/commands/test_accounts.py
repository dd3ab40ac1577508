"""What the operator does for players, and mail through a real SMTP server."""

import re
from email import message_from_bytes, policy
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.commands.installation import Visitor, eventually, free_port
from tests.helpers.factories import PASSWORD

NEW_PASSWORD = "further still from home"
RESET = "/accounts/password/reset/"


@pytest.fixture
def mail():
    """It takes mail only from `post@office` with the password `p:ss/word`."""
    box = SimpleNamespace(letters=[], port=int(free_port()), answer="250 OK")

    async def take(server, session, envelope):
        box.letters.append((envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.default)))
        return box.answer

    def check(server, session, envelope, mechanism, login):
        return AuthResult(success=tuple(login) == (b"post@office", b"p:ss/word"), handled=False)

    options = {"authenticator": check, "auth_required": True, "auth_require_tls": False, "ready_timeout": 60}
    controller = Controller(SimpleNamespace(handle_DATA=take), "127.0.0.1", box.port, **options)
    controller.start()
    yield box
    controller.stop()


def choose_password(server, link, password):
    return Visitor(server).submit(link, password1=password, password2=password)


def signs_in(server, name, password):
    visitor = Visitor(server)
    visitor.sign_in(name, password)
    return visitor.is_signed_in


@pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS")
@pytest.mark.slow
def test_a_password_is_reset_by_email(fresh, mail):
    variables = {
        "AFTERWORD_EMAIL_URL": f"smtp://post%40office:p%3Ass%2Fword@127.0.0.1:{mail.port}",
        "AFTERWORD_EMAIL_FROM": "Afterword <journal@example.org>",
        "AFTERWORD_URL": "http://journal.example",
        "AFTERWORD_SIGNUP": "1",
    }
    with fresh.serving(**variables) as mailing:
        owner = Visitor(mailing)
        owner.submit("/accounts/signup/", username="Élodie", password1=PASSWORD, email="Elodie@example.org")
        eventually(lambda: mail.letters)
        owner.submit(re.search(r"http://journal\.example(/\S+)", mail.letters.pop()[1].get_content())[1])
        unknown, known = (Visitor(mailing).submit(RESET, email=f"{name}@example.org") for name in ("nobody", "ELODIE"))
        assert unknown.url == known.url == f"{mailing.origin}{RESET}done/"
        eventually(lambda: mail.letters)
        ((recipients, letter),) = mail.letters
        assert (recipients, letter["From"]) == (["elodie@example.org"], variables["AFTERWORD_EMAIL_FROM"])
        assert "“Élodie”" in letter.get_content()
        link = re.search(r"http://journal\.example(/\S+)", letter.get_content())[1]
        choose_password(mailing, link, NEW_PASSWORD)
        assert signs_in(mailing, "Élodie", NEW_PASSWORD)
        assert not signs_in(mailing, "Élodie", PASSWORD)
        assert not owner.is_signed_in
        assert "This link is spent" in Visitor(mailing).open(link).text
        assert mailing.log == ""

        mail.answer = "452 Out of room"
        assert Visitor(mailing).submit(RESET, email="elodie@example.org").url == unknown.url
        eventually(lambda: "Out of room" in mailing.log)


@pytest.mark.slow
def test_without_email_a_command_resets_it(installation, server):
    assert "afterword resetpassword" in Visitor(server).open(RESET).text
    Visitor(server).submit("/accounts/signup/", username="Çelik", password1=PASSWORD)
    link = installation.output("resetpassword", "ÇELIK", AFTERWORD_PORT=server.port).strip()
    choose_password(server, link, NEW_PASSWORD)
    assert signs_in(server, "Çelik", NEW_PASSWORD)
    assert "This link is spent" in Visitor(server).open(link).text
    assert "No account has the name" in installation.refusal("resetpassword", "nobody")


@pytest.mark.slow
def test_where_sign_up_is_closed_the_operator_adds_accounts(installation, server):
    with installation.serving(AFTERWORD_SIGNUP="0") as closed:
        visitor = Visitor(closed)
        for address in ("/", "/accounts/login/", "/rules/"):
            assert not visitor.page(address).select("a[href*='/signup/']")
        assert "Sign-up is closed" in visitor.submit("/accounts/signup/", username="Di", password1=PASSWORD).text
        choose_password(closed, installation.output("adduser", "Di", AFTERWORD_PORT=closed.port).strip(), PASSWORD)
        visitor.sign_in("di", PASSWORD)
        assert visitor.is_signed_in
        assert visitor.open("/admin/").status == 404
        assert "has the name 'DI' already" in installation.refusal("adduser", "DI")
        installation.output("adduser", "DI", "--admin")
        assert visitor.page("/admin/").select("a[href='/admin/accounts/user/']")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("host", "variables"),
    [("0.0.0.0", {}), ("127.0.0.1", {"AFTERWORD_PROXIES": "1"}), ("127.0.0.1", {"AFTERWORD_URL": "http://a.example"})],
    ids=["every interface", "a proxy", "a public address"],
)
def test_a_server_that_reaches_further_lets_in_only_whom_it_has_printed_a_link_for(fresh, host, variables):
    def sign_up(address, name):
        visitor = Visitor(server)
        visitor.submit(urlsplit(address).path, username=name, password1=PASSWORD)
        return visitor

    with fresh.serving(("serve", "--host", host, "--port", "0"), **variables) as server:
        first = server.printed("Sign-up is closed").rpartition(" ")[2]
        assert first.startswith(variables.get("AFTERWORD_URL", server.origin))
        assert fresh.output("invite").strip() == first
        assert not sign_up("/accounts/signup/", "Stranger").is_signed_in
        assert sign_up(first, "Ada").open("/admin/").status == 200
        assert not sign_up(first, "Stranger").is_signed_in
        friend = sign_up(fresh.output("invite", **variables).strip(), "Bo")
        assert (friend.is_signed_in, friend.open("/admin/").status) == (True, 404)


@pytest.mark.slow
def test_printed_links_name_the_port_of_the_running_server(fresh):
    with fresh.serving() as server:
        for command in (["adduser", "Ada"], ["resetpassword", "Ada"], ["invite"]):
            assert fresh.output(*command).startswith(f"{server.origin}/accounts/")
        server.process.terminate()
        server.process.wait()
    assert fresh.output("invite").startswith("http://127.0.0.1:8000/")


def test_a_name_that_could_not_sign_in_is_refused(unused):
    assert "A name can hold letters" in unused.refusal("adduser", "<b>")
