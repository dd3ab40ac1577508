"""Snapshots as the database holds them. A migration uses this too, so what it has packed must always unpack.

A base is compressed by itself. Each snapshot after it has the base as zlib's dictionary, and so costs little more
than what differs. Steps come and go only at the end, so a base outlives all that depend on it.
"""

import zlib
from typing import Any

import msgspec

# A snapshot becomes the next base once it would take this share of the present one's size.
REBASE_SHARE = 0.35


class Packer:
    """For one campaign's snapshots, in order of play. It starts from the newest base before them, as it is stored."""

    def __init__(self, base: bytes = b"") -> None:
        self._base, self._base_size = b"", 0
        self._inflate(base, is_base=True)

    def pack(self, snapshot: object) -> tuple[bytes, bool]:
        """Also says whether it is a base."""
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
        """None for one that is damaged, which must keep nobody from their words."""
        plain = self._inflate(packed, is_base=is_base)
        return msgspec.json.decode(plain) if plain else None

    def _inflate(self, packed: bytes, *, is_base: bool) -> bytes:
        """zlib checks the sums of both the dictionary and the result."""
        decompressor = zlib.decompressobj(zdict=self._base)
        try:
            plain = decompressor.decompress(packed)
        except zlib.error:
            plain = b""
        plain = plain if decompressor.eof else b""
        if is_base:
            self._base, self._base_size = plain, len(packed)
        return plain
