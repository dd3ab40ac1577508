"""Between bytes and JSON documents: encodings, limits, versions, and one layout."""

import codecs
import io
import json
import mmap
import re
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any, TypeVar, cast

import msgspec
from django.conf import settings

from campaigns.archive.format import ACCOUNT, CAMPAIGN, Record
from campaigns.archive.refusals import BadArchive, at
from campaigns.journal import formats
from campaigns.play.rules.limits import check_size
from campaigns.play.rules.soundness import require
from oracle.storable import storable_json

R = TypeVar("R", bound=Record)

# In characters: several times the longest step or draft that can be stored.
MAX_LINE = 64 * 2**20
_CHUNK, _IN_MEMORY = 2**16, 2**22
# A read lets go of Python's lock too briefly for a waiting thread to take it, and other players would starve.
_PAUSE_SECONDS = 0.0002
_OPENING = re.compile(rb"\s*\{")
_NOT_OURS = "This is not an archive from Afterword. Choose the file that you downloaded, or Markdown."
_NOT_TEXT = "The text is damaged, or is not UTF-8."
_MISPLACED = {
    ACCOUNT: "This is only the manifest of an account. Choose the whole zip.",
    CAMPAIGN: "This is a campaign, where the manifest should be.",
}


class _Header(msgspec.Struct):
    format: str = ""
    version: int = 0


def write(file: IO[bytes], document: Record, **lists: Iterable[Record]) -> None:
    """Each field, and each item of a list, has a line of its own. `lists` stand in for the document's own."""
    for position, (name, value) in enumerate((msgspec.structs.asdict(document) | lists).items()):
        file.write(b'%s\n"%s": ' % (b"," if position else b"{", name.encode()))
        if name in lists or isinstance(value, list):
            count = 0
            for count, item in enumerate(value, 1):
                file.write((b"[\n" if count == 1 else b",\n") + _encode(item))
            file.write(b"\n]" if count else b"[]")
        else:
            file.write(_encode(value))
    file.write(b"\n}\n")


def write_lines(file: IO[bytes], records: Iterable[Record]) -> None:
    with io.BufferedWriter(cast(Any, file), _CHUNK) as buffered:
        buffered.writelines(_encode(each) + b"\n" for each in records)


def _encode(value: object) -> bytes:
    # Release 1.1.0 could store a control code.
    return storable_json(msgspec.json.encode(value))


def read(file: IO[bytes], name: str, shape: type[R]) -> R:
    """Read a whole document, whose `format` is `name`. Its raw parts stay on the disk until they are looked at."""
    data = _text(file)
    if not _OPENING.match(data):
        raise BadArchive(_NOT_OURS if re.search(rb"\S", data) else "The file is empty.")
    data = storable_json(data)
    with at(""), _well_formed(data):
        _check_version(data, name)
        return msgspec.json.decode(data, type=shape)


def read_lines(file: IO[bytes], name: str, shape: type[R]) -> Iterator[R]:
    """Read the list called `name`, which has a record on each line."""
    decode, position = msgspec.json.Decoder(shape).decode, 0
    buffered = io.BufferedReader(cast(Any, file), _CHUNK)
    text = io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)[:4]))
    try:
        while line := text.readline(MAX_LINE + 1):
            with at(f"{name}[{position}]"):
                check_size(len(line), MAX_LINE)
                if line.isspace():
                    continue
                record = decode(storable_json(line.encode()))
            yield record
            position += 1
    except UnicodeError as error:
        raise BadArchive(f"At {name}: {_NOT_TEXT}") from error
    except RecursionError as error:
        raise BadArchive(f"At {name}[{position}]: It is nested more than {settings.IMPORT_DEPTH} deep.") from error
    except msgspec.DecodeError as error:
        raise BadArchive(f"At {name}[{position}]: Its line is not one whole piece of JSON.") from error


def _check_version(data: bytes, name: str) -> None:
    header = msgspec.json.decode(data, type=_Header)
    if header.format != name:
        raise BadArchive(_MISPLACED.get(header.format, f"At format: {_NOT_OURS}"))
    require(header.version >= 1, ".version", "It needs a version of 1 or more.")
    newer = f"This is version {header.version}, and this Afterword reads up to {formats.FORMAT}. Update it."
    require(header.version <= formats.FORMAT, ".version", newer)


def check_file_size(size: int) -> None:
    if size > settings.IMPORT_SIZE:
        raise BadArchive(f"It is larger than {settings.IMPORT_SIZE // 2**20:,} MB, the limit of this server.")


def _text(file: IO[bytes]) -> bytes:
    """Return it in UTF-8. A long one is mapped from a temporary file, so that the system can page it out."""
    with tempfile.SpooledTemporaryFile(_IN_MEMORY) as copy:
        try:
            for piece in _as_utf8(file):
                copy.write(piece)
            copy.flush()
        except OSError as error:
            raise BadArchive(f"The server has no room to unpack it: {error.strerror}.") from error
        if copy.tell() > _IN_MEMORY:
            return cast(bytes, mmap.mmap(copy.fileno(), 0, access=mmap.ACCESS_READ))
        copy.seek(0)
        return copy.read()


def _as_utf8(file: IO[bytes]) -> Iterator[bytes]:
    """In pieces, so that a long campaign is in memory once: one emoji makes a whole string four times as large."""
    piece = file.read(_CHUNK)
    decoder = codecs.getincrementaldecoder(json.detect_encoding(piece))()
    size, line, opening = 0, 1, b""
    while piece:
        check_file_size(size := size + len(piece))
        try:
            text = decoder.decode(piece).encode()
        except UnicodeDecodeError as error:
            text = error.object[: error.start].decode(error.encoding).encode()
            if not _OPENING.match(opening or text):
                raise BadArchive(_NOT_OURS) from error
            line += text.count(b"\n")
            raise BadArchive(f"At line {line:,}: {_NOT_TEXT}") from error
        yield text
        time.sleep(_PAUSE_SECONDS)
        line, opening, piece = line + text.count(b"\n"), opening or text, file.read(_CHUNK)


@contextmanager
def _well_formed(data: bytes) -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError:
        raise
    except RecursionError as error:
        raise BadArchive(f"It is nested more than {settings.IMPORT_DEPTH} deep.") from error
    except msgspec.DecodeError as error:
        if found := re.search(r": (.*) \(byte (\d+)\)", str(error)):
            raise BadArchive(f"At {_position(data, int(found[2]))}: This is not valid JSON ({found[1]}).") from error
        raise BadArchive(f"At {_position(data, len(data))}: The file is cut off. Download it again.") from error


def _position(data: bytes, offset: int) -> str:
    line = 1 + sum(data[start : min(start + _CHUNK, offset)].count(b"\n") for start in range(0, offset, _CHUNK))
    column = 1 + len(data[data.rfind(b"\n", 0, offset) + 1 : offset].decode(errors="ignore"))
    return f"line {line:,}, column {column:,}"
