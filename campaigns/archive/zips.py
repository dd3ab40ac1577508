"""Zip files, written the same way every time and read within limits. Nothing is unpacked to the disk."""

import re
import stat
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.conf import settings

from campaigns.archive.documents import check_file_size
from campaigns.archive.format import HEAD
from campaigns.archive.refusals import BadArchive
from oracle.dice.faces import quoted

MANIFEST = "manifest.json"
MAX_FILES = 20_000

_LISTING = b"PK\x01\x02"
_UTF8 = 0x800
_NUMBERED = re.compile(r"campaigns/[0-9]+ ")
_DAMAGED = "The zip is damaged here. Download it again."
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError, OSError)


def is_zip(file: IO[bytes]) -> bool:
    start = file.read(2)
    file.seek(0)
    return start == b"PK"


def is_account(file: IO[bytes]) -> bool:
    """Whether it is a zip, and not one campaign's."""
    if not is_zip(file):
        return False
    zipped = ZipReader(file)
    file.seek(0)
    return bool(zipped.beside(MANIFEST) or not zipped.beside(HEAD))


class ZipWriter(ZipFile):
    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file, "w")

    def add(self, name: str, method: int = ZIP_DEFLATED) -> IO[bytes]:
        # Without a date of its own, so that the same account gives the same bytes.
        info = ZipInfo(name)
        info.external_attr, info.compress_type = (stat.S_IFREG | 0o600) << 16, method
        return self.open(info, "w", force_zip64=True)


class ZipReader:
    def __init__(self, file: IO[bytes], unpacked_before: int = 0) -> None:
        """`unpacked_before` is the size of all that was unpacked to reach it, if it lay in another zip."""
        # Counted before they are read, which costs far more memory than they take in the file.
        if sum(piece.count(_LISTING) for piece in iter(lambda: file.read(2**20), b"")) > MAX_FILES:
            raise BadArchive(f"The zip holds more than {MAX_FILES:,} files.")
        check_file_size(file.tell())
        try:
            self._zip = ZipFile(file)
        except _DAMAGE as error:
            raise BadArchive("The zip is cut off or damaged: its list of files cannot be read.") from error
        self.unpacked = unpacked_before + sum(info.file_size for info in self._zip.infolist())
        if self.unpacked > settings.ARCHIVE_UNPACKED_SIZE:
            most = settings.ARCHIVE_UNPACKED_SIZE // 2**20
            raise BadArchive(f"Unpacked, it is larger than {most:,} MB, the limit of this server.")
        self.files = {_name(info): info for info in self._zip.infolist() if not _name(info).endswith("/")}

    @contextmanager
    def open(self, info: ZipInfo) -> Iterator[IO[bytes]]:
        # The other methods unpack without a bound.
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or info.flag_bits & 1:
            raise BadArchive("It is encrypted, or packed by a method other than Deflate.")
        try:
            file = self._zip.open(info)
        except _DAMAGE as error:
            raise BadArchive(_DAMAGED) from error
        try:
            with file:
                yield file
        except (BadZipFile, zlib.error, EOFError) as error:
            raise BadArchive(_DAMAGED) from error

    def beside(self, name: str) -> dict[str, ZipInfo]:
        """Return the files of the folder that has one of this name, by their paths from there.

        A zip that was unpacked and packed again often has a folder around it all.
        """
        folders = [path.removesuffix(name) for path in self.files if f"/{path}".endswith(f"/{name}")]
        if len(folders) > 1:
            raise BadArchive(f"The zip holds {len(folders):,} folders with a {name}. Zip each by itself.")
        return {
            path.removeprefix(each): info
            for each in folders
            for path, info in self.files.items()
            if path.startswith(each)
        }

    def read(self, info: ZipInfo) -> bytes:
        check_file_size(info.file_size)
        with self.open(info) as file:
            # Without a size, it would unpack all there is before it looks at the one that the zip states.
            return file.read(info.file_size + 1)


def _name(info: ZipInfo) -> str:
    name = info.filename
    # macOS writes UTF-8 without the flag that says so.
    if not info.flag_bits & _UTF8:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


class AccountZip(ZipReader):
    """An account's zip."""

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file)
        self._files = self.beside(MANIFEST)
        if not self._files:
            raise BadArchive(f"The zip has no {HEAD} or {MANIFEST}, as one from Afterword has, and no Markdown.")
        # Programs that pack a zip again spell a title's letters in their own ways, and leave its number alone.
        counts = Counter(map(_number, self._files))
        self._numbered = {_number(name): name for name in self._files if counts[_number(name)] == 1}

    def take(self, name: str) -> AbstractContextManager[IO[bytes]]:
        """Each file once, so that the limit on the unpacked size holds."""
        info = self._files.pop(self._numbered.get(_number(name), name), None)
        if info is None:
            raise BadArchive("The zip lacks this file, or the manifest lists it twice.")
        check_file_size(info.file_size)
        return self.open(info)

    def check_all_taken(self) -> None:
        """A campaign that was left out in silence would be taken for imported."""
        for name in self._files:
            if name.startswith("campaigns/") and name.endswith((".json", ".zip")) and "/." not in name:
                raise BadArchive(f"{quoted(name, 200)} is in the zip, and {MANIFEST} does not list it.")


def _number(name: str) -> str:
    found = _NUMBERED.match(name)
    return found[0] if found else name
