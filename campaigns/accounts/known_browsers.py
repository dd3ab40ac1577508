"""A browser in which a player has signed in counts its own wrong passwords, so a stranger's cannot shut it out."""

import secrets
from datetime import timedelta
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from campaigns.accounts.models import User
from campaigns.accounts.pausing import View

# Browsers keep no cookie longer.
KNOWN_FOR = timedelta(days=400)


def browser_of(request: HttpRequest, user: User) -> str:
    """Return this browser's own name if it has signed in with the user's present password, or else ""."""
    return _remembered(request, user) or ("signed in" if request.user == user else "")


def _remembered(request: HttpRequest, user: User) -> str | None:
    return request.get_signed_cookie(f"known-{user.pk}", None, user.get_session_auth_hash(), KNOWN_FOR)


def remembering(view: View) -> View:
    """Mark the browser as known to whoever is signed in before the view or after it."""

    @wraps(view)
    def remembered(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        before = request.user if request.user.is_authenticated else None
        response = view(request, *args, **kwargs)
        if user := request.user if request.user.is_authenticated else before:
            response.set_signed_cookie(
                f"known-{user.pk}",
                _remembered(request, user) or secrets.token_hex(8),
                user.get_session_auth_hash(),
                max_age=KNOWN_FOR,
                path="/accounts/",
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return remembered
