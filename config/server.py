"""Waitress, told each address's limit, so that it refuses a huge body before reading it."""

import copy
import socket
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.core.wsgi import get_wsgi_application
from django.db import Error, close_old_connections
from django.http import parse_cookie
from django.urls import Resolver404, resolve
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server

from campaigns.journal.bodies import USUAL_BODY, body_limit
from config.outages import outage

THREADS = 8
CONNECTIONS = 500


class _Parser(HTTPRequestParser):
    path: str

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        self.adj = copy.copy(self.adj)
        # A body that is only somewhat too large is read, since a browser shows no answer that cuts it short.
        self.adj.max_request_body_size = self._limit() * 5 // 4
        if self.content_length >= self.adj.max_request_body_size:
            # Or waitress would invite the body that it has just refused.
            self.expect_continue = False

    def _limit(self) -> int:
        """Waitress stores a body on the disk before Django sees the request, so a large one needs a login here."""
        if self.content_length <= USUAL_BODY and not self.chunked:
            return USUAL_BODY
        try:
            most = body_limit(resolve(self.path).func).most
        except Resolver404:
            return USUAL_BODY
        return most if most > USUAL_BODY and _may_be_signed_in(self.headers.get("COOKIE", "")) else USUAL_BODY


def _may_be_signed_in(cookies: str) -> bool:
    """One query by key, in the thread that serves every socket."""
    close_old_connections()
    try:
        return SESSION_KEY in SessionStore(parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME))
    except Error as error:
        # Django will then answer that the database is down, which a 413 would hide.
        return bool(outage(error))


class _Channel(HTTPChannel):
    parser_class = _Parser


def serve(listener: socket.socket) -> None:
    server: Any = create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        asyncore_use_poll=True,
        # Reading on during a request is how waitress learns that the browser has gone. It is safe since 3.0.1.
        channel_request_lookahead=1,
        ident="Afterword",
        # Django decides which of them to believe.
        clear_untrusted_proxy_headers=not settings.PROXIES,
    )
    server.channel_class = _Channel
    server.run()
