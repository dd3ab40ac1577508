"""Between bytes and JSON documents: encodings, limits, versions, and one layout."""

import codecs
import json
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, TypeVar

import msgspec
from django.conf import settings

from campaigns.archive.embedded import Embedded
from campaigns.archive.format import ACCOUNT, CAMPAIGN, Record
from campaigns.archive.refusals import BadArchive, at
from campaigns.journal import formats
from campaigns.play.rules.soundness import require

R = TypeVar("R", bound=Record)

_CHUNK = 2**16
# A read lets go of Python's lock too briefly for a waiting thread to take it, and other players would starve.
_PAUSE_SECONDS = 0.0002
# The escapes of all that common/fields.py refuses. Whole pairs are matched too, so that neither half seems alone.
_ESCAPES = re.compile(
    rb"\\(?:\\|u[dD][89abAB]..\\u[dD][c-fC-F]..|(b|u00(?:0[0-8eEfF]|1[0-9a-fA-F]|7[fF])|u[dD][89a-fA-F]..))"
)
_OPENING = re.compile(rb"\s*\{")
_NOT_OURS = "This is not an archive from Afterword. Choose a campaign’s .json, an account’s .zip, or Markdown."
_MISPLACED = {
    ACCOUNT: "This is only the manifest of an account. Choose the whole zip.",
    CAMPAIGN: "This is a campaign, where the manifest should be.",
}


class _Header(msgspec.Struct):
    format: str = ""
    version: int = 0


def write(file: IO[bytes], document: Record, **lists: Iterable[Record | Iterator[bytes]]) -> None:
    """Each item of a list has a line of its own, so that tools for text can compare two archives.

    `lists` stand in for the document's own, and are made as they are written. An item may come as pieces of JSON.
    """
    for position, (name, value) in enumerate((msgspec.structs.asdict(document) | lists).items()):
        file.write(b'%s\n"%s": ' % (b"," if position else b"{", name.encode()))
        if name in lists or isinstance(value, list):
            count = 0
            for count, item in enumerate(value, 1):
                file.write(b"[\n" if count == 1 else b",\n")
                for piece in item if isinstance(item, Iterator) else [msgspec.json.encode(item)]:
                    file.write(piece)
            file.write(b"\n]" if count else b"[]")
        else:
            file.write(msgspec.json.encode(value))
    file.write(b"\n}\n")


def read(file: IO[bytes], name: str, shape: type[R], embedded: Embedded | None = None) -> tuple[R, int]:
    """The document in today's shape, and the version that it had, which its states are still of."""
    data = _text(file, embedded)
    if not _OPENING.match(data):
        raise BadArchive(_NOT_OURS if re.search(rb"\S", data) else "The file is empty.")
    _check_letters(data)
    with at(""), _well_formed(data):
        # No other thread runs during a pass over the file, so a sound one is passed over only once.
        with suppress(msgspec.ValidationError):
            document: Any = msgspec.json.decode(data, type=shape)
            if document.version <= formats.FORMAT and not _upgrades(document.version):
                return document, document.version
        version = _version(data, name)
        return msgspec.json.decode(_upgraded(data, version), type=shape), version


def _version(data: bytearray, name: str) -> int:
    header = msgspec.json.decode(data, type=_Header)
    if header.format != name:
        raise BadArchive(_MISPLACED.get(header.format, f"At format: {_NOT_OURS}"))
    require(header.version >= 1, ".version", "It needs a version of 1 or more.")
    newer = f"This is version {header.version}, and this Afterword reads up to {formats.FORMAT}. Update it."
    require(header.version <= formats.FORMAT, ".version", newer)
    return header.version


def check_size(size: int) -> None:
    if size > settings.IMPORT_SIZE:
        raise BadArchive(f"It is larger than {settings.IMPORT_SIZE // 2**20:,} MB, the limit of this server.")


@contextmanager
def upgrading(version: int) -> Iterator[None]:
    """An upgrade sees data before any check does, and need not guard against what its format never held."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise msgspec.ValidationError(f"This does not have the shape of version {version}") from error


def _upgrades(version: int) -> list[formats.Upgrade]:
    """As plain data a document takes many times its size, so it is not unpacked for those that leave it alone."""
    return [each for each in formats.UPGRADES[version - 1 :] if each.archive is not formats.Upgrade().archive]


def _upgraded(data: bytearray, version: int) -> bytes | bytearray:
    if not (upgrades := _upgrades(version)):
        return data
    document: Any = msgspec.json.decode(data)
    with upgrading(version):
        for upgrade in upgrades:
            document = upgrade.archive(document)
    return msgspec.json.encode(document)


def _text(file: IO[bytes], embedded: Embedded | None) -> bytearray:
    data = bytearray()
    for piece in _as_utf8(file) if embedded is None else embedded.taken_from(_as_utf8(file)):
        data += piece
        if len(data) > settings.IMPORT_TEXT_SIZE:
            most = settings.IMPORT_TEXT_SIZE // 2**20
            raise BadArchive(f"Without its pictures it is larger than {most:,} MB, the limit of this server.")
    return data


def _as_utf8(file: IO[bytes]) -> Iterator[bytes]:
    """In pieces, so that a long campaign is in memory once: one emoji makes a whole string four times as large."""
    piece = file.read(_CHUNK)
    decoder = codecs.getincrementaldecoder(json.detect_encoding(piece))()
    size, line, opening = 0, 1, b""
    while piece:
        check_size(size := size + len(piece))
        try:
            text = decoder.decode(piece).encode()
        except UnicodeDecodeError as error:
            text = error.object[: error.start].decode(error.encoding).encode()
            if not _OPENING.match(opening or text):
                raise BadArchive(_NOT_OURS) from error
            line += text.count(b"\n")
            raise BadArchive(f"At line {line:,}: The text is damaged, or is not UTF-8.") from error
        yield text
        time.sleep(_PAUSE_SECONDS)
        line, opening, piece = line + text.count(b"\n"), opening or text, file.read(_CHUNK)


def _check_letters(data: bytearray) -> None:
    offset = next((found.start() for found in _ESCAPES.finditer(data) if found[1]), data.find(b"\x7f"))
    if offset >= 0:
        raise BadArchive(f"At {_position(data, offset)}: A control code, or half of a character, cannot be kept.")


@contextmanager
def _well_formed(data: bytearray) -> Iterator[None]:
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


def _position(data: bytearray, offset: int) -> str:
    line = 1 + data.count(b"\n", 0, offset)
    column = 1 + len(data[data.rfind(b"\n", 0, offset) + 1 : offset].decode(errors="ignore"))
    return f"line {line:,}, column {column:,}"
