"""Between bytes and JSON documents: encodings, limits, versions, and one layout."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec
import numpy as np
from django.conf import settings

from campaigns.archive.format import ACCOUNT, CAMPAIGN, Record
from campaigns.archive.refusals import BadArchive, at
from campaigns.play import snapshots
from campaigns.play.rules.soundness import require

R = TypeVar("R", bound=Record)

_CHUNK = 2**20
# UTF-32's first mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    b"{\0": "utf-16-le",
    b"\0{": "utf-16-be",
}
# The escapes of all that journal/fields.py refuses. Whole pairs are matched too, so that neither half seems alone.
_ESCAPES = re.compile(
    rb"\\(?:\\|u[dD][89abAB]..\\u[dD][c-fC-F]..|(b|u00(?:0[0-8eEfF]|1[0-9a-fA-F]|7[fF])|u[dD][89a-fA-F]..))"
)
_UNSTRUCTURAL = bytes(set(range(256)) - set(b'"[]{}\n'))
_NOT_OURS = "This is not an archive from Afterword. Choose a campaign’s .json file, or an account’s .zip."
_MISPLACED = {
    ACCOUNT: "This is only the manifest of an account. Choose the whole zip.",
    CAMPAIGN: "This is a campaign, where the manifest should be.",
}


class _Heading(msgspec.Struct):
    format: str = ""
    version: int = 0


def write(document: Record) -> bytes:
    """Each item of a list has a line of its own, so that tools for text can compare two archives."""
    written = bytearray(b"{")
    for name, value in msgspec.structs.asdict(document).items():
        written += b'\n"%s": ' % name.encode()
        if isinstance(value, list) and value:
            for position, item in enumerate(value):
                written += (b",\n" if position else b"[\n") + msgspec.json.encode(item)
            written += b"\n],"
        else:
            written += msgspec.json.encode(value) + b","
    written[-1:] = b"\n}\n"
    return bytes(written)


def read(data: bytes, name: str, shape: type[R]) -> tuple[R, int]:
    """The document in today's shape, and the version that it had, which its states are still of."""
    check_size(len(data))
    data = _as_utf8(data)
    if not re.match(rb"\s*\{", data):
        raise BadArchive(_NOT_OURS if data.strip() else "The file is empty.")
    _check_depth(data)
    _check_letters(data)
    with at(""), _well_formed(data):
        heading = msgspec.json.decode(data, type=_Heading)
        if heading.format != name:
            raise BadArchive(_MISPLACED.get(heading.format, f"At format: {_NOT_OURS}"))
        require(heading.version >= 1, ".version", "It needs a version of 1 or more.")
        newer = f"This is version {heading.version}, and this Afterword reads up to {snapshots.FORMAT}. Update it."
        require(heading.version <= snapshots.FORMAT, ".version", newer)
        if heading.version < snapshots.FORMAT:
            data = msgspec.json.encode(_upgraded(msgspec.json.decode(data), heading.version))
        return msgspec.json.decode(data, type=shape), heading.version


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


def _upgraded(document: Any, version: int) -> Any:
    with upgrading(version):
        for upgrade in snapshots.UPGRADES[version - 1 :]:
            document = upgrade.archive(document)
    return document


def _as_utf8(data: bytes) -> bytes:
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), "utf-8-sig")
    decoder, lines, pieces = codecs.getincrementaldecoder(encoding)(), 1, []
    # In pieces, since one emoji makes a whole string four times as large.
    for start in range(0, len(data), _CHUNK):
        try:
            text = decoder.decode(data[start : start + _CHUNK])
        except UnicodeDecodeError as error:
            lines += error.object[: error.start].count(b"\n")
            if not data.lstrip().startswith((b"{", codecs.BOM_UTF8, *_MARKS)):
                raise BadArchive(_NOT_OURS) from error
            raise BadArchive(f"At line {lines:,}: The text is damaged, or is not UTF-8.") from error
        lines += text.count("\n")
        pieces.append(text.encode())
    return b"".join(pieces)


def _check_depth(data: bytes) -> None:
    skeleton = data.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _UNSTRUCTURAL)
    quoted = depth = 0
    for start in range(0, len(skeleton), _CHUNK):
        marks = np.frombuffer(skeleton[start : start + _CHUNK], np.uint8)
        in_text = (quoted + np.cumsum(marks == ord('"'))) % 2
        change = np.isin(marks, list(b"[{")).astype(int) - np.isin(marks, list(b"]}"))
        depths = depth + np.cumsum(change * (1 - in_text))
        if depths.max() > settings.IMPORT_DEPTH:
            line = 1 + skeleton.count(b"\n", 0, start + int(np.argmax(depths > settings.IMPORT_DEPTH)))
            raise BadArchive(
                f"At line {line:,}: It is nested more than {settings.IMPORT_DEPTH} deep, or a quote is missing before."
            )
        quoted, depth = int(in_text[-1]), int(depths[-1])


def _check_letters(data: bytes) -> None:
    offset = next((found.start() for found in _ESCAPES.finditer(data) if found[1]), data.find(b"\x7f"))
    if offset >= 0:
        raise BadArchive(f"At {_position(data, offset)}: A control code, or half of a character, cannot be kept.")


@contextmanager
def _well_formed(data: bytes) -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError:
        raise
    except msgspec.DecodeError as error:
        if found := re.search(r": (.*) \(byte (\d+)\)", str(error)):
            raise BadArchive(f"At {_position(data, int(found[2]))}: This is not valid JSON ({found[1]}).") from error
        raise BadArchive(f"At {_position(data, len(data))}: The file is cut off. Download it again.") from error


def _position(data: bytes, offset: int) -> str:
    line = 1 + data.count(b"\n", 0, offset)
    column = 1 + len(data[data.rfind(b"\n", 0, offset) + 1 : offset].decode(errors="ignore"))
    return f"line {line:,}, column {column:,}"
