"""A connection to waitress, made so that no visitor can hold a thread by being slow."""

import socket
import time
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from io import BytesIO
from tempfile import TemporaryFile
from typing import Any

from waitress.buffers import ReadOnlyFileBasedBuffer
from waitress.channel import HTTPChannel

from config.serving.receiving import Page, Parser

# Large bodies, for an account.
UPLOADS_AT_ONCE = 4
# A browser shows no answer until it has sent all, so a refused body is read and thrown away for this long.
DRAIN_SECONDS = 300
# An answer this long waits for its reader on the disk.
LONG_ANSWER = 256 * 1024


class Channel(HTTPChannel):
    parser_class = Parser
    server: Any
    request: Any
    requests: list[Any]
    requests_lock: Any
    _is_finding_account = _has_refused = _takes_no_more = False
    _drains_until = 0.0

    def readable(self) -> bool:
        return bool(self._drains_until) or (
            not (self._is_finding_account or self._takes_no_more) and super().readable()
        )

    def received(self, data: bytes) -> bool:
        result = super().received(data)
        with self.requests_lock:
            if any(each.is_refused for each in self.requests):
                self._has_refused = self._takes_no_more = True
            # No browser sends requests ahead, and their answers would pile up. The next may just overlap the last.
            if len(self.requests) > 2:
                self.requests[1].headers["CONNECTION"] = "close"
                self._takes_no_more = True
        if self.request and self.request.needs_account:
            self.request.needs_account, self._is_finding_account = False, True
            self.server.side_thread.add_task(_Lookup(self))
        return result

    def admit(self, account: str | None) -> None:
        """Takes or refuses the large body that waits."""
        self._is_finding_account = False
        if not self.connected:
            return
        if account and sum(each.uploads(account) for each in self.server.active_channels.values()) < UPLOADS_AT_ONCE:
            with self.requests_lock:
                self.request.account, self.request.expect_continue = account, self.request.asks_first
                if self.request.expect_continue and not self.requests:
                    self.send_continue()
        else:
            self.request.refuse(Page(HTTPStatus.TOO_MANY_REQUESTS) if account else None)
            # Waitress passes a request on only as it receives something, which a refused one ignores.
            self.received(b" ")

    def uploads(self, account: str) -> bool:
        return any(each and each.account == account for each in (self.request, *self.requests))

    def write_soon(self, data: Any) -> int:
        return super().write_soon(_parked(data) if isinstance(data, bytes) and len(data) > LONG_ANSWER else data)

    def handle_read(self) -> None:
        if not self._drains_until:
            super().handle_read()
        elif self.recv(2**20) and time.monotonic() < self._drains_until:
            self.last_activity = time.time()
        else:
            self.handle_close()

    def handle_close(self) -> None:
        if self._has_refused and not self._drains_until and not self.total_outbufs_len:
            self._drains_until, self.will_close = time.monotonic() + DRAIN_SECONDS, False
            self._shut(socket.SHUT_WR)
        else:
            super().handle_close()

    def hang_up(self) -> None:
        """Waitress alone closes a socket only when it can write to it, which a visitor who never reads prevents."""
        self._has_refused, self.will_close = False, True
        self._shut(socket.SHUT_RDWR)

    def _shut(self, how: int) -> None:
        with suppress(OSError):
            self.socket.shutdown(how)  # type: ignore[union-attr]


class _Lookup:
    """A task for the side thread: on the thread that serves every socket, a hung database would stall them all."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel

    def service(self) -> None:
        account = None
        try:
            if self._channel.connected:
                account = self._channel.request.find_account()
        finally:
            self._channel.server.trigger.pull_trigger(partial(self._channel.admit, account))


def _parked(answer: bytes) -> Any:
    """In memory if the disk is full, where waitress alone would cut a download short."""
    try:
        file: Any = TemporaryFile()  # noqa: SIM115 (waitress closes it)
        file.write(answer)
        file.seek(0)
    except OSError:
        file = BytesIO(answer)
    parked = ReadOnlyFileBasedBuffer(file)
    parked.prepare()
    return parked
