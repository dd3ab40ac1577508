"""Compresses snapshots for the database. A migration uses this too, so whatever it has packed must always unpack.

A snapshot is stored as its differences from the one before. Every so often one is a base, which needs only earlier
bases. A small base is stored whole, and a large one as its differences from the base before, so that no step repeats a
large sheet. Snapshots come and go only at the end, so each outlives all that depend on it.
"""

import zlib
from collections.abc import Iterable
from contextlib import suppress
from itertools import takewhile
from typing import Any

import msgspec
from django.db.models import QuerySet

from campaigns.common import patches

# A base follows so many snapshots, or fewer if they would take so many bytes: it may have to repeat all their changes.
MAX_RUN, MAX_DRIFT = 24, 1200
# The largest base that is stored whole although its differences are smaller, in bytes.
MAX_WHOLE = 1800
# The most bases that one snapshot is read from. The next is stored whole, whatever its size.
MAX_CHAIN = 500
# The flag in zlib's second byte which says that a stream needs a dictionary.
_NEEDS_DICTIONARY = 0x20

# A packed snapshot, and whether it is a base.
Row = tuple[bytes, bool]


class Packer:
    """Packs or unpacks snapshots in order. A snapshot is an object of plain JSON data, which nobody may change."""

    def __init__(self, earlier: Iterable[Row] = ()) -> None:
        """`earlier` has, oldest first, the bases from a whole one on, and then the rows after the last of them."""
        self._base: Any = None
        self._last: Any = None
        # The JSON of the latest whole base, which is zlib's dictionary for all that follow.
        self._dictionary = b""
        self._chain = self._run = self._drift = 0
        for packed, is_base in earlier:
            self.unpack(packed, is_base=is_base)

    @classmethod
    def after(cls, newest_first: QuerySet[Any]) -> "Packer":
        """Return the packer for the snapshot that follows these rows."""
        stored = newest_first.values_list("packed", "is_base")
        rows = _up_to_whole(stored[: MAX_RUN + 1])
        run = list(takewhile(lambda row: not row[1], rows))
        # Most chains are short, and the bases before a whole one may be large.
        for count in (1, MAX_RUN, MAX_CHAIN):
            if rows and not _is_whole(*rows[-1]):
                rows = [*run, *_up_to_whole(stored.filter(is_base=True)[:count])]
        return cls(reversed(rows))

    def pack(self, snapshot: Any) -> Row:
        packed = self._differences(self._last, snapshot) if self._last is not None and self._run < MAX_RUN else b""
        row = (packed, False) if 0 < len(packed) < MAX_DRIFT - self._drift else (self._as_base(snapshot), True)
        self._follow(snapshot, *row)
        return row

    def _as_base(self, snapshot: Any) -> bytes:
        plain = patches.encode(snapshot)
        whole = zlib.compress(plain)
        if len(whole) > MAX_WHOLE and self._base is not None and self._chain < MAX_CHAIN:
            packed = self._differences(self._base, snapshot)
            if len(packed) < len(whole):
                return packed
        self._dictionary = plain
        return whole

    def _differences(self, old: Any, new: Any) -> bytes:
        compressor = zlib.compressobj(zdict=self._dictionary)
        return compressor.compress(patches.encode(patches.between(old, new))) + compressor.flush()

    def unpack(self, packed: bytes, *, is_base: bool) -> Any:
        """Return the snapshot, or None if it is damaged, since that must not lock a player out of their writing."""
        plain = self._inflate(packed)
        snapshot = msgspec.json.decode(plain) if plain else None
        # Release 1.1.0 stored no differences, but each snapshot whole with the dictionary.
        if isinstance(snapshot, list) and not _is_whole(packed, is_base):
            changes, snapshot, old = snapshot, None, self._base if is_base else self._last
            with suppress(patches.DoesNotApply):
                snapshot = None if old is None else patches.applied(old, changes)
        if _is_whole(packed, is_base):
            self._dictionary = plain
        self._follow(snapshot, packed, is_base)
        return snapshot

    def _follow(self, snapshot: Any, packed: bytes, is_base: bool) -> None:
        self._last = snapshot
        if is_base:
            self._base, self._run, self._drift = snapshot, 0, 0
            self._chain = 1 if _is_whole(packed, is_base) else self._chain + 1
        else:
            self._run, self._drift = self._run + 1, self._drift + len(packed)

    def _inflate(self, packed: bytes) -> bytes:
        """Decompress, or return b"" if damaged. zlib verifies the checksums of both dictionary and result."""
        decompressor = zlib.decompressobj(zdict=self._dictionary)
        try:
            plain = decompressor.decompress(packed)
        except zlib.error:
            return b""
        return plain if decompressor.eof else b""


def _is_whole(packed: bytes, is_base: bool) -> bool:
    return is_base and (len(packed) < 2 or not packed[1] & _NEEDS_DICTIONARY)


def _up_to_whole(newest_first: Iterable[Row]) -> list[Row]:
    rows = []
    for packed, is_base in newest_first:
        rows.append((bytes(packed), is_base))
        if _is_whole(*rows[-1]):
            break
    return rows
