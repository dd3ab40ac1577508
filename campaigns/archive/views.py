from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from http import HTTPStatus
from typing import IO
from uuid import UUID, uuid4, uuid5

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.archive import account, branching, exporting
from campaigns.archive.refusals import BadArchive
from campaigns.journal.access import own_campaign, own_campaigns, signed_in
from campaigns.journal.downloads import download, spool
from campaigns.journal.long_work import Refused, Work, turn
from campaigns.journal.quota import Full
from campaigns.play.engine.snapshots import UnreadableSnapshot
from campaigns.play.views.history import BranchForm, show_choices


def _download(
    request: HttpRequest, doing: str, title: str, extension: str, pack: Callable[[IO[bytes], Work], None]
) -> HttpResponseBase:
    try:
        with turn(request, doing) as work, ExitStack() as unfinished:
            file = unfinished.enter_context(spool(signed_in(request).pk))
            pack(file, work)
            # The response closes it.
            unfinished.pop_all()
    except Refused as error:
        return render(request, "archive/busy.html", {"error": error}, status=error.status)
    return download(file, f"application/{extension}", title, extension)


@require_safe
def download_archive(request: HttpRequest, code: UUID) -> HttpResponseBase:
    campaign = own_campaign(request, code)
    return _download(request, "Packing the campaign", campaign.title, "json", partial(exporting.write, campaign))


@require_safe
def download_account(request: HttpRequest) -> HttpResponseBase:
    owner = signed_in(request)
    return _download(request, "Packing your account", f"Afterword {owner}", "zip", partial(account.pack, owner))


@require_http_methods(["GET", "POST"])
def branch_campaign(request: HttpRequest, code: UUID, number: int) -> HttpResponse:
    origin = own_campaign(request, code)
    entry = get_object_or_404(origin.entries, number=number)
    if request.method == "GET":
        return show_choices(request, origin, entry)
    form, status = BranchForm(origin, request.POST), HTTPStatus.UNPROCESSABLE_ENTITY
    if form.is_valid():
        # The same form posted twice leads to one branch.
        new_code = uuid5(code, f"{number} {form.cleaned_data['key'] or uuid4()} {request.POST.get('title')}")
        if made := own_campaigns(request).filter(code=new_code).first():
            return redirect("bin" if made.binned_at else made)
        try:
            with turn(request, "Branching") as work:
                made = branching.branch(origin, number, form.cleaned_data["title"], new_code, work)
        except (BadArchive, Full, Refused, UnreadableSnapshot) as error:
            cause = (
                f"A state in its history cannot be read. {error}" if isinstance(error, UnreadableSnapshot) else error
            )
            form.add_error(None, f"No branch was made. {cause}")
            status = error.status if isinstance(error, Refused) else status
        else:
            messages.success(request, f"This is a new branch. “{origin}” is as you left it.")
            return redirect(made)
    return show_choices(request, origin, entry, form=form, status=status)
