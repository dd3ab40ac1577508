"""Zip files, written the same way every time and read within limits. Nothing is unpacked to the disk."""

import io
import stat
import unicodedata
import zlib
from contextlib import suppress
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.conf import settings

from campaigns.archive.documents import check_size
from campaigns.archive.refusals import BadArchive
from oracle.dice.faces import quoted

MANIFEST = "manifest.json"
MOST_FILES = 20_000

_LISTING = b"PK\x01\x02"
_UTF8_NAME = 0x800
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError)


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK")


class Packer(ZipFile):
    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file, "w")

    def add(self, name: str, data: bytes) -> None:
        # Without a date of its own, so that the same account gives the same bytes.
        info = ZipInfo(name)
        info.external_attr = (stat.S_IFREG | 0o600) << 16
        self.writestr(info, data, ZIP_DEFLATED)


class Unpacker:
    def __init__(self, data: bytes) -> None:
        check_size(len(data))
        # Counted before they are read, which costs far more memory than they take in the file.
        if data.count(_LISTING) > MOST_FILES:
            raise BadArchive(f"The zip holds more than {MOST_FILES:,} files.")
        try:
            self._zip = ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise BadArchive("The zip is cut off or damaged: its list of files cannot be read.") from error
        if sum(info.file_size for info in self._zip.infolist()) > settings.IMPORT_UNPACKED_SIZE:
            most = settings.IMPORT_UNPACKED_SIZE // 2**20
            raise BadArchive(f"Unpacked, it is larger than {most:,} MB, the limit of this server.")
        files = {_name(info): info for info in self._zip.infolist()}
        # A zip that was unpacked and packed again often has a folder around it all.
        manifest = min((name for name in files if f"/{name}".endswith(f"/{MANIFEST}")), key=len, default=None)
        if manifest is None:
            raise BadArchive(f"The zip has no {MANIFEST}, so it is not an account from Afterword.")
        folder = manifest.removesuffix(MANIFEST)
        self._files = {name.removeprefix(folder): info for name, info in files.items() if name.startswith(folder)}

    def take(self, name: str) -> bytes:
        """Each file once, so that the limit on the unpacked size holds."""
        info = self._files.pop(unicodedata.normalize("NFC", name), None)
        if info is None:
            raise BadArchive("The zip lacks this file, or the manifest lists it twice.")
        check_size(info.file_size)
        # The other methods unpack without a bound.
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or info.flag_bits & 1:
            raise BadArchive("It is encrypted, or packed by a method other than Deflate.")
        try:
            with self._zip.open(info) as file:
                return file.read(info.file_size)
        except _DAMAGE as error:
            raise BadArchive("The zip is damaged here. Download it again.") from error

    def check_all_taken(self) -> None:
        """A campaign that was left out in silence would be taken for imported."""
        for name in self._files:
            if name.startswith("campaigns/") and name.endswith(".json") and "/." not in name:
                raise BadArchive(f"{quoted(name, 200)} is in the zip, and {MANIFEST} does not list it.")


def _name(info: ZipInfo) -> str:
    name = info.filename
    if not info.flag_bits & _UTF8_NAME:
        # Many programs write UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name.replace("\\", "/"))
