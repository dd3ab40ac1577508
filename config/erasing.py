"""The page on which a player deletes their account."""

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from campaigns.accounts.forms import ConfirmedForm
from campaigns.accounts.views import show_form
from config.tasks import begin_erasing


@require_http_methods(["GET", "POST"])
def delete_account(request: HttpRequest) -> HttpResponse:
    form = ConfirmedForm(request)
    if not form.is_valid():
        return show_form(request, "account/delete.html", form)
    device_key = form.user.device_key
    begin_erasing(form.user)
    auth.logout(request)
    return render(request, "account/deleted.html", {"device_key": device_key})
