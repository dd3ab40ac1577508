"""Who may sign up: anyone while sign-up is open, and otherwise whoever has an invitation."""

from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.accounts.models import Invitation


def is_loopback(address: str) -> bool:
    with suppress(ValueError):
        return ip_address(address).is_loopback
    return False


def is_local(request: HttpRequest) -> bool:
    """Tell whether only this machine reaches the server."""
    # The settings know neither where another WSGI server listens, nor of a tunnel that was put in front.
    is_direct = not any(name in request.headers for name in ("Forwarded", "X-Forwarded-For", "X-Real-IP"))
    return not settings.REACHES_FURTHER and is_direct and is_loopback(request.META.get("REMOTE_ADDR", ""))


def is_open(request: HttpRequest) -> bool:
    return is_local(request) if settings.SIGNUP is None else bool(settings.SIGNUP)


def invitation_of(request: HttpRequest) -> QuerySet[Invitation]:
    """Return the invitation in the request's address, if it can still be used."""
    token = request.resolver_match.kwargs.get("invitation") if request.resolver_match else None
    return Invitation.usable().filter(token=token) if token else Invitation.objects.none()
