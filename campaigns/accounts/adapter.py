import unicodedata
from contextlib import suppress
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured, PermissionDenied
from django.http import HttpRequest
from django.utils.http import MAX_URL_LENGTH

from campaigns.accounts.models import MAX_USERNAME, User
from campaigns.accounts.resetting import reset_path
from campaigns.accounts.tasks import send_letter
from campaigns.jobs.submitting import submit_unowned


class Adapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": "Someone has this name already. Choose another.",
        "username_password_mismatch": "That name and password don't go together.",
        "enter_current_password": "That is not your present password.",
        "too_many_login_attempts": "Too many wrong passwords. Wait five minutes, then try again.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.SIGNUP_OPEN

    def get_client_ip(self, request: HttpRequest) -> str:
        """allauth raises if X-Forwarded-For is too short or holds no address, and a visitor can cause either."""
        with suppress(ImproperlyConfigured, PermissionDenied):
            return str(super().get_client_ip(request))
        return str(request.META["REMOTE_ADDR"])

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # A private name, but allauth has no public way to choose this key.
        # allauth adds the Host header, so each port number that a guesser wrote there would give five more guesses.
        name = str(credentials.get("username") or credentials.get("email", "")).lower()
        # Guesses count against one password, so a new one opens the name again, however it was set.
        password = User.objects.filter(username=name).values_list("password", flat=True).first()
        return f"{name}:{password}"

    def is_safe_url(self, url: str) -> bool:
        # allauth parses it, which normalises its host, before Django checks its length and form.
        with suppress(ValueError):
            return len(url) <= MAX_URL_LENGTH and super().is_safe_url(url)
        return False

    def get_reset_password_from_key_url(self, key: str) -> str:
        # The public address, where there is one, and not whichever allowed host the asker named.
        return (
            settings.PUBLIC_URL + reset_path(key)
            if settings.PUBLIC_URL
            else super().get_reset_password_from_key_url(key)
        )

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        letter = self.render_mail(template_prefix, email, context)
        submit_unowned(send_letter, subject=letter.subject, body=letter.body, to=letter.to)

    def save_user(self, request: HttpRequest, user: Any, form: Any, commit: bool = True) -> Any:
        # Not the cleaned name: NFKC splits Thai's sara am in two.
        typed = " ".join(unicodedata.normalize("NFC", form["username"].data).split())
        # Joiners don't count towards a name's length, so there may be no room for them.
        user.name = typed if len(typed) <= MAX_USERNAME else form.cleaned_data["username"]
        return super().save_user(request, user, form, commit)
