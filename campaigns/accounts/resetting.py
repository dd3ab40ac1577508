"""Links with which a player chooses a new password."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.urls import reverse

from campaigns.accounts.models import User


def reset_path(key: str) -> str:
    uid, _, token = key.partition("-")
    return reverse("account_reset_password_from_key", args=[uid, token])


def reset_link(user: User, origin: str) -> str:
    return origin + reset_path(f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}")
