from http import HTTPStatus
from typing import Any

from allauth.account import views
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaigns.accounts.forms import ConfirmedForm, EmailForm


def show_form(request: HttpRequest, template: str, form: ConfirmedForm) -> HttpResponse:
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return render(request, template, {"form": form, "sends_mail": settings.SENDS_MAIL}, status=status)


@require_http_methods(["GET", "POST"])
def change_email(request: HttpRequest) -> HttpResponse:
    form = EmailForm(request)
    if not form.is_valid():
        return show_form(request, "account/email.html", form)
    with transaction.atomic():
        form.user.email = form.cleaned_data["email"].lower()
        form.user.save(update_fields=["email"])
        # allauth's copy, which would go on receiving resets.
        EmailAddress.objects.filter(user=form.user).delete()
    messages.success(request, "Your email address is saved." if form.user.email else "Your email address is removed.")
    return redirect("shelf")


class ResetView(views.PasswordResetView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.SENDS_MAIL:
            return render(request, "account/no_mail.html")
        return super().dispatch(request, *args, **kwargs)
