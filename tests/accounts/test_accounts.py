import re
import threading
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import StringIO

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.module_loading import import_string

from campaigns.accounts.models import User
from config import settings as product
from tests.helpers.factories import PASSWORD, UserFactory
from tests.helpers.tab import Tab

pytestmark = pytest.mark.django_db

NEW_PASSWORD = "further still from home"
COSTLY = "a" + "\u0301\u0323" * 40_000


def submit(tab, name, typed, **query):
    return tab.get(reverse(name, query=query)).form("form.account").press(typed=typed)


def sign_up(tab, name="Ada", **typed):
    return submit(tab, "account_signup", {"username": name, "password1": PASSWORD} | typed)


def sign_in(tab, name, password=PASSWORD, **query):
    return submit(tab, "account_login", {"login": name, "password": password}, **query)


def change_password(tab, old=PASSWORD, new=NEW_PASSWORD, again=NEW_PASSWORD):
    return submit(tab, "account_change_password", {"oldpassword": old, "password1": new, "password2": again})


def confirm(tab, mailoutbox):
    """By the newest letter, which is then gone."""
    return tab.get(re.search(r"/accounts/\S+", mailoutbox.pop().body)[0]).press("Confirm the address")


def with_address(email):
    user = UserFactory(email=email)
    EmailAddress.objects.create(user=user, email=email, verified=True)
    return user


def is_signed_in(tab):
    return not tab.get(reverse("shelf")).redirected


@pytest.mark.parametrize(
    "name",
    [
        "Ada King",
        "Élodie",
        "Οδυσσεύς",
        "İpek",
        "山田太郎",
        "ジョン・スミス",
        "प्रिया",
        "น้ำฝน",
        "علی\u200cرضا",
        "O’Neill",
    ],
)
def test_a_name_in_any_script_signs_up_out_and_in_again(visitor, name):
    assert sign_up(visitor, name).address == reverse("new-campaign")
    shelf = visitor.get(reverse("shelf"))
    assert shelf.text("#account b") == name
    shelf.press("Sign out")
    assert not is_signed_in(visitor)
    assert sign_in(visitor, name).address == reverse("shelf")


@pytest.mark.parametrize("twin", ["ÉLODIE", "e\u0301lodie", " Élodie ", "Ｅ\u0301lodie", "Élo\u200ddie"])
def test_a_name_is_one_name_however_it_is_typed(twin):
    sign_up(Tab(), "Élodie")
    assert "has this name already" in sign_up(Tab(), twin).error_beside("username")
    assert sign_in(Tab(), twin).text("#account b") == "Élodie"


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("username", "", "Type a name"),
        ("username", "\u200c", "Type a name"),
        pytest.param("username", "x" * 10_000, "at most 40 characters", id="long"),
        ("username", "A\x00da", "A name can hold letters"),
        ("username", "<b>Ada</b>", "A name can hold letters"),
        ("password1", "short", "at least 8 characters"),
        ("password1", "password", "too common"),
        pytest.param("password1", "xy" * 501, "at most 1,000 characters", id="long password"),
        pytest.param("email", "x" * 250 + "@example.com", "at most 254 characters", id="long email"),
        ("email", "nowhere", "valid email"),
    ],
)
def test_a_bad_sign_up_is_explained_beside_its_field(visitor, field, value, message):
    page = sign_up(visitor, **{field: value})
    assert message in page.error_beside(field)
    if field != "password1":
        assert page.form("form.account").values()[field] == [value.replace("\x00", "\ufffd")]
    assert not User.objects.exists()


def test_an_email_is_optional_and_shuts_no_other_account_out(settings, mailoutbox):
    settings.SENDS_MAIL = True
    for name, email in [("Ada", ""), ("Bo", ""), ("Cy", "cy@example.com"), ("Di", "cy@example.com")]:
        tab = Tab()
        assert sign_up(tab, name, email=email).address == reverse("new-campaign")
        if email:
            confirm(tab, mailoutbox)
            # As if the three minutes between two letters to a mailbox had passed.
            cache.clear()
    submit(Tab(), "account_reset_password", {"email": "cy@example.com"})
    assert sorted(re.search("“(.*)”", letter.body)[1] for letter in mailoutbox) == ["Cy", "Di"]


def test_resets_follow_a_changed_address_and_the_change_needs_the_password(visitor, settings, mailoutbox):
    settings.SENDS_MAIL = True
    sign_up(visitor, email="old@example.com")
    confirm(visitor, mailoutbox)
    assert submit(visitor, "account_email", {"email": "x@example.com", "password": "guess"}).error_beside("password")
    submit(visitor, "account_email", {"email": "New@example.com", "password": PASSWORD})
    confirm(visitor, mailoutbox)
    for name in ("old", "x", "new"):
        submit(Tab(), "account_reset_password", {"email": f"{name}@example.com"})
    assert [letter.to for letter in mailoutbox] == [["new@example.com"]]


def test_a_wrong_password_and_an_unknown_name_look_alike(owner, visitor):
    wrong, unknown = sign_in(visitor, owner.username, "not this one"), sign_in(visitor, "nobody")
    assert wrong.text(".error") == unknown.text(".error") == "That name and password don't go together."
    assert not is_signed_in(visitor)


@pytest.mark.parametrize(("wanted", "reached"), [("/campaigns/bin/", "bin"), ("https://example.com/", "shelf")])
def test_signing_in_leads_on_within_the_site(owner, wanted, reached):
    assert sign_in(Tab(), owner.username, next=wanted).address == reverse(reached)


def test_a_link_cannot_sign_anyone_out(tab):
    tab.get(reverse("account_logout"))
    assert is_signed_in(tab)


def test_a_new_password_replaces_the_old_and_ends_other_logins(owner, tab):
    elsewhere = Tab(owner)
    assert change_password(tab).address == reverse("shelf")
    assert not is_signed_in(elsewhere)
    assert not sign_in(Tab(), owner.username).redirected
    assert sign_in(Tab(), owner.username, NEW_PASSWORD).redirected


@pytest.mark.parametrize(
    ("typed", "field"),
    [({"old": "wrong"}, "oldpassword"), ({"again": "other"}, "password2"), ({"new": "a", "again": "a"}, "password1")],
)
def test_a_refused_change_keeps_the_password(owner, tab, typed, field):
    assert change_password(tab, **typed).error_beside(field)
    owner.refresh_from_db()
    assert owner.check_password(PASSWORD)


def test_five_wrong_passwords_close_the_name_however_it_is_typed(visitor):
    sign_up(Tab(), "Élodie")
    for name in ("Élodie", "élodie", "ÉLODIE", "E\u0301lodie", "Élo\u200ddie"):
        assert "don't go together" in sign_in(visitor, name, "a guess").text(".error")
    assert "Too many wrong passwords" in sign_in(visitor, "Élodie").text(".error")
    assert not is_signed_in(visitor)


def test_sign_ups_from_one_address_are_limited(visitor):
    form = visitor.get(reverse("account_signup")).form("form.account")
    assert [form.press().status for _ in range(21)] == [200] * 20 + [429]


def test_guesses_at_the_present_password_are_limited(tab):
    assert [change_password(tab, old="a guess").status for _ in range(6)] == [200] * 5 + [429]


def test_another_host_name_or_port_gives_no_more_guesses(owner):
    for port in range(1, 7):
        tab = Tab()
        tab.client.defaults["HTTP_HOST"] = f"localhost:{port}"
        page = sign_in(tab, owner.username, "a guess")
    assert "Too many wrong passwords" in page.text(".error")


@pytest.fixture
def normalised(monkeypatch):
    """The length of each text that is normalised, by anyone."""
    lengths, normalize = [0], unicodedata.normalize

    def measure(form, text):
        lengths.append(len(text))
        return normalize(form, text[:1000])

    monkeypatch.setattr(unicodedata, "normalize", measure)
    return lengths


def printed_link(name):
    printed = StringIO()
    call_command("resetpassword", name, stdout=printed)
    return re.search("/accounts/.*", printed.getvalue())[0]


@pytest.fixture
def prepared(monkeypatch):
    """The commands would migrate first, which a test's transaction does not allow."""
    for command in ("adduser", "changepassword", "resetpassword"):
        monkeypatch.setattr(f"config.management.commands.{command}.prepare_database", lambda: None)


@pytest.mark.parametrize("place", ["login", "signup", "password/reset", "link", "password/change", "email", "delete"])
def test_no_long_field_is_normalised(owner, settings, normalised, prepared, place):
    settings.SENDS_MAIL = True
    tab = Tab(owner if place in ("password/change", "email", "delete") else None)
    shown = tab.get(printed_link(owner.username) if place == "link" else f"/accounts/{place}/")
    form = shown.form("main form[method=post]")
    names = {field["name"] for field in shown.soup.select("main form[method=post] input[name]:not([type=hidden])")}
    assert names
    for name in (*names, "next"):
        typed = dict.fromkeys(names, "a@example.com") | {name: f"//{COSTLY}" if name == "next" else COSTLY}
        assert form.send(form.values() | typed).status in (200, 422)
    assert max(normalised) <= 400


def test_a_very_long_name_is_told_its_length(visitor, normalised):
    assert "at most 40 characters; that is 80001" in sign_in(visitor, COSTLY).error_beside("login")


@pytest.mark.parametrize("command", ["adduser", "resetpassword", "changepassword"])
def test_no_command_normalises_a_long_name(normalised, prepared, command):
    with pytest.raises(CommandError):
        call_command(command, COSTLY)
    assert max(normalised) <= 400


def test_an_address_to_go_on_to_that_cannot_be_parsed_is_ignored(owner):
    assert sign_in(Tab(), owner.username, next="//[").address == reverse("shelf")


@pytest.mark.parametrize("way", ["mail", "resetpassword", "changepassword"])
def test_a_new_password_opens_a_closed_name(settings, mailoutbox, monkeypatch, prepared, way):
    settings.SENDS_MAIL = True
    sign_up(tab := Tab(), "Élodie", email="elodie@example.com")
    confirm(tab, mailoutbox)
    for _ in range(6):
        page = sign_in(Tab(), "Élodie", "a guess")
    assert "Too many wrong passwords" in page.text(".error")
    if way == "changepassword":
        monkeypatch.setattr("getpass.getpass", lambda prompt: NEW_PASSWORD)
        call_command("changepassword", "ÉLODIE", stdout=StringIO())
    else:
        submit(Tab(), "account_reset_password", {"email": "elodie@example.com"})
        link = re.search(r"/accounts/\S+", mailoutbox[0].body)[0] if way == "mail" else printed_link("Élodie")
        assert "Too many wrong passwords" in sign_in(Tab(), "Élodie").text(".error")
        Tab().get(link).form("form.account").press(typed=dict.fromkeys(["password1", "password2"], NEW_PASSWORD))
    assert sign_in(Tab(), "Élodie", NEW_PASSWORD).address == reverse("shelf")


def test_a_long_password_from_before_the_limit_still_signs_in():
    assert sign_in(Tab(), UserFactory(password="xy" * 1000).username, "xy" * 1000).address == reverse("shelf")


def test_one_reset_writes_to_the_ten_oldest_accounts_of_an_address(settings, mailoutbox):
    settings.SENDS_MAIL = True
    names = [with_address("all@example.com").username for _ in range(12)]
    submit(Tab(), "account_reset_password", {"email": "all@example.com"})
    assert [re.search("“(.*)”", letter.body)[1] for letter in mailoutbox] == names[:10]


def test_tries_past_the_limit_write_nothing_and_leave_other_addresses_alone(visitor):
    form = visitor.get(reverse("account_signup")).form("form.account")
    assert [form.press().status for _ in range(21)][-1] == 429
    with CaptureQueriesContext(connection) as queries:
        assert form.press().status == 429
        assert [query["sql"].split()[0] for query in queries] == ["SELECT"]
    visitor.client.defaults["REMOTE_ADDR"] = "192.0.2.1"
    assert form.press().status == 200


def test_a_visitor_who_is_signed_out_leaves_no_session(visitor, settings):
    settings.SENDS_MAIL = True
    for address in ("/", "/campaigns/", "/admin/", "/accounts/logout/", "/accounts/password/reset/key/1-wrong/"):
        assert visitor.get(address).status == 200
    sign_in(visitor, "nobody")
    sign_up(visitor, "")
    submit(visitor, "account_reset_password", {"email": "nobody@example.com"})
    assert not Session.objects.exists()


@pytest.mark.parametrize("method", ["encode", "verify"])
def test_only_two_passwords_are_hashed_at_once(monkeypatch, method):
    inside, most, third = [], [], threading.Barrier(3, timeout=0.3)

    def wait_for_a_third(self, *given):
        inside.append(None)
        most.append(len(inside))
        with suppress(threading.BrokenBarrierError):
            third.wait()
        inside.pop()

    monkeypatch.setattr(Argon2PasswordHasher, method, wait_for_a_third)
    hasher = import_string(product.PASSWORD_HASHERS[0])()
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(getattr(hasher, method), "abcdef", "abcdef"))
    assert len(most) == 6
    assert max(most) <= 2
