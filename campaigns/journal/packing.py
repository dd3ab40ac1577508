"""Compresses snapshots for the database. A migration uses this too, so whatever it has packed must always unpack.

A snapshot is stored as its differences from the latest base, and becomes a base itself when those grow large. A small
base is stored whole. A large one is stored as its differences from the base before, so that no step repeats a large
sheet. Snapshots come and go only at the end, so a base outlives all that depend on it.
"""

import zlib
from collections.abc import Iterable
from typing import Any

import msgspec
from django.db.models import QuerySet

from campaigns.common import patches

# A snapshot becomes a base once it packs to this fraction of a whole one, or to this many bytes.
REBASE_SHARE, MAX_DRIFT = 0.35, 900
# The largest base that is stored whole although its differences are smaller, in bytes.
MAX_WHOLE = 1800
# The most bases that one snapshot is read from. The next is stored whole, whatever its size.
MAX_CHAIN = 500
# The flag in zlib's second byte which says that a stream needs a dictionary.
_NEEDS_DICTIONARY = 0x20


class Packer:
    """Packs or unpacks a run of snapshots in order. A snapshot is an object, which nobody may change."""

    def __init__(self, bases: Iterable[bytes] = ()) -> None:
        """`bases` are those that were stored before, oldest first, from a whole one on."""
        self._base: Any = None
        # The JSON of the latest whole base, which is zlib's dictionary for all that follow, and its packed size.
        self._dictionary, self._whole_size = b"", 0
        self._chain = 0
        for base in bases:
            self.unpack(base, is_base=True)

    @classmethod
    def after(cls, newest_first: QuerySet[Any]) -> "Packer":
        """Return the packer for the snapshot that follows these rows."""
        stored = newest_first.filter(is_base=True).values_list("packed", flat=True)
        bases = [bytes(each) for each in stored[:1]]
        # In growing batches, since most chains are short.
        while bases and not _is_whole(bases[-1]) and (earlier := stored[len(bases) : 16 * len(bases)]):
            for each in map(bytes, earlier):
                bases.append(each)
                if _is_whole(each):
                    break
        return cls(reversed(bases))

    def pack(self, snapshot: object) -> tuple[bytes, bool]:
        """Return the compressed snapshot, and whether it is a new base."""
        plain = msgspec.json.encode(snapshot)
        given, packed = msgspec.json.decode(plain), b""
        if self._base is not None:
            compressor = zlib.compressobj(zdict=self._dictionary)
            packed = compressor.compress(msgspec.json.encode(patches.between(self._base, given))) + compressor.flush()
            if len(packed) < min(REBASE_SHARE * self._whole_size, MAX_DRIFT):
                return packed, False
        self._base, whole = given, zlib.compress(plain)
        if packed and len(whole) > max(MAX_WHOLE, len(packed)) and self._chain < MAX_CHAIN:
            self._chain += 1
            return packed, True
        self._dictionary, self._whole_size, self._chain = plain, len(whole), 1
        return whole, True

    def unpack(self, packed: bytes, *, is_base: bool) -> Any:
        """Return the snapshot, or None if it is damaged, since that must not lock a player out of their writing."""
        plain = self._inflate(packed)
        snapshot = msgspec.json.decode(plain) if plain else None
        # Release 1.1.0 stored no differences, but each snapshot whole with the dictionary.
        if isinstance(snapshot, list):
            try:
                snapshot = None if self._base is None else patches.applied(self._base, snapshot)
            except patches.DoesNotApply:
                snapshot = None
        if is_base:
            self._base, self._chain = snapshot, self._chain + 1
            if _is_whole(packed):
                self._dictionary, self._whole_size, self._chain = plain, len(packed), 1
        return snapshot

    def _inflate(self, packed: bytes) -> bytes:
        """Decompress, or return b"" if damaged. zlib verifies the checksums of both dictionary and result."""
        decompressor = zlib.decompressobj(zdict=self._dictionary)
        try:
            plain = decompressor.decompress(packed)
        except zlib.error:
            return b""
        return plain if decompressor.eof else b""


def _is_whole(packed: bytes) -> bool:
    return len(packed) < 2 or not packed[1] & _NEEDS_DICTIONARY
