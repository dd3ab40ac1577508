import unicodedata
from contextlib import suppress
from ipaddress import IPv4Network
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured, PermissionDenied
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import MAX_URL_LENGTH

from campaigns.accounts import admission
from campaigns.accounts.known_browsers import browser_of
from campaigns.accounts.models import MAX_USERNAME, User
from campaigns.accounts.resetting import reset_path
from campaigns.accounts.tasks import send_letter
from campaigns.common.requests import origin
from campaigns.jobs.submitting import submit_unowned

_UNROUTED = IPv4Network("240.0.0.0/4")


class Adapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": "Someone has this name already. Choose another.",
        "username_password_mismatch": "That name and password don't go together.",
        "enter_current_password": "That is not your present password.",
        "too_many_login_attempts": "Too many wrong passwords. Wait five minutes, then try again.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return admission.is_open(request) or admission.invitation_of(request).exists()

    def get_client_ip(self, request: HttpRequest) -> str:
        """Return the address by which allauth counts tries."""
        if (user := _claimed_by(request)) and browser_of(request, user):
            # A stranger may share the owner's real address, so the owner's browsers get one that no visitor has.
            return str(_UNROUTED[user.pk % _UNROUTED.num_addresses])
        # allauth raises if X-Forwarded-For is too short or holds no address, and a visitor can cause either.
        with suppress(ImproperlyConfigured, PermissionDenied):
            return str(super().get_client_ip(request))
        return str(request.META["REMOTE_ADDR"])

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # A private name, but allauth has no public way to choose this key.
        # allauth adds the Host header, so each port number that a guesser wrote there would give five more guesses.
        name = str(credentials.get("username") or credentials.get("email", "")).lower()
        # Guesses count against one password, so a new one opens the name again, however it was set.
        return f"{name}:{user.password}:{browser_of(request, user)}" if (user := _named(name)) else name

    def is_safe_url(self, url: str) -> bool:
        # allauth parses it, which normalises its host, before Django checks its length and form.
        with suppress(ValueError):
            return len(url) <= MAX_URL_LENGTH and super().is_safe_url(url)
        return False

    def get_reset_password_from_key_url(self, key: str) -> str:
        return origin(self.request) + reset_path(key)

    def should_send_confirmation_mail(self, request: HttpRequest, email_address: Any, signup: bool) -> bool:
        return settings.SENDS_MAIL

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return origin(request) + reverse("account_confirm_email", args=[emailconfirmation.key])

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        letter = self.render_mail(template_prefix, email, context)
        submit_unowned(send_letter, subject=letter.subject, body=letter.body, to=letter.to)

    def save_user(self, request: HttpRequest, user: Any, form: Any, commit: bool = True) -> Any:
        # Not the cleaned name: NFKC splits Thai's sara am in two.
        typed = " ".join(unicodedata.normalize("NFC", form["username"].data).split())
        # Joiners don't count towards a name's length, so there may be no room for them.
        user.name = typed if len(typed) <= MAX_USERNAME else form.cleaned_data["username"]
        # Hashing the password is slow, and must not hold the write lock.
        super().save_user(request, user, form, commit=False)
        invitation = admission.invitation_of(request)
        with transaction.atomic():
            user.is_staff = user.is_superuser = invitation.filter(is_first=True).exists()
            # Of two who send one invitation at once, only one deletes it.
            if not (invitation.delete()[0] or admission.is_open(request)):
                raise ImmediateHttpResponse(render(request, "account/signup_closed.html"))
            user.save()
        return user


def _claimed_by(request: HttpRequest) -> User | None:
    """Return who is signed in, or is trying to."""
    if request.resolver_match and request.resolver_match.url_name == "account_login":
        return _named(request.POST.get("login", ""))
    return request.user if request.user.is_authenticated else None


def _named(typed: str) -> User | None:
    name = User.normalize_username(typed)
    return User.objects.filter(username=name).first() if name.isprintable() else None
