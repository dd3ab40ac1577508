"""The pages of an account's rulesets."""

from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.common.body_limits import MAX_BODY, takes_body
from campaigns.common.downloads import download
from campaigns.journal.access import own_campaigns, signed_in
from campaigns.journal.quota import Full
from campaigns.rulesets import shelf
from campaigns.rulesets.models import StoredPackage
from campaigns.rulesets.pages import Line, Pages
from campaigns.rulesets.rules.contents import Asset, Collection, Entry, Kind, Site, Table
from campaigns.rulesets.rules.limits import MAX_FILE, MAX_TOGETHER, BadPackage
from campaigns.rulesets.rules.searching import search
from oracle.storable import storable

PER_PAGE = 50
_HEADINGS = {
    Kind.MOVES: "Moves",
    Kind.ASSETS: "Assets",
    Kind.TABLES: "Oracles",
    Kind.TRUTHS: "Truths",
    Kind.SITES: "Sites",
    Kind.ARTICLES: "The world",
}


class PackageForm(forms.Form):
    file = forms.FileField(
        label="A ruleset or an expansion, as Datasworn JSON",
        allow_empty_file=True,
        error_messages={"required": "Choose a file first."},
        widget=forms.FileInput({"data-most": MAX_FILE, "accept": ".json,application/json"}),
    )


def own_package(request: HttpRequest, short: str) -> StoredPackage:
    if stored := shelf.by_short(signed_in(request).pk).get(short):
        return stored
    raise Http404


def add_and_show(request: HttpRequest, data: bytes) -> HttpResponse:
    """Raises `BadPackage` or `Full`."""
    (added,) = shelf.add_all(signed_in(request).pk, [data])
    messages.success(request, added.remark)
    return redirect(added.ruleset)


@takes_body(MAX_BODY, stated=MAX_FILE)
@require_http_methods(["GET", "POST"])
def show_rulesets(request: HttpRequest) -> HttpResponse:
    form = PackageForm(request.POST, request.FILES) if request.method == "POST" else PackageForm()
    if form.is_valid():
        try:
            return add_and_show(request, form.cleaned_data["file"].read(MAX_FILE + 1))
        except (BadPackage, Full) as error:
            form.add_error("file", str(error))
    context = {"form": form, "rulesets": shelf.listed(signed_in(request).pk)}
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK
    return render(request, "rulesets/rulesets.html", context, status=status)


def packages_meant(request: HttpRequest, short: str) -> list[StoredPackage]:
    """A ruleset with the expansions that the address names, as a campaign's links do, or else with the library's."""
    own = shelf.by_short(signed_in(request).pk)
    if not (base := own.get(short)) or base.ruleset_key:
        raise Http404
    if "with" not in request.GET:
        return [base, *(each for each in own.values() if each.is_listed and each.ruleset_key == base.key)]
    named = (own.get(each) for each in dict.fromkeys(request.GET["with"].split(".")[: MAX_TOGETHER - 1]))
    return [base, *(each for each in named if each and each.ruleset_key == base.key)]


def _opened(request: HttpRequest, short: str) -> tuple[Pages, dict[str, Any]]:
    stored = packages_meant(request, short)
    owner, digests = stored[0].owner_id, tuple(each.digest for each in stored)
    try:
        ruleset = shelf.load(owner, digests)
    except shelf.Missing:
        raise Http404 from None
    front = stored[0].get_absolute_url()
    is_exact = "with" in request.GET

    def address(id: str) -> str:
        return shelf.address(owner, digests, id) if is_exact else f"{front}{id and f'{id}/'}"

    context = {
        "ruleset": ruleset,
        "stored": stored,
        "front": address(""),
        "exactly": ".".join(each.short for each in stored[1:]) if is_exact else None,
        "words": storable(request.GET.get("q", "")).strip(),
    }
    return Pages(ruleset, address), context


@require_safe
def show_ruleset(request: HttpRequest, short: str) -> HttpResponse:
    if (stored := own_package(request, short)).ruleset_key:
        return redirect(shelf.ruleset_of(stored) or "rulesets")
    pages, context = _opened(request, short)
    ruleset = pages.ruleset
    if context["words"]:
        page = Paginator(search(ruleset, context["words"], Entry), PER_PAGE).get_page(request.GET.get("page"))
        context |= {"page": page, "found": [pages.line(each, in_full=True) for each in page]}
        return render(request, "rulesets/found.html", context)
    rules = {
        "Stats": ruleset.stats,
        "Meters": ruleset.meters,
        "Impacts": ruleset.impacts,
        "Special tracks": ruleset.special_tracks,
    }
    context |= {
        "parts": [(heading, lines) for kind, heading in _HEADINGS.items() if (lines := _shelved(pages, kind))],
        "rules": [(name, [(each, pages.html(each.text)) for each in some]) for name, some in rules.items() if some],
        "packages": [
            (row, package, pages.html(package.text))
            for row, package in zip(context["stored"], ruleset.packages, strict=True)
        ],
        "unread": sum(len(each.unread) for each in ruleset.packages),
        "has_tables": bool(ruleset.every(Table)),
    }
    return render(request, "rulesets/ruleset.html", context)


def _shelved(pages: Pages, kind: Kind) -> list[Line]:
    shelves = pages.ruleset.shelved(kind)
    return pages.lines(shelves[0].contents if len(shelves) == 1 and not shelves[0].text else [e.id for e in shelves])


@require_safe
def show_entry(request: HttpRequest, short: str, id: str) -> HttpResponse:
    pages, context = _opened(request, short)
    if not (entry := pages.ruleset.entries.get(id)):
        raise Http404
    context |= {
        "entry": entry,
        "tag": pages.line(entry).remark if isinstance(entry, Asset | Site) else "",
        "trail": pages.trail(entry),
        "sections": pages.sections(entry),
        "contents": pages.lines(entry.contents) if isinstance(entry, Collection) else [],
    }
    return render(request, "rulesets/entry.html", context)


@require_safe
def download_package(request: HttpRequest, short: str) -> HttpResponseBase:
    stored = own_package(request, short)
    return download(shelf.content(stored), "application/json", stored.title, "json")


@require_http_methods(["GET", "POST"])
def delete_package(request: HttpRequest, short: str) -> HttpResponse:
    stored = own_package(request, short)
    if request.method == "GET":
        context = {
            "stored": stored,
            "expansions": shelf.packages(stored.owner_id).filter(is_listed=True, ruleset_key=stored.key),
            "users": own_campaigns(request).filter(package_uses__digest=stored.digest).count(),
        }
        return render(request, "rulesets/delete.html", context)
    shelf.remove(stored)
    messages.success(request, f"Deleted “{stored}” from your library.")
    return redirect("rulesets")
