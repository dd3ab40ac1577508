import json
from hashlib import sha256
from http import HTTPStatus
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.cache import get_conditional_response, set_response_etag
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.journal import quota
from campaigns.journal.access import own_campaign, signed_in
from campaigns.offline import copies, outbox
from campaigns.play.engine import steps
from campaigns.play.rules.moves import IllegalMove

NO_CONNECTION = "offline/no_connection.html"
NO_CONNECTION_FILES = (
    *(f"css/{name}.css" for name in ("fonts", "base", "controls")),
    *(f"js/{name}.js" for name in ("no-connection", "storage")),
)


@login_not_required
@require_safe
def show_no_connection(request: HttpRequest) -> HttpResponse:
    """Without the request, since one copy of it serves every account on a browser."""
    return render(None, NO_CONNECTION)


@login_not_required
@require_safe
def send_worker(request: HttpRequest) -> HttpResponse:
    """A browser installs it again whenever a byte of it differs, so it names all that it caches."""
    files = [reverse("no-connection"), *map(static, NO_CONNECTION_FILES)]
    name = sha256(json.dumps([files, render_to_string(NO_CONNECTION)]).encode()).hexdigest()[:12]
    release = json.dumps({"name": name, "files": files})
    script = f"const RELEASE = {release};\nimportScripts({json.dumps(static('js/service-worker.js'))});\n"
    return HttpResponse(script, "text/javascript; charset=utf-8")


@require_safe
def show_copy(request: HttpRequest, code: UUID) -> HttpResponse:
    loaded = steps.read_game(own_campaign(request, code))
    response = render(request, "offline/copy.html", copies.context(loaded))
    set_response_etag(response)
    response["Cache-Control"] = "no-store, private"
    return get_conditional_response(request, response["ETag"], response=response) or response


@ensure_csrf_cookie
@require_http_methods(["GET", "POST"])
def take_outbox(request: HttpRequest) -> HttpResponse:
    """A POST is one thing that was done offline. A GET tells a device that it may send."""
    owner = signed_in(request)
    if request.GET.get("account") != owner.device_key:
        return HttpResponse("Sign in to the account that wrote this.", "text/plain", status=HTTPStatus.UNAUTHORIZED)
    if request.method == "GET":
        return JsonResponse({})
    form = outbox.ItemForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"refusal": form.errors.as_text()}, status=HTTPStatus.BAD_REQUEST)
    try:
        remark = outbox.take(owner, outbox.Item(**form.cleaned_data, posted=request.POST))
    except (quota.Full, IllegalMove) as full:
        return JsonResponse({"refusal": str(full)}, status=HTTPStatus.UNPROCESSABLE_ENTITY)
    return JsonResponse({"remark": remark})
