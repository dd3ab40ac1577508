"""The page that keeps a sheet's layout in the account."""

from http import HTTPStatus
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaigns.common.fields import LineField
from campaigns.games.anygame.layouts import LAYOUTS
from campaigns.games.anygame.rules.layouts import layout_of
from campaigns.games.anygame.rules.state import State
from campaigns.journal import quota
from campaigns.journal.access import own_campaign
from campaigns.play.engine.steps import read_state
from campaigns.play.rules.moves import MAX_NAME, IllegalMove


class SaveForm(forms.Form):
    name = LineField(MAX_NAME, label="The layout’s name")
    with_words = forms.BooleanField(required=False, label="Keep what its texts and lists say")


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
            (saved,) = LAYOUTS.add(campaign.owner_id, [layout])
        except (IllegalMove, quota.Full) as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, f"“{saved.name}” is among your layouts, and on offer for any new sheet.")
            return redirect(campaign)
    context = {"campaign": campaign, "sheet": sheet, "form": form}
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return render(request, "games/anygame/save_layout.html", context, status=status)
