"""Datasworn packages, as the Import page and the command take them."""

from collections.abc import Sequence
from typing import IO

from campaigns.archive.refusals import BadArchive
from campaigns.importer.files import Given
from campaigns.rulesets import shelf
from campaigns.rulesets.rules.limits import MAX_FILE, MAX_TOGETHER, BadPackage
from campaigns.rulesets.rules.reading import is_package
from oracle.dice.faces import quoted


def _start(file: IO[bytes], size: int = MAX_FILE + 1) -> bytes:
    data = file.read(size)
    file.seek(0)
    return data


def _is_package(file: IO[bytes]) -> bool:
    return b"{" in _start(file, 200) and is_package(_start(file))


def import_packages(owner: int, given: Sequence[Given]) -> list[shelf.Added]:
    """Add them all to the library, or none. Returns nothing if these are other files."""
    names = [name for name, file in given if _is_package(file)]
    if not names:
        return []
    if len(names) < len(given):
        raise BadArchive(f"{quoted(names[0], 100)} is a Datasworn package. Import it apart from the other files.")
    if len(given) > MAX_TOGETHER:
        raise BadArchive(f"Import at most {MAX_TOGETHER} packages at a time.")
    try:
        return shelf.add_all(owner, (_start(file) for _, file in given))
    except BadPackage as error:
        raise BadArchive(str(error)) from error
