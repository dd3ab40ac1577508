from http import HTTPStatus
from uuid import UUID, uuid4, uuid5

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.archive import tasks
from campaigns.jobs.models import Job
from campaigns.jobs.submitting import fetch, follow, new_job, submit
from campaigns.jobs.work import Failed
from campaigns.journal.access import own_campaign, own_campaigns
from campaigns.play.views.history import BranchForm, show_choices


def _download(request: HttpRequest, job: Job) -> HttpResponseBase:
    try:
        return fetch(request, job)
    except Failed as error:
        messages.error(request, str(error))
        return redirect(job.leads_to)


@require_GET
def download_archive(request: HttpRequest, code: UUID) -> HttpResponseBase:
    campaign, back = own_campaign(request, code), reverse("download", args=[code])
    title = f"The archive of “{campaign}”"
    return _download(request, new_job(request, tasks.pack_campaign, title, back, campaign=campaign.pk))


@require_GET
def download_account(request: HttpRequest) -> HttpResponseBase:
    return _download(request, new_job(request, tasks.pack_account, "A zip of your whole account", reverse("account")))


@require_http_methods(["GET", "POST"])
def branch_campaign(request: HttpRequest, code: UUID, number: int) -> HttpResponse:
    origin = own_campaign(request, code)
    entry = get_object_or_404(origin.entries, number=number)
    if request.method == "GET":
        return show_choices(request, origin, entry)
    form = BranchForm(origin, request.POST)
    if form.is_valid():
        # The same form posted twice leads to one branch.
        new_code = uuid5(code, f"{number} {form.cleaned_data['key'] or uuid4()} {request.POST.get('title')}")
        if made := own_campaigns(request).filter(code=new_code).first():
            return redirect("bin" if made.binned_at else made)
        about = {"campaign": origin.pk, "entry": number, "title": form.cleaned_data["title"], "code": str(new_code)}
        job = new_job(request, tasks.branch, f"A branch of “{origin}”", request.path, **about)
        try:
            return follow(request, submit(job))
        except Failed as error:
            form.add_error(None, str(error))
    return show_choices(request, origin, entry, form=form, status=HTTPStatus.UNPROCESSABLE_ENTITY)
