"""The public pages around the games."""

from http import HTTPStatus

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import TooManyFilesSent
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe

from campaigns.accounts import addresses, admission
from campaigns.archive.backup import watch
from campaigns.journal.access import signed_in
from campaigns.journal.markdown.prose import to_html
from campaigns.play.engine import games
from campaigns.play.forms.oracle import ORACLE_RULES

THEMES = ("system", "light", "dark")
PAPER = "#f6f0e3"
YEAR = 365 * 24 * 60 * 60


def theme(request: HttpRequest) -> dict[str, object]:
    chosen = request.COOKIES.get("theme")
    return {"theme": chosen if chosen in THEMES else "system", "themes": THEMES}


def accounts(request: HttpRequest) -> dict[str, object]:
    # Functions, so that only a page which shows them pays for them.
    return {
        "signup_open": lambda: admission.is_open(request),
        "is_unconfirmed": lambda: addresses.awaits_confirming(signed_in(request)),
        # Who plays on their own machine is its operator.
        "backups": lambda: (signed_in(request).is_superuser or admission.is_local(request)) and watch.report(),
    }


@login_not_required
@require_safe
def show_manifest(request: HttpRequest) -> HttpResponse:
    """What a phone needs to put Afterword on its home screen."""
    icons = [
        {"src": static(f"img/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size, purpose in ((192, "any"), (512, "any"), (512, "maskable"))
    ]
    manifest = {
        "id": "/",
        "name": "Afterword",
        "short_name": "Afterword",
        "description": "A journal for solo roleplaying games that rolls its own dice",
        "start_url": "/",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": icons,
    }
    return JsonResponse(manifest, content_type="application/manifest+json")


@login_not_required
@require_safe
def show_front(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("shelf")
    fact, markdown = next(game.demo for game in games.every() if game.demo).glimpse
    return render(request, "pages/front.html", {"games": games.every(), "fact": fact, "prose": to_html(markdown)})


@login_not_required
@require_safe
def show_rules(request: HttpRequest, key: str = "") -> HttpResponse:
    every = games.every()
    shown = next((game for game in every if key in (game.key, "")), None)
    if shown is None:
        raise Http404
    return render(request, "pages/rules.html", {"games": every, "game": shown, **ORACLE_RULES, **shown.rules})


@login_not_required
@require_safe
def show_credits(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/credits.html")


@login_not_required
@require_POST
def switch_theme(request: HttpRequest) -> HttpResponse:
    back = request.POST.get("next", "")
    response = redirect(back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else "/")
    if (chosen := request.POST.get("theme")) in THEMES:
        response.set_cookie("theme", chosen, YEAR, samesite="Lax", secure=settings.SESSION_COOKIE_SECURE)
    return response


# Django's own error views read the whole body for a CSRF token, though no view's limit has been applied to it.


def show_bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    most_files = settings.DATA_UPLOAD_MAX_NUMBER_FILES if isinstance(exception, TooManyFilesSent) else 0
    return render(None, "400.html", {"most_files": most_files}, status=HTTPStatus.BAD_REQUEST)


def show_forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return render(request, "403.html", status=HTTPStatus.FORBIDDEN)


def show_not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return render(request, "404.html", status=HTTPStatus.NOT_FOUND)
