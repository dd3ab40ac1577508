"""What an account has in use: its storage, and its one piece of long work."""

from dataclasses import asdict
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.journal import long_work, quota
from campaigns.journal.access import signed_in


@require_safe
def show_account(request: HttpRequest) -> HttpResponse:
    return render(request, "account/account.html", {"storage": quota.use(signed_in(request).pk)})


@require_http_methods(["GET", "POST"])
def follow_work(request: HttpRequest) -> HttpResponse:
    """A GET says how far it is, and a POST stops it."""
    owner = signed_in(request).pk
    if request.method == "POST":
        long_work.stop(owner)
    elif progress := long_work.progress(owner):
        return JsonResponse(asdict(progress))
    return HttpResponse(status=HTTPStatus.NO_CONTENT)
