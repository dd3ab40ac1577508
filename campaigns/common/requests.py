"""Reading a request: who sent it, and the keys and numbers in its address or its hidden fields."""

from typing import Any
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest


def is_htmx(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]


def is_from_script(request: HttpRequest) -> bool:
    """Return whether the response goes to htmx or to one of our scripts, and so is not shown as a page."""
    return is_htmx(request) or not request.accepts("text/html")


def origin(request: HttpRequest) -> str:
    """Return how links begin: with the public address if there is one, and not whichever allowed host was named."""
    return settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")


MAX_NUMBER = 2**53


def read_key(text: str | None) -> UUID | None:
    try:
        return UUID(text or "")
    except ValueError:
        return None


def read_number(text: Any) -> int | None:
    """Parse a page key or an entry's number from a URL or a hidden field. Return None if it is invalid."""
    try:
        number = int(text)
    except (TypeError, ValueError):
        return None
    return number if 0 <= number <= MAX_NUMBER else None
