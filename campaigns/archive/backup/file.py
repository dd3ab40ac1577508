"""The backup file: JSON lines in gzip. A header, then each table's name and rows, then an end."""

import gzip
import os
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkstemp
from typing import Any

import msgspec

FORMAT = "afterword-backup"
VERSION = 1
ABANDONED_SECONDS = 600

_OPENING = b'{"format":"%s"' % FORMAT.encode()

Migration = tuple[str, str]
Row = list[Any]


class Refused(Exception):
    """Its message is one line for the operator."""


class Header(msgspec.Struct):
    format: str
    version: int
    migrations: list[Migration] = []


class TableStart(msgspec.Struct, tag="table", tag_field="is"):
    model: str
    columns: list[str]


class End(msgspec.Struct, tag="end", tag_field="is"):
    rows: int


@contextmanager
def writing(path: Path, max_bytes: float) -> Iterator[Callable[[object], None]]:
    """Gives a function that writes a line. The file appears whole or not at all, and only its owner can read it."""
    path = path.resolve()
    if path.exists() and not (path.is_file() and (not path.stat().st_size or _is_backup(path))):
        raise Refused("It exists and is not a backup, so it is left alone. Name another file.")
    _delete_abandoned(path.parent)
    descriptor, draft = mkstemp(".partial", ".afterword-", path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            with gzip.GzipFile("", "wb", 3, file) as packed:

                def write(line: object) -> None:
                    packed.write(msgspec.json.encode(line) + b"\n")
                    if file.tell() > max_bytes:
                        raise Refused("The disk has too little room left for a backup.")

                yield write
            file.flush()
            _flush(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        os.fsync(folder)
        os.close(folder)


def _flush(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There, fsync() leaves the bytes in the drive's own cache. A network drive may refuse this.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    os.fsync(descriptor)


def _delete_abandoned(folder: Path) -> None:
    """What a killed backup left, whatever name it was to get. One that is under way writes all the time."""
    for draft in folder.glob(".afterword-*.partial"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > ABANDONED_SECONDS:
                draft.unlink()


def _is_backup(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            return file.read(len(_OPENING)) == _OPENING
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False


def header(path: Path) -> Header:
    if not _is_backup(path):
        raise Refused("This is not a backup from `afterword backup`, or its start is damaged.")
    with damage_reported(lambda: 1), gzip.open(path) as file:
        found = msgspec.json.decode(file.readline(), type=Header)
    if found.version > VERSION:
        raise Refused(
            f"This backup is of version {found.version}, and this Afterword reads up to {VERSION}. Update it."
        )
    return found


def contents(path: Path) -> Iterator[TableStart | Row]:
    """All that follows the header. Only at its end is the file known to be whole."""
    decoder = msgspec.json.Decoder(TableStart | End | Row)
    lines, rows, end = 1, 0, None
    with damage_reported(lambda: lines + 1), gzip.open(path) as file:
        file.readline()
        for text in file:
            line = decoder.decode(text)
            lines, rows, end = lines + 1, rows + isinstance(line, list), line
            if not isinstance(line, End):
                yield line
        if end != End(rows):
            raise EOFError


@contextmanager
def damage_reported(line: Callable[[], int]) -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Refused(f"The backup is cut off or damaged, at or before line {line():,}.") from error
