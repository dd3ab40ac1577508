"""The WSGI application, under any server: Django's own, guarded where its middleware cannot reach."""

import gc
import logging
from http import HTTPStatus
from typing import IO, Any

from django.core.exceptions import BadRequest
from django.core.handlers.wsgi import WSGIHandler
from django.template.loader import render_to_string

from campaigns.common.transactions import drop_open_transaction
from config.http import heads

logger = logging.getLogger(__name__)


def _bare_page(status: HTTPStatus) -> tuple[str, list[tuple[str, str]], bytes]:
    """The status line, headers and body of an error page that needs no request and no database."""
    headers = [("Content-Type", "text/html; charset=utf-8"), ("Cache-Control", "no-store")]
    return f"{status.value} {status.phrase}", headers, render_to_string(f"{status.value}.html").encode()


class _WholeBody:
    """Django takes a body that ends early for the whole, and would save half a note."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream, self.readline = stream, stream.readline

    def read(self, size: int) -> bytes:
        """Django never asks for more than the stated length."""
        data = self._stream.read(size)
        if len(data) < size:
            raise BadRequest("The body ended before its stated length.")
        return data


class Handler(WSGIHandler):
    def __call__(self, environ: Any, start_response: Any) -> Any:
        if not (status := heads.refusal(environ)):
            environ["HTTP_COOKIE"] = heads.plain_cookies(environ.get("HTTP_COOKIE", ""))
            environ["wsgi.input"] = _WholeBody(environ["wsgi.input"])
            if (response := self._answer(environ, start_response)) is not None:
                return response
            logger.error("Out of memory: %s", environ["PATH_INFO"].encode("unicode_escape").decode())
            status = HTTPStatus.INTERNAL_SERVER_ERROR
        line, headers, body = _bare_page(status)
        start_response(line, headers)
        return [body]

    def _answer(self, environ: Any, start_response: Any) -> Any:
        """Nothing, if memory ran out."""
        try:
            try:
                return super().__call__(environ, start_response)
            except MemoryError:
                # Its traceback holds all that filled the memory. Until this block ends, the rollback, the error page
                # and the log fail as well, and the server's thread would die with the write lock.
                pass
            gc.collect()
            return None
        finally:
            drop_open_transaction()
