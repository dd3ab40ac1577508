"""Waitress, with room kept for a newcomer, and a thread on the side for what must not queue behind players."""

import socket
import sys
from collections import Counter
from typing import Any

from django.conf import settings
from django.urls import reverse
from waitress.adjustments import Adjustments
from waitress.server import TcpWSGIServer
from waitress.task import ThreadedTaskDispatcher

from config.http.handler import Handler
from config.http.heads import MAX_HEAD
from config.serving.channel import Channel

THREADS = 8
# Each may hold a temporary file as well, and 1,024 open files is a common limit.
CONNECTIONS = 400
QUIET_SECONDS = 120


class _Server(TcpWSGIServer):
    channel_class = Channel
    active_channels: dict[int, Channel]  # type: ignore[assignment]

    def __init__(self, listener: socket.socket, adjustments: Adjustments) -> None:
        about: Any = (listener.family, listener.type, listener.proto, listener.getsockname())
        super().__init__(Handler(), _sock=listener, adj=adjustments, sockinfo=about, bind_socket=False)
        self.side_thread, self._health = ThreadedTaskDispatcher(), reverse("health")
        self.side_thread.set_thread_count(1)

    def add_task(self, task: Any) -> None:
        # When the write lock is stuck, every other thread soon waits for it.
        if getattr(task.requests[0], "path", "") == self._health:
            self.side_thread.add_task(task)
        else:
            super().add_task(task)

    def handle_accept(self) -> None:
        """At the limit, the address with the most connections that are not being served loses its quietest."""
        waiting = [each for each in self.active_channels.values() if not (each.requests or each.will_close)]
        if waiting and len(self.active_channels) >= CONNECTIONS:
            held = Counter(each.addr[0] for each in waiting)
            max(waiting, key=lambda each: (held[each.addr[0]], -each.last_activity)).hang_up()
        super().handle_accept()

    def maintenance(self, now: float) -> None:
        for each in self.active_channels.values():
            if not each.requests and each.last_activity < now - QUIET_SECONDS:
                each.hang_up()


def serve(listener: socket.socket) -> None:
    adjustments = Adjustments(
        threads=THREADS,
        # It is reached only when every connection is being served.
        connection_limit=CONNECTIONS + 10,
        asyncore_use_poll=True,
        # Reading on during a request is how waitress learns that the browser has gone. It is safe since 3.0.1.
        channel_request_lookahead=1,
        max_request_header_size=MAX_HEAD,
        # Our parser holds each address to its own limit.
        max_request_body_size=sys.maxsize,
        # Past this, a thread would wait for a slow reader.
        outbuf_high_watermark=sys.maxsize,
        # Django decides which of them to believe.
        clear_untrusted_proxy_headers=not settings.PROXIES,
    )
    _Server(listener, adjustments).run()
