"""Who may sign up, and who can be shut out."""

import re

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.accounts.models import Invitation, User
from tests.accounts.test_accounts import NEW_PASSWORD, change_password, is_signed_in, sign_in, sign_up, submit
from tests.helpers.factories import PASSWORD, UserFactory
from tests.helpers.tab import Tab

pytestmark = pytest.mark.django_db


def signing_up(address, name):
    """The form is open in a tab, and calling the result sends it."""
    form = Tab().get(address).form("form.account")
    return lambda: form.press(typed={"username": name, "password1": PASSWORD})


@pytest.mark.parametrize(
    ("setting", "reaches_further", "address", "is_open"),
    [
        (None, False, "127.0.0.1", True),
        (None, False, "::1", True),
        (None, False, "192.0.2.1", False),
        (None, True, "127.0.0.1", False),
        (True, True, "192.0.2.1", True),
        (False, False, "127.0.0.1", False),
    ],
)
def test_sign_up_is_open_by_default_only_to_the_machine_itself(
    visitor, settings, setting, reaches_further, address, is_open
):
    form = visitor.get(reverse("account_signup")).form("form.account")
    settings.SIGNUP, settings.REACHES_FURTHER = setting, reaches_further
    visitor.client.defaults["REMOTE_ADDR"] = address
    front = visitor.get("/").text()
    assert ("Start a journal" in front, "for an invitation" in front) == (is_open, not is_open)
    form.press(typed={"username": "Ada", "password1": PASSWORD})
    assert User.objects.exists() == is_open


def test_an_operators_invitation_admits_one_player(settings):
    settings.SIGNUP = False
    operator = Tab(UserFactory(is_staff=True, is_superuser=True))
    form = operator.get(reverse("admin:accounts_invitation_add")).form("#invitation_form")
    made = form.send(form.values() | {"name": "Bo"})
    link = re.search(r"For Bo: http://testserver(\S+)", made.text())[1]
    assert link not in operator.get(made.address).html
    first, second = signing_up(link, "Bo"), signing_up(link, "Cy")
    assert first().address == reverse("new-campaign")
    assert "This invitation has been used" in second().text()
    assert list(User.objects.filter(is_staff=False).values_list("name", flat=True)) == ["Bo"]


def test_a_refused_form_does_not_use_the_invitation_up(settings):
    settings.SIGNUP = False
    refused = signing_up(Invitation.objects.create().get_absolute_url(), "<b>")()
    assert refused.error_beside("username")
    assert refused.form("form.account").press(typed={"username": "Bo", "password1": PASSWORD}).redirected


@pytest.mark.parametrize("fields", [{"is_first": True}, {"expires_at": timezone.now()}], ids=["overtaken", "run out"])
def test_an_invitation_ends(owner, visitor, settings, fields):
    settings.SIGNUP = False
    assert visitor.get(Invitation.objects.create(**fields).get_absolute_url()).text("h1") == "Sign-up is closed"


def guess(tab, name, times):
    return [sign_in(tab, name, "a guess").text(".error") for _ in range(times)][-1]


@pytest.fixture
def known(visitor):
    """A browser in which Ada has signed up and out."""
    sign_up(visitor)
    visitor.get(reverse("shelf")).press("Sign out")
    return visitor


def test_a_strangers_tries_do_not_shut_out_a_known_browser_even_from_the_same_address(known):
    assert "Too many wrong passwords" in guess(Tab(), "Ada", 12)
    assert not sign_in(Tab(), "Ada").redirected
    assert sign_in(known, "ADA").address == reverse("shelf")


def test_nor_do_they_keep_one_who_is_signed_in_from_giving_the_password(owner, tab):
    guess(Tab(), owner.username, 12)
    assert submit(tab, "account_email", {"email": "ada@example.com", "password": PASSWORD}).redirected


def test_a_known_browser_has_only_five_tries_of_its_own(known):
    assert "Too many wrong passwords" in guess(known, "Ada", 6)
    assert not sign_in(known, "Ada").redirected


def test_being_known_to_one_account_gives_no_more_tries_at_another(known):
    other = UserFactory()
    (cookie,) = (each for name, each in known.client.cookies.items() if name.startswith("known-"))
    known.client.cookies[f"known-{other.pk}"] = cookie.value
    guess(Tab(), other.username, 5)
    assert "Too many wrong passwords" in sign_in(known, other.username).text(".error")


def test_after_a_new_password_only_the_browser_that_chose_it_is_known(known):
    sign_in(other := Tab(), "Ada")
    change_password(other).press("Sign out")
    guess(Tab(), "Ada", 5)
    for tab in (known, other):
        sign_in(tab, "Ada", NEW_PASSWORD)
    assert (is_signed_in(known), is_signed_in(other)) == (False, True)
