"""Waitress stores a whole body before Django sees the request. This parser decides first whether to take it."""

import logging
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.db import close_old_connections
from django.http import parse_cookie
from django.urls import Resolver404, resolve
from waitress.parser import HTTPRequestParser
from waitress.utilities import Error

from campaigns.common.body_limits import USUAL_BODY, body_limit
from config.http.handler import bare_page
from config.http.heads import plain_cookies
from config.http.outages import despite_outage
from config.http.sessions import SessionStore

logger = logging.getLogger(__name__)


class Page(Error):
    """Waitress's own answer, as one of our pages."""

    def __init__(self, status: HTTPStatus, template: str = "") -> None:
        self.status, self.template = status, template

    def to_response(self, ident: str | None = None) -> Any:
        return bare_page(self.status, self.template)


class Parser(HTTPRequestParser):
    path: str
    headers: dict[str, str]
    most = USUAL_BODY
    # A large body waits until the channel has found its account.
    needs_account = asks_first = False
    account: str | None = None
    is_refused = False

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.content_length > USUAL_BODY or self.chunked:
            self.most = _most_at(self.path)
            self.needs_account = self.most > USUAL_BODY and self.content_length <= self.most
        if self.needs_account:
            self.asks_first, self.expect_continue = self.expect_continue, False

    def received(self, data: bytes) -> int:
        if self.is_refused:
            return len(data)
        try:
            consumed = super().received(data)
        except OSError as error:
            logger.error("An upload was refused: the disk cannot be written: %s", error)
            self.refuse(Page(HTTPStatus.SERVICE_UNAVAILABLE, "503_disk.html"))
        else:
            if self.error:
                is_long = self.error.code == HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
                self.refuse(Page(HTTPStatus(self.error.code), "" if is_long else "400.html"))
            elif max(self.content_length, self.body_bytes_received) > self.most:
                self.refuse()
        return len(data) if self.is_refused else consumed

    def refuse(self, page: Page | None = None) -> None:
        """Without a page, Django gets only the stated length, and says why: too large, signed out, or an outage."""
        self.close()
        self.is_refused = self.completed = True
        self.body_rcv, self.error, self.expect_continue, self.needs_account = None, page, False, False
        self.headers["CONNECTION"] = "close"
        self.headers["CONTENT_LENGTH"] = str(max(self.content_length, self.body_bytes_received, USUAL_BODY + 1))

    def close(self) -> None:
        # On a full disk, closing the file fails as writing it did.
        with suppress(OSError):
            super().close()

    def find_account(self) -> str | None:
        close_old_connections()
        key = parse_cookie(plain_cookies(self.headers.get("COOKIE", ""))).get(settings.SESSION_COOKIE_NAME)
        with despite_outage():
            return SessionStore(key).get(SESSION_KEY)
        return None


def _most_at(path: str) -> int:
    try:
        return body_limit(resolve(path).func).most
    except Resolver404:
        return USUAL_BODY
