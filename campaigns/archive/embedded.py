"""The pictures in an archive wait in a file of their own, so that only its text is in memory."""

import binascii
import io
import re
from collections.abc import Iterable, Iterator
from typing import IO

from campaigns.archive.refusals import BadArchive
from campaigns.journal.pictures import gallery, resizing

# Within a string a quotation mark is escaped, so this is always a key. A pattern that began by looking behind would
# be tried at every byte, and hold up the other players meanwhile.
_KEY = re.compile(rb'"base64"(?<!\\"base64")\s{0,9}:\s{0,9}"')
# Longer than any that it matches.
_HELD_BACK = 32
_LONGEST = resizing.MAX_BYTES * 3 // 2


class Embedded:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        # Where each begins in the file, and after the last where that ends.
        self._bounds = [0]

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def taken_from(self, pieces: Iterable[bytes]) -> Iterator[bytes]:
        """The JSON, with an empty string in the place of each picture."""
        rest, is_inside = b"", False
        for piece in pieces:
            rest += piece
            while True:
                if is_inside:
                    content, quote, after = rest.partition(b'"')
                    self._keep(content, ends=bool(quote))
                    rest, is_inside = quote + after, not quote
                if is_inside or not (found := _KEY.search(rest)):
                    break
                yield rest[: found.end()]
                rest, is_inside = rest[found.end() :], True
            yield rest[:-_HELD_BACK]
            rest = rest[-_HELD_BACK:]
        yield rest

    def _keep(self, content: bytes, *, ends: bool) -> None:
        try:
            self._file.write(content)
        except OSError as error:
            raise BadArchive(f"The server has no room to unpack its pictures: {error.strerror}.") from error
        if self._file.tell() - self._bounds[-1] > _LONGEST:
            raise BadArchive(f"At pictures[{len(self)}]: It is larger than {resizing.MAX_BYTES // 2**20} MB.")
        if ends:
            self._bounds.append(self._file.tell())
        if len(self) > gallery.MAX_PICTURES:
            raise BadArchive(f"At pictures: {gallery.FULL}")

    @property
    def size(self) -> int:
        return self._bounds[-1] * 3 // 4

    def prepared(self, position: int) -> resizing.Prepared:
        self._file.seek(self._bounds[position])
        # Some programs write every slash in JSON with a backslash before it.
        text = self._file.read(self._bounds[position + 1] - self._bounds[position]).replace(b"\\/", b"/")
        try:
            return resizing.prepare(io.BytesIO(binascii.a2b_base64(text, strict_mode=True)), from_archive=True)
        except (binascii.Error, resizing.BadPicture) as error:
            cause = error if isinstance(error, resizing.BadPicture) else "This is not valid Base64."
            raise BadArchive(f"At pictures[{position}].base64: {cause}") from error
