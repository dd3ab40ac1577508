"""allauth writes to the database, and may wait for a second, even for a try that it refuses."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.core.ratelimit import respond_429
from django.core.cache import cache
from django.http import HttpRequest, HttpResponseBase

PAUSE_SECONDS = 5

View = Callable[..., HttpResponseBase]


def pausing(view: View) -> View:
    """For a few seconds after a refusal, the account pages refuse that address for the price of one read."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        # allauth counts every other method.
        if request.method == "GET":
            return view(request, *args, **kwargs)
        key = f"paused:{get_adapter().get_client_ip(request)}"
        if cache.get(key):
            return respond_429(request)
        response = view(request, *args, **kwargs)
        if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
            cache.set(key, True, PAUSE_SECONDS)
        return response

    return guarded
