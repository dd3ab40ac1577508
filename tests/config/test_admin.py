import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.accounts.models import User
from campaigns.journal.models import Storage
from tests.accounts.test_accounts import is_signed_in, sign_in
from tests.helpers.factories import PASSWORD, UserFactory
from tests.helpers.stages import campaign_at, tell
from tests.helpers.tab import Tab


@pytest.fixture
def operator(db):
    return UserFactory(is_staff=True, is_superuser=True)


@pytest.fixture
def link(owner):
    campaign = campaign_at(owner, "called")
    tell(campaign, "A secret of mine.")
    return campaign.share_links.create()


@pytest.fixture
def addresses(owner, link):
    rows = {"accounts/user": owner, "journal/campaign": link.campaign, "publishing/sharelink": link}
    pages = [f"/admin/{name}/{rest}" for name, row in rows.items() for rest in ("", f"{row.pk}/change/")]
    return [
        "/admin/",
        *pages,
        f"/admin/accounts/user/{owner.pk}/delete/",
        f"/admin/publishing/sharelink/{link.pk}/delete/",
    ]


def act(tab, model, action, row, **more):
    form = tab.get(reverse(f"admin:{model}_changelist")).form("#changelist-form")
    return form.send(form.values() | {"action": action, "_selected_action": row.pk} | more)


def test_only_an_operator_gets_in_and_sees_no_writing_and_no_token(operator, link, addresses, tab, visitor):
    operators = Tab(operator)
    for address in addresses:
        page = operators.get(address)
        assert (page.status, page.redirected) == (200, False)
        assert "A secret of mine" not in page.html
        assert link.token not in page.html
        assert "/admin/r/" not in page.html
        assert " object (" not in page.html
        assert tab.get(address).status == 404
        assert visitor.get(address).address.startswith(reverse("account_login"))


def test_the_first_page_leads_to_each_list_and_a_breadcrumb_back_to_it(operator, tab):
    first = Tab(operator).get("/admin/")
    for name in ("Accounts", "Campaigns", "Share links"):
        assert first.follow(name).text("#content h1") == name
    assert first.follow("Campaigns").follow("Journal", ".breadcrumbs").address == "/admin/"
    assert tab.get("/admin/journal/").status == 404


def test_only_a_page_with_something_to_edit_offers_to_save(operator, addresses):
    tab = Tab(operator)
    (saving,) = [each for each in addresses if tab.get(each).soup.select("[name=_save]")]
    assert saving.startswith("/admin/accounts/user/")


def test_one_tick_makes_an_operator_and_unmakes_one(operator, owner, tab):
    address = reverse("admin:accounts_user_change", args=[owner.pk])
    for tick, status in (("on", 200), ([], 404)):
        Tab(operator).get(address).form("#user_form").press(typed={"is_superuser": tick})
        assert tab.get(reverse("admin:accounts_user_changelist")).status == status


def test_every_chosen_account_gets_a_link(operator, owner):
    UserFactory.create_batch(10)
    page = act(Tab(operator), "accounts_user", "make_reset_links", owner, select_across="1")
    assert page.text().count("/password/reset/key/") == User.objects.count() == 12


def test_it_has_no_login_of_its_own(operator, visitor):
    token = visitor.get(reverse("account_login")).form("form.account").values()["csrfmiddlewaretoken"]
    posted = {"csrfmiddlewaretoken": token, "username": operator.username, "password": PASSWORD}
    page = visitor.post(reverse("admin:login"), posted)
    assert not is_signed_in(visitor)
    assert (
        page.form("form.account").press(typed={"login": operator.username, "password": PASSWORD}).address == "/admin/"
    )
    assert visitor.get(reverse("admin:password_change")).address == reverse("account_change_password")


def test_an_operators_name_closes_after_five_guesses_like_any_other(operator, visitor):
    for password in ["a guess"] * 5 + [PASSWORD]:
        page = sign_in(visitor, operator.username, password, next="/admin/")
    assert "Too many wrong passwords" in page.text(".error")


def test_its_button_signs_out(operator):
    tab = Tab(operator)
    tab.get("/admin/").form("#logout-form").press()
    assert not is_signed_in(tab)


def test_an_account_that_is_switched_off_is_signed_out_and_stays_out(operator, owner, tab):
    Tab(operator).get(reverse("admin:accounts_user_change", args=[owner.pk])).form("#user_form").press(
        typed={"is_active": []}
    )
    assert not is_signed_in(tab)
    assert "switched off" in sign_in(Tab(), owner.username).text("h1")


def test_it_makes_a_link_that_resets_a_password_and_opens_a_closed_name(operator, owner, visitor):
    for _ in range(5):
        sign_in(visitor, owner.username, "a guess")
    made = re.search(
        r"/accounts/password/reset/key/\S+", act(Tab(operator), "accounts_user", "make_reset_links", owner).text()
    )
    visitor.get(made[0]).form("form.account").press(typed=dict.fromkeys(["password1", "password2"], "a new beginning"))
    assert User.objects.get(pk=owner.pk).check_password("a new beginning")
    assert sign_in(visitor, owner.username, "a new beginning").address == reverse("shelf")


@pytest.mark.parametrize("model", ["accounts_user", "journal_campaign", "publishing_sharelink"])
def test_a_search_has_a_limit(operator, link, model):
    tab, address = Tab(operator), reverse(f"admin:{model}_changelist")
    assert tab.get(f"{address}?q={'p+' * 150}").soup.select("[name=_selected_action]")
    refused = tab.get(f"{address}?q={'p+' * 5000}")
    assert "at most 300 characters" in refused.text()
    assert not refused.soup.select("[name=_selected_action]")


def test_a_reported_link_is_found_by_its_address_and_revoked(operator, link, visitor):
    tab, other = Tab(operator), link.campaign.share_links.create()
    reported = f"https://example.org{link.get_absolute_url()}chapters/2/"
    found = tab.get(reverse("admin:publishing_sharelink_changelist", query={"q": reported}))
    assert found.one("[name=_selected_action]")["value"] == str(link.pk)
    act(tab, "publishing_sharelink", "delete_selected", link, post="yes")
    assert [visitor.get(each.get_absolute_url()).status for each in (link, other)] == [404, 200]


def test_a_campaign_is_moved_to_its_owners_bin(operator, link, tab, visitor):
    assert "Moved 1 campaign" in act(Tab(operator), "journal_campaign", "move_to_bin", link.campaign).text()
    assert visitor.get(link.get_absolute_url()).status == 404
    assert link.campaign.title in tab.get(reverse("bin")).text()


def test_it_shows_each_accounts_storage_with_no_query_of_its_own(operator, owner):
    Storage.objects.create(owner=owner, used=512 * 2**20)
    tab, counts = Tab(operator), []
    for _ in range(2):
        with CaptureQueriesContext(connection) as queries:
            page = tab.get(reverse("admin:accounts_user_changelist"))
        counts.append(len(queries))
        UserFactory.create_batch(5)
    assert counts[0] == counts[1] > 0
    assert {cell.text for cell in page.soup.select("td.field-storage")} == {"512.0\xa0MB (25%)", "0\xa0bytes (0%)"}
