from collections.abc import Iterable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.utils.html import escape
from django_htmx.http import reswap, retarget


def is_htmx(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]


def is_from_script(request: HttpRequest) -> bool:
    """Whether its answer goes to htmx or to one of our scripts, and so is not shown as a page."""
    return is_htmx(request) or not request.accepts("text/html")


def refuse_in_box(causes: Iterable[str]) -> HttpResponse:
    """For htmx: says why under the play screen's text box, and changes nothing else."""
    response = HttpResponse(escape(" ".join(filter(None, causes))), status=HTTPStatus.UNPROCESSABLE_ENTITY)
    return reswap(retarget(response, "#box-error"), "innerHTML")
