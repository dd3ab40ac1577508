import unicodedata
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest

from campaigns.accounts.models import MAX_USERNAME


class Adapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": "Someone has this name already. Choose another.",
        "username_password_mismatch": "That name and password don't go together.",
        "enter_current_password": "That is not your present password.",
        "too_many_login_attempts": "Too many wrong passwords. Wait five minutes, then try again.",
    }

    def save_user(self, request: HttpRequest, user: Any, form: Any, commit: bool = True) -> Any:
        # Not the cleaned name: NFKC splits Thai's sara am in two.
        typed = " ".join(unicodedata.normalize("NFC", form["username"].data).split())
        # Joiners don't count towards a name's length, so there may be no room for them.
        user.name = typed if len(typed) <= MAX_USERNAME else form.cleaned_data["username"]
        return super().save_user(request, user, form, commit)
