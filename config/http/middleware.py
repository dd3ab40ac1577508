import re
from collections.abc import Callable
from functools import cache
from http import HTTPStatus
from typing import Any
from zoneinfo import available_timezones

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware
from django.shortcuts import render
from django.utils import timezone
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

from campaigns.common.body_limits import body_limit
from campaigns.common.requests import is_from_script

Handler = Callable[[HttpRequest], HttpResponse]

# No public page takes a file, and the headers of many parts take seconds to parse.
PUBLIC_MULTIPART = 256 * 1024


class LoginRequired(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        # A redirect would swap the sign-in page over prose that is not saved yet.
        if is_from_script(request):
            return HttpResponse("Sign in again.", content_type="text/plain", status=HTTPStatus.UNAUTHORIZED)
        return super().handle_no_permission(request, view_func)


class GZipPages(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: Any) -> Any:
        # A download keeps its length, for the browser's progress bar, and the server sends a file without a thread.
        return response if "Content-Disposition" in response else super().process_response(request, response)


class BodyLimit(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponse | None:
        most, stated = body_limit(view)
        given = str(request.META.get("CONTENT_LENGTH", ""))
        length = int(given.lstrip("0")[:20] or 0) if given.isdecimal() else 0
        is_in_parts = request.content_type == "multipart/form-data"
        if is_in_parts and length > PUBLIC_MULTIPART and not getattr(view, "login_required", True):
            most = stated = PUBLIC_MULTIPART
        if length <= most:
            return None
        return render(request, "413.html", {"limit": stated}, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


def never_store(get_response: Handler) -> Handler:
    """Keeps Back from showing a bare partial, a private page after sign-out, or a revoked log."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # A picture says for itself how it may be kept.
        if "ETag" not in response:
            patch_cache_control(response, no_store=True, private=True)
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware


def forget_kept_fields(get_response: Handler) -> Handler:
    """The browser keeps a form's fields until it hears that they were taken, which a redirect cannot say itself."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Without a view, the body has passed no limit.
        is_taken = response.status_code == HTTPStatus.FOUND and request.resolver_match and request.user.is_authenticated
        if is_taken and re.fullmatch(r"[\w:-]{1,200}", key := request.POST.get("kept", ""), re.ASCII):
            response.set_cookie("taken", key, samesite="Lax", secure=request.is_secure())
        return response

    return middleware


def players_time_zone(get_response: Handler) -> Handler:
    """The browser names its zone in a cookie. Without one, dates are in UTC and say so."""

    def middleware(request: HttpRequest) -> HttpResponse:
        name = request.COOKIES.get("zone", "")
        with timezone.override(name if name in _zones() else None):
            return get_response(request)

    return middleware


_zones = cache(available_timezones)
