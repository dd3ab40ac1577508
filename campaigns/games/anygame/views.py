"""The pages of an account's layouts."""

from http import HTTPStatus
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.common.body_limits import USUAL_BODY, takes_body
from campaigns.common.downloads import download
from campaigns.common.fields import LineField
from campaigns.games.anygame import layouts
from campaigns.games.anygame.models import SavedLayout
from campaigns.games.anygame.rules.layouts import MAX_FILE, BadLayout, layout_of, read_layout, write_layout
from campaigns.games.anygame.rules.state import State
from campaigns.journal import quota
from campaigns.journal.access import own_campaign, signed_in
from campaigns.play.engine.steps import read_state
from campaigns.play.rules.moves import MAX_NAME, IllegalMove
from oracle.decoding import GUESSED, decoded


class UploadForm(forms.Form):
    file = forms.FileField(
        label="A layout’s .json file",
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".json,application/json", "data-most": USUAL_BODY}),
        error_messages={"required": "Choose a file first."},
    )


class SaveForm(forms.Form):
    name = LineField(MAX_NAME, label="The layout’s name")
    with_words = forms.BooleanField(required=False, label="Keep what its texts and lists say")


def _status(form: forms.Form) -> int:
    return HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK


@takes_body(USUAL_BODY, stated=MAX_FILE)
@require_http_methods(["GET", "POST"])
def show_layouts(request: HttpRequest) -> HttpResponse:
    """A post brings one in."""
    owner = signed_in(request).pk
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        data = form.cleaned_data["file"].read()
        try:
            (saved,) = layouts.add(owner, [read_layout(data)])
        except (BadLayout, IllegalMove, quota.Full) as error:
            form.add_error("file", str(error))
        else:
            guessed = f" {GUESSED}" if decoded(data).is_guessed else ""
            messages.success(request, f"“{saved.name}” is among your layouts.{guessed}")
            return redirect("layouts")
    return render(
        request, "games/anygame/layouts.html", {"form": form, "layouts": layouts.listed(owner)}, status=_status(form)
    )


@require_safe
def download_layout(request: HttpRequest, key: UUID) -> HttpResponseBase:
    saved = get_object_or_404(SavedLayout, owner=signed_in(request), code=key)
    return download(write_layout(layouts.read(saved)), "application/json", saved.name, "json")


@require_http_methods(["GET", "POST"])
def delete_layout(request: HttpRequest, key: UUID) -> HttpResponse:
    saved = get_object_or_404(SavedLayout, owner=signed_in(request), code=key)
    if request.method == "GET":
        return render(request, "games/anygame/delete_layout.html", {"layout": saved})
    saved.delete()
    quota.recount(saved.owner_id)
    messages.success(request, f"“{saved.name}” is deleted.")
    return redirect("layouts")


@require_http_methods(["GET", "POST"])
def save_layout(request: HttpRequest, code: UUID, number: int) -> HttpResponse:
    campaign = own_campaign(request, code)
    state = read_state(campaign)
    sheet = next((each for each in state.sheets if each.number == number), None) if isinstance(state, State) else None
    if sheet is None:
        raise Http404
    form = SaveForm(request.POST if request.method == "POST" else None, initial={"name": sheet.name})
    if form.is_valid():
        try:
            layout = layout_of(state, sheet, form.cleaned_data["name"], with_words=form.cleaned_data["with_words"])
            (saved,) = layouts.add(campaign.owner_id, [layout])
        except (IllegalMove, quota.Full) as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, f"“{saved.name}” is among your layouts, and on offer for any new sheet.")
            return redirect(campaign)
    context = {"campaign": campaign, "sheet": sheet, "form": form}
    return render(request, "games/anygame/save_layout.html", context, status=_status(form))
