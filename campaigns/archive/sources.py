"""The two forms of an archive, each as a head and lists of records: a zip, and the one JSON file before version 4."""

import binascii
from collections.abc import Iterator
from typing import IO, Any, Protocol

import msgspec

from campaigns.archive import documents, format, parts
from campaigns.archive.refusals import BadArchive, at, in_file
from campaigns.archive.zips import ZipReader, is_zip
from campaigns.journal.pictures import resizing
from campaigns.play.rules.limits import check_size
from campaigns.rulesets.rules.limits import MAX_FILE


class Source(Protocol):
    head: format.Head
    # How many bytes have been unpacked from zips, up to its end.
    unpacked: int

    def records(self, name: str) -> Iterator[Any]:
        """Read one of `format.LISTS` from its start."""

    def content(self, picture: Any, place: str) -> bytes:
        """Return the file of one of its pictures."""

    def package(self, digest: str) -> bytes | None:
        """Return the file of one of its packages, if this form of archive has such files."""


def placed(source: Source, name: str) -> Iterator[tuple[str, Any]]:
    """Yield each record of a list with its place, such as notes[3], for a refusal to name."""
    return ((f"{name}[{position}]", record) for position, record in enumerate(source.records(name)))


def opened(file: IO[bytes], unpacked_before: int = 0) -> Source:
    return _Zipped(ZipReader(file, unpacked_before)) if is_zip(file) else _SingleFile(file, unpacked_before)


class _Zipped:
    def __init__(self, zipped: ZipReader) -> None:
        self._zipped, self._files, self.unpacked = zipped, zipped.beside(format.HEAD), zipped.unpacked
        if format.HEAD not in self._files:
            raise BadArchive(f"The zip lacks {format.HEAD}.")
        with in_file(format.HEAD), zipped.open(self._files[format.HEAD]) as file:
            self.head = documents.read(file, format.CAMPAIGN, format.Head)
        for name in format.LISTS:
            if f"{name}.jsonl" not in self._files:
                raise BadArchive(f"The zip lacks {name}.jsonl.")

    def records(self, name: str) -> Iterator[Any]:
        with self._zipped.open(self._files[f"{name}.jsonl"]) as file:
            yield from documents.read_lines(file, name, format.LISTS[name])

    def content(self, picture: format.Picture, place: str) -> bytes:
        name = f"pictures/{picture.key}"
        if not (info := self._files.get(f"{name}.jpg") or self._files.get(f"{name}.png")):
            raise BadArchive(f"At {place}: The zip lacks {name}.jpg or {name}.png.")
        with at(place):
            check_size(info.file_size, resizing.MAX_BYTES)
        return self._zipped.read(info)

    def package(self, digest: str) -> bytes | None:
        if not (info := self._files.get(format.package_file(digest))):
            raise BadArchive(f"The zip lacks {format.package_file(digest)}.")
        with self._zipped.open(info) as file:
            return file.read(MAX_FILE + 1)


class _EarlierText(format.Record):
    version: format.Version
    saved_at: format.Moment
    markdown: format.Prose


class _Note(format.Note, kw_only=True):
    earlier: list[_EarlierText]


class _Picture(format.Picture):
    base64: msgspec.Raw


class _Whole(format.Head, kw_only=True):
    steps: list[format.Step] | None = None
    notes: list[_Note] | None = None
    drafts: list[format.Draft] | None = None
    cast: list[format.Subject] | None = None
    undone_steps: list[format.UndoneStep] = []
    former_cast: list[format.FormerSubject] = []
    gone_names: list[format.GoneName] = []
    pictures: list[_Picture] = []


class _SingleFile:
    def __init__(self, file: IO[bytes], unpacked: int) -> None:
        self._whole = documents.read(file, format.CAMPAIGN, _Whole)
        self.head: format.Head = self._whole
        self.unpacked = unpacked
        if lacking := [name for name in format.LISTS if getattr(self._whole, name, ()) is None]:
            raise BadArchive(
                f"It has no {lacking[0]}. If it is from a zip, choose the whole zip, or zip its folder again."
            )

    def records(self, name: str) -> Iterator[Any]:
        if name != "earlier_texts":
            return iter(getattr(self._whole, name))
        texts = ((note.number, each) for note in self._whole.notes or () for each in note.earlier)
        return (format.EarlierText(number, *msgspec.structs.astuple(each)) for number, each in texts)

    def package(self, digest: str) -> bytes | None:
        return None

    def content(self, picture: _Picture, place: str) -> bytes:
        with at(f"{place}.base64"):
            text = parts.plain(picture.base64, str, resizing.MAX_BYTES * 3 // 2)
        try:
            return binascii.a2b_base64(text, strict_mode=True)
        except ValueError as error:
            raise BadArchive(f"At {place}.base64: This is not valid Base64.") from error
