"""A campaign's pictures, and choosing one as its cover or for one of its cast."""

from collections.abc import Callable
from http import HTTPStatus
from pathlib import PurePath
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.common.body_limits import MAX_BODY, takes_body
from campaigns.common.forms import error_messages
from campaigns.common.requests import is_from_script
from campaigns.journal import quota
from campaigns.journal.access import own_campaign, own_campaigns
from campaigns.journal.cast import subjects
from campaigns.journal.cast.forms import SubjectForm
from campaigns.journal.models import MAX_TITLE, Campaign, Picture, Subject
from campaigns.journal.pictures import album, gallery, resizing, uploads
from campaigns.journal.pictures.forms import CaptionForm, PictureForm
from oracle.storable import storable

PAGE = 24
takes_picture = takes_body(MAX_BODY, stated=resizing.MAX_BYTES)


def _form(request: HttpRequest) -> PictureForm:
    return PictureForm(request.POST, request.FILES) if request.method == "POST" else PictureForm()


def _add(request: HttpRequest, campaign: Campaign, form: PictureForm) -> tuple[Picture | None, int]:
    """Add the form's picture. Return it, or None if none was added, and the response's status."""
    if not form.is_valid():
        return None, HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK
    file, alt, caption = (form.cleaned_data[name] for name in ("file", "alt", "caption"))
    name = storable(PurePath(file.name).stem)[:MAX_TITLE]
    try:
        with uploads.turn():
            return gallery.add(campaign, file.read(), name, alt=alt, caption=caption), HTTPStatus.OK
    except (resizing.BadPicture, quota.Full, uploads.Busy) as error:
        form.add_error("file", f"“{storable(file.name)}” was not added. {error}")
        return None, HTTPStatus.TOO_MANY_REQUESTS if isinstance(
            error, uploads.Busy
        ) else HTTPStatus.UNPROCESSABLE_ENTITY


def _page(request: HttpRequest, campaign: Campaign) -> Any:
    return Paginator(campaign.pictures.order_by("-added_at", "-pk"), PAGE).get_page(request.GET.get("page"))


@takes_picture
@require_http_methods(["GET", "POST"])
def list_pictures(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign, form = own_campaign(request, code), _form(request)
    if (key := request.POST.get("key")) in campaign.picture_by_key:
        # A script has sent the file already.
        return redirect("picture", code, key)
    picture, status = _add(request, campaign, form)
    if form.is_bound and is_from_script(request):
        error = " ".join(error_messages(form))
        return JsonResponse(
            {"key": picture.key, "markdown": gallery.as_markdown(picture)} if picture else {"error": error},
            status=status,
        )
    if picture:
        return redirect("picture", code, picture.key)
    page, uses = _page(request, campaign), gallery.uses(campaign)
    context = {"campaign": campaign, "form": form, "page": page, "shown": [(each, uses[each.key]) for each in page]}
    return render(request, "pictures/pictures.html", context, status=status)


@require_http_methods(["GET", "POST"])
def show_picture(request: HttpRequest, code: UUID, key: str) -> HttpResponse:
    campaign = own_campaign(request, code)
    picture = get_object_or_404(campaign.pictures, key=key)
    form = CaptionForm(request.POST if request.method == "POST" else None, initial=vars(picture))
    if form.is_valid():
        campaign.pictures.filter(key=key).update(**form.changes)
        messages.success(request, "The picture’s words are saved.")
        return redirect("picture", code, key)
    context = {"campaign": campaign, "picture": picture, "form": form, "uses": gallery.uses(campaign)[key]}
    context["markdown"] = gallery.as_markdown(picture)
    return render(
        request,
        "pictures/picture.html",
        context,
        status=HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK,
    )


@require_safe
def send_picture(request: HttpRequest, code: UUID, key: str, size: int) -> HttpResponse:
    # The bin shows its campaigns' covers too.
    own = Picture.objects.filter(campaign__in=own_campaigns(request).filter(code=code))
    return album.send(request, get_object_or_404(own, key=key), size)


@require_http_methods(["GET", "POST"])
def delete_picture(request: HttpRequest, code: UUID, key: str) -> HttpResponse:
    campaign = own_campaign(request, code)
    if request.method == "GET":
        picture = get_object_or_404(campaign.pictures, key=key)
        context = {"campaign": campaign, "picture": picture, "uses": gallery.uses(campaign)[key]}
        return render(request, "pictures/delete.html", context)
    for picture in campaign.pictures.filter(key=key):
        gallery.delete(campaign, picture)
    messages.success(request, "The picture is deleted.")
    return redirect("pictures", code)


def _choose(
    request: HttpRequest, campaign: Campaign, chosen: Callable[[str], HttpResponse], **context: Any
) -> HttpResponse:
    """Let the player upload a picture, pick an existing one or pick none, then call `chosen` with its key."""
    if (key := request.POST.get("key")) is not None:
        return chosen(key if key in campaign.picture_by_key else "")
    form = _form(request)
    picture, status = _add(request, campaign, form)
    if picture:
        return chosen(picture.key)
    context |= {"campaign": campaign, "form": form, "page": _page(request, campaign)}
    return render(request, "pictures/choose.html", context, status=status)


@takes_picture
@require_http_methods(["GET", "POST"])
def choose_cover(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)

    def chosen(key: str) -> HttpResponse:
        campaign.cover = key
        campaign.save(update_fields=["cover"])
        return redirect("edition", code)

    return _choose(request, campaign, chosen, present=campaign.cover, back=reverse("edition", args=[code]), name="")


@takes_picture
@require_http_methods(["GET", "POST"])
def choose_portrait(request: HttpRequest, code: UUID) -> HttpResponse:
    """Choose a cast member's picture. It goes by name, since a member that comes from the game may have no row yet."""
    campaign, asked = own_campaign(request, code), SubjectForm(request.GET)
    if not asked.is_valid():
        return redirect("cast", code)
    name, kind = asked.cleaned_data["name"], asked.cleaned_data["kind"]
    back = reverse("find-subject", args=[code], query={"name": name})

    def chosen(key: str) -> HttpResponse:
        try:
            subjects.illustrate(campaign, subjects.keep(campaign, name, kind), picture=key)
        except (quota.Full, subjects.NotSaved) as error:
            messages.error(request, str(error))
        return redirect(back)

    present = (subjects.named(campaign, name) or Subject()).picture
    return _choose(request, campaign, chosen, present=present, back=back, name=name, kind=kind)


@require_POST
def pin_picture(request: HttpRequest, code: UUID, number: int) -> HttpResponse:
    campaign, pinned = own_campaign(request, code), request.POST.get("pinned") == "on"
    subject = get_object_or_404(campaign.subjects, number=number)
    others = [each for each in subjects.in_play(campaign).pinned if each != subject]
    if pinned and len(others) >= subjects.MAX_BESIDE_PLAY:
        messages.error(request, f"At most {subjects.MAX_BESIDE_PLAY} pictures stand beside play. Unpin one first.")
    else:
        subjects.illustrate(campaign, subject, pinned=pinned)
    return redirect("subject", code, number)
