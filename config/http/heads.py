"""Checks a request's address and headers, since parsing them can take time by the square of their length."""

from http import HTTPStatus
from typing import Any

from django.utils.http import parse_header_parameters

MAX_HEAD = 64 * 1024
MAX_CONTENT_TYPE = 256


def refusal(environ: dict[str, Any]) -> HTTPStatus | None:
    head = (value for name, value in environ.items() if name.startswith(("HTTP_", "PATH_INFO", "QUERY_STRING")))
    content_type = environ.get("CONTENT_TYPE", "")
    if sum(map(len, head)) > MAX_HEAD or len(content_type) > MAX_CONTENT_TYPE:
        return HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
    try:
        charset = parse_header_parameters(content_type)[1].get("charset", "utf-8")
    except ValueError:
        return HTTPStatus.BAD_REQUEST
    # Django would use any of Python's codecs, and punycode takes minutes.
    return None if charset.lower() == "utf-8" else HTTPStatus.BAD_REQUEST


def plain_cookies(header: str) -> str:
    """None of ours has an escape, and before Python 3.11.10 a cookie full of them takes seconds to read."""
    return ";".join(cookie for cookie in header.split(";") if "\\" not in cookie)
