"""The pages of an account's library of tables."""

import zlib
from collections import Counter
from http import HTTPStatus

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.common.body_limits import MAX_BODY, takes_body
from campaigns.common.downloads import download
from campaigns.common.requests import read_key, read_number
from campaigns.common.wording import counted
from campaigns.journal.access import own_campaigns, signed_in
from campaigns.journal.quota import Full
from campaigns.library import catalogue, collections
from campaigns.library.forms import TableForm
from campaigns.library.previews import previews
from campaigns.rulesets import shelf
from campaigns.rulesets.rules.limits import BadPackage
from campaigns.rulesets.views import add_and_show
from oracle.models import RandomTable, TableCollection
from oracle.storable import storable
from oracle.tables.built_in import built_in
from oracle.tables.found import Found
from oracle.tables.table import MAX_FILE, Table
from oracle.tables.writing import write_csv, write_markdown, write_rows

PER_PAGE = 100
WRITERS = {"csv": (write_csv, "text/csv"), "md": (write_markdown, "text/markdown")}


def _table(request: HttpRequest, key: str) -> Table:
    if table := catalogue.find(signed_in(request).pk, key):
        return table
    raise Http404


def _stored(request: HttpRequest, key: str) -> RandomTable:
    if stored := catalogue.stored_table(signed_in(request).pk, key):
        return stored
    raise Http404


@require_safe
def show_library(request: HttpRequest) -> HttpResponse:
    words = storable(request.GET.get("q", "")).strip()
    owner = signed_in(request).pk
    tables = catalogue.own_tables(owner, words)
    page = Paginator(tables if words else tables.filter(collection=None), PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "rulesets": [] if words else shelf.listed(owner),
        "collections": [] if words else collections.own(owner),
        "words": words,
        "page": page,
        "own": [catalogue.listing(each) for each in page],
        "built_in": catalogue.built_in_listings(words),
    }
    return render(request, "library/library.html", context)


@require_safe
def show_table(request: HttpRequest, key: str) -> HttpResponse:
    owner, table = signed_in(request).pk, _table(request, key)
    start = min(read_number(request.GET.get("from")) or 0, len(table.rows) - 1)
    context = {
        "key": key,
        "is_built_in": key in built_in(),
        "collection": None if key in built_in() else TableCollection.objects.filter(tables__code=key).first(),
        "preview": previews([Found(table)], catalogue.known_names(owner), start)[0],
        "campaigns": own_campaigns(request).filter(binned_at=None).order_by("-played_at").only("code", "title"),
        "pinned": set(catalogue.pins_of(owner, key).values_list("campaign", flat=True)),
    }
    return render(request, "library/table.html", context)


def _show_form(
    request: HttpRequest,
    form: TableForm,
    stored: RandomTable | None = None,
    *,
    theirs: Table | None = None,
    deleted: bool = False,
) -> HttpResponse:
    shown = previews(form.found, catalogue.known_names(signed_in(request).pk), brief=form.has_many)
    listed, ticked = _identities(form), set(request.POST.getlist("keep"))
    left_out = {each for at, each in enumerate(request.POST.get("listed", "").split()) if str(at) not in ticked}
    context = {
        "form": form,
        "stored": stored,
        "theirs": theirs and _filled_in(theirs),
        "deleted": deleted,
        "previews": shown,
        "kept": {at for at, each in enumerate(listed) if each not in left_out},
        "listed": " ".join(listed),
        "unseen": "save" in request.POST and form.is_valid() and not form.previewed,
    }
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return render(request, "library/edit.html", context, status=HTTPStatus.NOT_FOUND if deleted else status)


def _identities(form: TableForm) -> list[str]:
    """Return a short id for each table found, which stays the same when another table is parsed differently."""
    seen = Counter[str]()
    words = []
    for name in (each.table.name for each in form.found):
        seen[name] += 1
        words.append(f"{zlib.crc32(name.encode()):x}-{seen[name]}")
    return words


def _filled_in(table: Table) -> dict[str, object]:
    return {"source": write_rows(table), "name": table.name, "dice": table.dice, "credit": table.credit}


@takes_body(MAX_BODY, stated=MAX_FILE)
@require_http_methods(["GET", "POST"])
def add_tables(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        model = catalogue.find(signed_in(request).pk, request.GET.get("copy", ""))
        initial = (_filled_in(model) if model else {}) | {"collection": storable(request.GET.get("into", ""))}
        return _show_form(request, TableForm(initial=initial, owner=signed_in(request).pk))
    form = TableForm(request.POST, request.FILES, owner=signed_in(request).pk)
    if not form.is_valid() and form.package:
        try:
            return add_and_show(request, form.package)
        except (BadPackage, Full) as error:
            form.errors.pop("file")
            form.add_error("file", str(error))
    if not (form.is_valid() and form.previewed and "save" in request.POST):
        return _show_form(request, form)
    kept = set(request.POST.getlist("keep")) if len(form.found) > 1 else {"0"}
    tables = [each.table for at, each in enumerate(form.found) if str(at) in kept]
    if not tables:
        form.add_error(None, "Tick at least one table to keep.")
        return _show_form(request, form)
    try:
        added = catalogue.add(signed_in(request).pk, tables, form.cleaned_data["collection"])
    except (Full, catalogue.LibraryFull) as error:
        form.add_error(None, f"Nothing was saved. {error}")
        return _show_form(request, form)
    renamed = sum(stored.name != table.name for stored, table in zip(added, tables, strict=True))
    note = f" {counted(renamed, 'name')} already in use got a number." if renamed else ""
    messages.success(request, f"Added {counted(len(added), 'table')} to your library.{note}")
    if collection := added[0].collection:
        return redirect("table-collection", collection.code)
    return redirect("table", added[0].code) if len(added) == 1 else redirect("tables")


@takes_body(MAX_BODY, stated=MAX_FILE)
@require_http_methods(["GET", "POST"])
def edit_table(request: HttpRequest, key: str) -> HttpResponse:
    if request.method == "GET":
        opened = _stored(request, key)
        initial = _filled_in(opened.table) | {"revision": opened.revision}
        return _show_form(request, TableForm(initial=initial, owner=opened.owner_id), opened)
    form = TableForm(request.POST, request.FILES, owner=signed_in(request).pk)
    if not (stored := catalogue.stored_table(signed_in(request).pk, key)):
        return _offer_as_new(request, form)
    if form.is_valid() and len(form.found) > 1:
        form.add_error("source", f"This holds {len(form.found)} tables. Leave one here, and add the others as new.")
        form.found = []
    # An edit with no warnings can be saved without a preview.
    is_settled = form.is_valid() and (form.previewed or not (form.notice or form.found[0].warnings))
    if not (is_settled and "save" in request.POST):
        return _show_form(request, form, stored)
    try:
        catalogue.change(stored, form.found[0].table, read_number(form.cleaned_data["revision"]))
    except catalogue.NameTaken:
        form.add_error("name", "Another of your tables has this name. Rows call tables by name, so choose another.")
    except Full as error:
        form.add_error(None, f"Nothing was saved. {error}")
    except catalogue.DeletedElsewhere:
        return _offer_as_new(request, form)
    except catalogue.ChangedElsewhere as changed:
        form.show(revision=str(changed.present.revision))
        form.add_error(None, "This table was changed in another tab since you opened it. Save again to replace that.")
        return _show_form(request, form, stored, theirs=changed.present.table)
    else:
        messages.success(request, "Saved. What your journals already say stays as it was.")
        return redirect("table", stored.code)
    return _show_form(request, form, stored)


def _offer_as_new(request: HttpRequest, form: TableForm) -> HttpResponse:
    """Offer to save an edit of a deleted table as a new one. Another account's table gets the same, to leak nothing."""
    if "source" not in request.POST:
        raise Http404
    form.add_error(None, "This table was deleted in another tab. Your text is kept, and you can save it as a new one.")
    return _show_form(request, form, deleted=True)


@require_http_methods(["GET", "POST"])
def delete_table(request: HttpRequest, key: str) -> HttpResponse:
    stored = _stored(request, key)
    if request.method == "GET":
        return render(request, "library/delete.html", {"stored": stored})
    catalogue.delete(stored)
    messages.success(request, f"Deleted “{stored.name}”.")
    return redirect("tables")


@require_POST
def pin_table(request: HttpRequest, key: str) -> HttpResponse:
    _table(request, key)
    ticked = filter(None, map(read_key, request.POST.getlist("campaign")))
    catalogue.set_pins(signed_in(request).pk, key, list(ticked))
    messages.success(request, "The pins are saved. A pinned table is one tap away on the play screen.")
    return redirect("table", key)


@require_safe
def download_table(request: HttpRequest, key: str, extension: str) -> HttpResponseBase:
    if extension not in WRITERS:
        raise Http404
    table = _table(request, key)
    write, content_type = WRITERS[extension]
    return download(write(table), f"{content_type}; charset=utf-8", table.name, extension)
