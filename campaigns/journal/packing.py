"""Compresses snapshots for the database. A migration uses this too, so whatever it has packed must always unpack.

A base is compressed by itself. Each snapshot after it has the base as zlib's dictionary, and so costs little more
than what differs. Steps come and go only at the end, so a base outlives all that depend on it.
"""

import zlib
from typing import Any

import msgspec

# A snapshot becomes the new base once its packed size reaches this fraction of the current base's.
REBASE_SHARE = 0.35


class Packer:
    """Packs or unpacks one campaign's snapshots in order of play, starting from the latest stored base before them."""

    def __init__(self, base: bytes = b"") -> None:
        self._base, self._base_size = b"", 0
        self._inflate(base, is_base=True)

    def pack(self, snapshot: object) -> tuple[bytes, bool]:
        """Return the compressed snapshot, and whether it is a new base."""
        plain = msgspec.json.encode(snapshot)
        if self._base:
            compressor = zlib.compressobj(zdict=self._base)
            packed = compressor.compress(plain) + compressor.flush()
            if len(packed) < REBASE_SHARE * self._base_size:
                return packed, False
        packed = zlib.compress(plain)
        self._base, self._base_size = plain, len(packed)
        return packed, True

    def unpack(self, packed: bytes, *, is_base: bool) -> Any:
        """Return the snapshot, or None if it is damaged, since that must not lock a player out of their writing."""
        plain = self._inflate(packed, is_base=is_base)
        return msgspec.json.decode(plain) if plain else None

    def _inflate(self, packed: bytes, *, is_base: bool) -> bytes:
        """Decompress, or return b"" if damaged. zlib verifies the checksums of both dictionary and result."""
        decompressor = zlib.decompressobj(zdict=self._base)
        try:
            plain = decompressor.decompress(packed)
        except zlib.error:
            plain = b""
        plain = plain if decompressor.eof else b""
        if is_base:
            self._base, self._base_size = plain, len(packed)
        return plain
