"""The pages of what a game keeps in an account. A game's URLs give each view its AccountData."""

from http import HTTPStatus
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.common.body_limits import USUAL_BODY, takes_body
from campaigns.common.downloads import download
from campaigns.journal import quota
from campaigns.journal.access import signed_in
from campaigns.play.account_data import AccountData
from campaigns.play.rules.files import MAX_FILE, BadFile
from campaigns.play.rules.moves import IllegalMove
from oracle.decoding import GUESSED, decoded


class UploadForm(forms.Form):
    file = forms.FileField(
        label="Its .json file",
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".json,application/json", "data-most": USUAL_BODY}),
        error_messages={"required": "Choose a file first."},
    )


def patterns(prefix: str, kind: AccountData[Any]) -> list[URLPattern]:
    return [
        path(prefix, list_kept, {"kind": kind}, name=f"{kind.noun}s"),
        path(f"{prefix}<uuid:key>/download/", download_kept, {"kind": kind}, name=f"download-{kind.noun}"),
        path(f"{prefix}<uuid:key>/delete/", delete_kept, {"kind": kind}, name=f"delete-{kind.noun}"),
    ]


@takes_body(USUAL_BODY, stated=MAX_FILE)
@require_http_methods(["GET", "POST"])
def list_kept(request: HttpRequest, kind: AccountData[Any]) -> HttpResponse:
    """A post brings one in."""
    owner = signed_in(request).pk
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        data = form.cleaned_data["file"].read()
        try:
            (row,) = kind.add(owner, [kind.file.read(data)])
        except (BadFile, IllegalMove, quota.Full) as error:
            form.add_error("file", str(error))
        else:
            guessed = f" {GUESSED}" if decoded(data).is_guessed else ""
            messages.success(request, f"“{row.name}” is among your {kind.noun}s.{guessed}")
            return redirect(f"{kind.noun}s")
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return render(request, kind.page, {"form": form, "kind": kind, "rows": kind.of_owner(owner)}, status=status)


@require_safe
def download_kept(request: HttpRequest, key: UUID, kind: AccountData[Any]) -> HttpResponseBase:
    row = get_object_or_404(kind.model, owner=signed_in(request), code=key)
    return download(kind.file.write(kind.read(row)), "application/json", row.name, "json")


@require_http_methods(["GET", "POST"])
def delete_kept(request: HttpRequest, key: UUID, kind: AccountData[Any]) -> HttpResponse:
    row = get_object_or_404(kind.model, owner=signed_in(request), code=key)
    if request.method == "GET":
        return render(request, "play/kept/delete.html", {"kind": kind, "row": row})
    row.delete()
    quota.recount(row.owner_id)
    messages.success(request, f"“{row.name}” is deleted.")
    return redirect(f"{kind.noun}s")
