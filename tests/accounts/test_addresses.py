"""A reset goes only to an address that its account has confirmed."""

import re

import pytest
from django.urls import reverse

from tests.accounts.test_accounts import confirm, sign_in, sign_up, submit, with_address
from tests.helpers.factories import PASSWORD, UserFactory
from tests.helpers.tab import Tab

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def sends_mail(settings):
    settings.SENDS_MAIL = True


@pytest.fixture
def gets_reset(mailoutbox):
    def ask(email):
        before = len(mailoutbox)
        submit(Tab(), "account_reset_password", {"email": email})
        return len(mailoutbox) > before

    return ask


def link_in(letter):
    return re.search(r"/accounts/\S+", letter.body)[0]


def test_who_gets_the_letter_after_a_typing_slip_cannot_confirm_it(mailoutbox, gets_reset):
    sign_up(Tab(), "Adalind", email="slip@example.com")
    (letter,) = mailoutbox
    assert "Adalind" not in letter.body
    for stranger in (Tab(), Tab(UserFactory())):
        page = stranger.get(link_in(letter))
        assert "Confirm the address" not in page.text()
        token = page.soup.select_one("[name=csrfmiddlewaretoken]")["value"]
        assert stranger.post(link_in(letter), {"csrfmiddlewaretoken": token}).status == 200
    assert not gets_reset("slip@example.com")


def test_the_link_leads_through_signing_in_and_a_second_press_is_harmless(mailoutbox, gets_reset):
    sign_up(Tab(), email="ada@example.com")
    page = sign_in(Tab(), "Ada", next=link_in(mailoutbox[0]))
    assert not gets_reset("ada@example.com")
    assert "Your address is confirmed" in page.press("Confirm the address").text()
    assert page.press("Confirm the address").status == 200
    assert gets_reset("ada@example.com")


def test_an_address_from_an_earlier_release_is_asked_about_until_it_is_confirmed(mailoutbox, gets_reset):
    tab = Tab()
    shelf = sign_in(tab, UserFactory(email="Old@example.com").username)
    assert mailoutbox == []
    assert not gets_reset("old@example.com")
    assert "A link is on its way" in shelf.press("Send the link").text()
    assert "ask again in three minutes" in shelf.press("Send the link").text()
    assert len(mailoutbox) == 1
    confirm(tab, mailoutbox)
    assert not tab.get(reverse("shelf")).soup.select(".reminder")
    assert gets_reset("old@example.com")


def test_the_link_for_an_address_that_was_corrected_confirms_nothing(visitor, mailoutbox, gets_reset):
    sign_up(visitor, email="slip@example.com")
    submit(visitor, "account_email", {"email": "ada@example.com", "password": PASSWORD})
    assert visitor.get(link_in(mailoutbox[0])).text("h1") == "This link confirms nothing"
    assert not gets_reset("slip@example.com")
    assert not gets_reset("ada@example.com")


def test_another_accounts_confirmation_does_not_count(mailoutbox):
    UserFactory(email="both@example.com")
    confirmed = with_address("both@example.com")
    submit(Tab(), "account_reset_password", {"email": "both@example.com"})
    assert [re.search("“(.*)”", letter.body)[1] for letter in mailoutbox] == [confirmed.username]


def test_without_a_mail_server_nobody_is_asked(visitor, settings, mailoutbox):
    settings.SENDS_MAIL = False
    sign_up(visitor, email="ada@example.com")
    assert (mailoutbox, visitor.get(reverse("shelf")).soup.select(".reminder")) == ([], [])
