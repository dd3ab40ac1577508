"""Waitress, told each address's limit, so that it refuses a huge body before reading it."""

import copy
import socket
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import Resolver404, resolve
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server

from campaigns.journal.bodies import body_limit

THREADS = 8
CONNECTIONS = 500


class _Parser(HTTPRequestParser):
    path: str

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        try:
            view = resolve(self.path).func
        except Resolver404:
            view = None
        self.adj = copy.copy(self.adj)
        # A body that is only somewhat too large is read, since a browser shows no answer that cuts it short.
        self.adj.max_request_body_size = body_limit(view).most * 5 // 4
        if self.content_length >= self.adj.max_request_body_size:
            # Or waitress would invite the body that it has just refused.
            self.expect_continue = False


class _Channel(HTTPChannel):
    parser_class = _Parser


def serve(listener: socket.socket) -> None:
    server: Any = create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        asyncore_use_poll=True,
        ident="Afterword",
        # Django decides which of them to believe.
        clear_untrusted_proxy_headers=not settings.PROXIES,
    )
    server.channel_class = _Channel
    server.run()
