"""Deleting an account, which takes every app's rows with it."""

from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from campaigns.accounts.forms import ConfirmedForm
from campaigns.accounts.logins import end_logins
from campaigns.accounts.models import User
from campaigns.accounts.views import show_form
from campaigns.common.transactions import let_others_write
from campaigns.importer import waiting
from campaigns.importer.models import Upload
from campaigns.journal.destroying import destroy
from campaigns.journal.models import Campaign
from oracle.models import RandomTable

# For one transaction. A table may hold megabytes.
TABLES = 20


def erase(user: User) -> None:
    """Deletes all that it owns in short transactions, then the account, then its logins on every device."""
    key, campaigns = user.pk, Campaign.with_unfinished.filter(owner=user)
    for campaign in campaigns.all():
        destroy(campaign)
        let_others_write()
    waiting.discard(Upload.objects.filter(owner=user))
    tables = RandomTable.with_unfinished.filter(owner=user)
    while some := list(tables.values_list("pk", flat=True)[:TABLES]):
        tables.filter(pk__in=some).only("pk").delete()
        let_others_write()
    with transaction.atomic():
        # A step in a campaign begun meanwhile ends first, or it would add rows after they were listed for deletion.
        list(campaigns.select_for_update().order_by("pk").values_list("pk"))
        user.delete()
    end_logins(key)


@require_http_methods(["GET", "POST"])
def delete_account(request: HttpRequest) -> HttpResponse:
    form = ConfirmedForm(request)
    if not form.is_valid():
        return show_form(request, "account/delete.html", form)
    device_key = form.user.device_key
    erase(form.user)
    auth.logout(request)
    return render(request, "account/deleted.html", {"device_key": device_key})
