"""The files of a journal, whether they were chosen one by one, zipped, or lie in a folder."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import IO

from django.conf import settings

from campaigns.archive.format import HEAD
from campaigns.archive.refusals import BadArchive, in_file
from campaigns.archive.zips import MANIFEST, MAX_FILES, ZipReader, is_zip
from oracle.storable import storable
from oracle.unicode import normalized

_MARKDOWN = (".md", ".markdown")
NOTES = (*_MARKDOWN, ".txt")
PICTURES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".avif", ".heic", ".heif")
LONGEST_PATH = 500

# A file that is open, with the name that it came by.
Given = tuple[str, IO[bytes]]


@dataclass(frozen=True)
class File:
    path: str
    size: int
    # Raises BadArchive.
    read: Callable[[], bytes]

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.path).suffix.lower()


def is_journal(name: str, file: IO[bytes]) -> bool:
    """Otherwise it is taken for an archive or an account's zip."""
    if not is_zip(file):
        start = file.read(200)
        file.seek(0)
        return name.lower().endswith(NOTES + PICTURES) and b'"afterword-campaign"' not in start
    with in_file(name):
        paths = [PurePosixPath(path) for path in ZipReader(file).files if not hidden_part(path)]
    file.seek(0)
    is_account = any(path.name == MANIFEST for path in paths) and any(path.parent.name == "campaigns" for path in paths)
    is_archive = {HEAD, "steps.jsonl"} <= {path.name for path in paths}
    return not (is_account or is_archive) and any(path.suffix.lower() in _MARKDOWN for path in paths)


def hidden_part(path: str) -> str:
    """Such as .obsidian, if the path has one."""
    return next((part for part in path.split("/") if re.match(r"\.[^.]", part) or part == "__MACOSX"), "")


def from_given(given: Iterable[Given], folders: Iterable[Path] = ()) -> list[File]:
    files: list[File] = []
    for name, file in given:
        if is_zip(file) and PurePosixPath(name).suffix.lower() in (".zip", ""):
            with in_file(name):
                packed = ZipReader(file)
            files += [File(path, info.file_size, partial(packed.read, info)) for path, info in packed.files.items()]
        else:
            files.append(File(name, file.seek(0, os.SEEK_END), partial(_whole, file)))
    return _checked(chain(files, *map(_in_folder, folders)))


def _in_folder(folder: Path) -> Iterator[File]:
    for parent, folders, names in os.walk(folder):
        # One empty file stands for a hidden folder, so that it is named among what is skipped.
        names += [name for name in folders if hidden_part(name)]
        folders[:] = [name for name in folders if not hidden_part(name)]
        for path in (Path(parent, name) for name in sorted(names)):
            size = path.stat().st_size if path.is_file() else 0
            yield File(
                f"{folder.name.lstrip('.')}/{path.relative_to(folder).as_posix()}", size, partial(_from_disk, path)
            )


def _whole(file: IO[bytes]) -> bytes:
    file.seek(0)
    return file.read()


def _from_disk(path: Path) -> bytes:
    try:
        return path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise BadArchive(f"It cannot be read: {error.strerror}.") from error


def _checked(files: Iterable[File]) -> list[File]:
    """With paths that can be stored, and no two alike."""
    found: dict[str, File] = {}
    for count, file in enumerate(files):
        if count >= MAX_FILES:
            raise BadArchive(f"That is more than {MAX_FILES:,} files.")
        path = normalized("NFC", storable(file.path[-LONGEST_PATH:])).removeprefix("./")
        path = f"{count}/{path}" if path in found else path
        found[path] = File(path, file.size, file.read)
    if {HEAD, "steps.jsonl"} <= {PurePosixPath(path).name for path in found}:
        raise BadArchive("These are the files of an archive. Choose its zip, or zip their folder again.")
    if sum(file.size for file in found.values()) > settings.IMPORT_UNPACKED_SIZE:
        raise BadArchive(f"That is more than {settings.IMPORT_UNPACKED_SIZE // 2**20:,} MB, the limit of this server.")
    return list(found.values())
