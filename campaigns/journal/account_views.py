"""The account page, which shows the account's storage use and its jobs."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.jobs.views import listed
from campaigns.journal import quota
from campaigns.journal.access import signed_in


@require_safe
def show_account(request: HttpRequest) -> HttpResponse:
    context = {"storage": quota.use(signed_in(request).pk), "jobs": listed(request)}
    return render(request, "account/account.html", context)
