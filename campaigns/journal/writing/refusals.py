from collections.abc import Iterable
from http import HTTPStatus

from django.http import HttpResponse
from django.utils.html import escape
from django_htmx.http import reswap, retarget


def refuse_in_box(causes: Iterable[str]) -> HttpResponse:
    """Return an htmx response that shows the errors under the play screen's text box, and changes nothing else."""
    response = HttpResponse(escape(" ".join(filter(None, causes))), status=HTTPStatus.UNPROCESSABLE_ENTITY)
    return reswap(retarget(response, "#box-error"), "innerHTML")
