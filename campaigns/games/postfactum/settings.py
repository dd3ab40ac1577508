"""An account's settings, and the page that makes one of a campaign's."""

from http import HTTPStatus
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaigns.common.fields import LineField
from campaigns.games.postfactum.models import SavedSetting
from campaigns.games.postfactum.rules.settings import SETTING_FILE, setting_of
from campaigns.games.postfactum.rules.state import State
from campaigns.journal import quota
from campaigns.journal.access import own_campaign
from campaigns.play.account_data import AccountData
from campaigns.play.engine.steps import read_state
from campaigns.play.rules.moves import MAX_NAME, IllegalMove

SETTINGS = AccountData(
    SavedSetting, SETTING_FILE, "setting", "danger", lambda each: len(each.dangers), "games/postfactum/kept.html"
)


class KeepForm(forms.Form):
    name = LineField(MAX_NAME, label="The setting’s name")


@require_http_methods(["GET", "POST"])
def keep_setting(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    if not isinstance(state := read_state(campaign), State):
        raise Http404
    form = KeepForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            (row,) = SETTINGS.add(campaign.owner_id, [setting_of(state, form.cleaned_data["name"])])
        except (IllegalMove, quota.Full) as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, f"“{row.name}” is among your settings, and on offer for any new campaign.")
            return redirect("keep-setting", code)
    setting = setting_of(state, "")
    # By its content, so that the page shows whether this very setting is kept.
    rows = SavedSetting.objects.filter(owner=campaign.owner_id, size=len(setting.dangers))
    kept = next((row for row in rows if SETTINGS.read(row) == setting_of(state, row.name)), None)
    context = {"campaign": campaign, "setting": setting, "form": form, "kept": kept}
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return render(request, "games/postfactum/keep.html", context, status=status)
