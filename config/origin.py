"""The address in the links that commands print."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings

from config.environment import Variable


def origin() -> str:
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    return (not Variable.PORT.read() and _announced()) or f"http://127.0.0.1:{settings.PORT}"


@contextmanager
def announcing(address: str) -> Iterator[None]:
    """While a server runs, commands find its address in the data folder."""
    # A full disk must not keep the server from starting.
    with suppress(OSError):
        _file().write_text(address)
    try:
        yield
    finally:
        if _announced() == address:
            _file().unlink(missing_ok=True)


def _file() -> Path:
    return Path(settings.DATA_FOLDER, "address")


def _announced() -> str:
    with suppress(OSError):
        return _file().read_text()
    return ""
