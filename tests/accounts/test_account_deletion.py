import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from campaigns.accounts.models import User
from campaigns.library import catalogue, collections
from campaigns.rulesets import sample, shelf
from tests.accounts.test_accounts import is_signed_in, sign_in, sign_up
from tests.archives.campaigns import GAMES, rich
from tests.helpers.factories import PASSWORD, UserFactory
from tests.helpers.stages import shelve
from tests.helpers.tab import Tab


def every_row():
    models = apps.get_models(include_auto_created=True)
    return {model._meta.label: set(model._base_manager.values_list("pk", flat=True)) for model in models}


def furnish(user):
    """Returns the address of a shared log."""
    for key in GAMES:
        campaign = rich(user, key)
        link = campaign.share_links.create()
    table = shelve(user, "Weather\n\n1 Rain\n2 Sun")
    catalogue.set_pin(campaign, str(table.code), on=True)
    (collected,) = catalogue.add(user.pk, [table.table], "Skies")
    collections.choose_for(campaign, [collected.collection.code])
    shelf.use(campaign, [shelf.add(user.pk, sample.data("saltmarsh")).digest])
    return link.get_absolute_url()


def delete(tab, password=PASSWORD):
    return tab.get(reverse("delete-account")).press("Delete my account", {"password": password})


@pytest.mark.slow
def test_it_leaves_no_row_and_takes_none_of_anothers(owner, tab, visitor):
    furnish(owner)
    before = every_row()
    sign_up(visitor, "Ada", email="ada@example.com")
    sign_in(Tab(), "Ada")
    link = furnish(User.objects.get(username="ada"))
    assert "Your account is closed, and is being deleted" in delete(visitor).text()
    assert every_row() == before
    assert Tab().get(link).status == 404
    assert is_signed_in(tab)
    assert sign_up(visitor, "Ada").address == reverse("new-campaign")


def test_the_operators_deletion_leaves_no_row_either(transactional_db):
    operator = Tab(UserFactory(is_staff=True, is_superuser=True))
    before, user = every_row(), UserFactory()
    Tab(user)
    furnish(user)
    operator.get(reverse("admin:accounts_user_change", args=[user.pk])).form("#user_form").press()
    operator.get(reverse("admin:accounts_user_delete", args=[user.pk])).form("#content form").send(
        {"post": "yes", "csrfmiddlewaretoken": operator.client.cookies["csrftoken"].value}
    )
    assert every_row() == before


def test_it_first_offers_everything_to_download(tab):
    offer = tab.get(reverse("delete-account")).soup.select_one("main form")
    assert tab.client.get(offer["action"])["Content-Type"] == "application/zip"


def test_it_needs_the_password_and_guesses_are_limited(owner, tab):
    for _ in range(5):
        assert "not your present password" in delete(tab, "a guess").error_beside("password")
    assert "Too many wrong passwords" in delete(tab).error_beside("password")
    assert User.objects.filter(pk=owner.pk).exists()


@pytest.mark.parametrize("by", ["player", "operator", "operator's list"])
@pytest.mark.slow
def test_no_transaction_deletes_more_than_a_part_of_it(transactional_db, owner, tab, by):
    operator = Tab(UserFactory(is_staff=True, is_superuser=True))
    furnish(owner)
    deleted = []

    def watch(run, sql, *rest):
        if sql.startswith(('DELETE FROM "journal_campaign"', 'DELETE FROM "accounts_user" ')):
            deleted.append(connection.atomic_blocks[0])
        return run(sql, *rest)

    with connection.execute_wrapper(watch):
        if by == "player":
            delete(tab)
        else:
            operator.get("/admin/")
            posted = {"post": "yes", "csrfmiddlewaretoken": operator.client.cookies["csrftoken"].value}
            posted |= {"action": "delete_selected", "_selected_action": owner.pk}
            operator.post("/admin/accounts/user/" + f"{owner.pk}/delete/" * (by == "operator"), posted)
    assert len(set(deleted)) == len(GAMES) + 1
    assert not User.objects.filter(pk=owner.pk).exists()
