from http import HTTPStatus
from typing import Any, cast

from allauth.account import views
from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.accounts import addresses
from campaigns.accounts.forms import ConfirmedForm, EmailForm
from campaigns.accounts.models import User


def show_form(request: HttpRequest, template: str, form: ConfirmedForm) -> HttpResponse:
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return render(request, template, {"form": form, "sends_mail": settings.SENDS_MAIL}, status=status)


@require_http_methods(["GET", "POST"])
def change_email(request: HttpRequest) -> HttpResponse:
    form = EmailForm(request)
    if not form.is_valid():
        return show_form(request, "account/email.html", form)
    addresses.change(form.user, form.cleaned_data["email"])
    if addresses.awaits_confirming(form.user):
        addresses.send_link(request, form.user)
    else:
        messages.success(request, f"Your email address is {'saved' if form.user.email else 'removed'}.")
    return redirect("shelf")


@require_POST
def send_confirmation(request: HttpRequest) -> HttpResponse:
    if addresses.awaits_confirming(user := cast(User, request.user)):
        addresses.send_link(request, user)
    return redirect("shelf")


class ConfirmView(views.ConfirmEmailView):
    """Only for the account that gave the address. After a typing slip, the link is in a stranger's hands."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # Overriding it drops allauth's mark that no login is needed.
        try:
            return super().dispatch(request, *args, **kwargs)
        except Http404:
            # A second press.
            return redirect(request.path)

    def get_object(self, queryset: Any = None) -> Any:
        confirmation = super().get_object(queryset)  # type: ignore[no-untyped-call]
        if confirmation.email_address.user_id != self.request.user.pk:
            raise Http404
        return confirmation


class ResetView(views.PasswordResetView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.SENDS_MAIL:
            return render(request, "account/no_mail.html")
        return super().dispatch(request, *args, **kwargs)
