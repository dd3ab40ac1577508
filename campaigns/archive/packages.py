"""Datasworn packages in an archive or an account's zip. Each is the very file that was uploaded."""

from collections.abc import Callable, Iterable

from campaigns.archive.refusals import BadArchive
from campaigns.archive.staging import Stage
from campaigns.rulesets import shelf
from campaigns.rulesets.rules.limits import BadPackage


def stage_packages(stage: Stage, digests: Iterable[str], read: Callable[[str], bytes | None], *, lists: bool) -> None:
    """They stay off the library's list until the import is shown. Without `lists` they stay off it then too."""
    for position, digest in enumerate(dict.fromkeys(digests)):
        stage.report("Reading the rulesets")
        if lists:
            stage.packages.append(digest)
        if shelf.packages(stage.owner).filter(digest=digest).exists():
            continue
        try:
            if (data := read(digest)) is None:
                continue
            if shelf.digest_of(data) != digest:
                raise BadPackage("Its file has been changed, so its name is no longer its SHA-256.")
            row = shelf.prepared(stage.owner, data)
        except BadPackage as error:
            raise BadArchive(f"At packages[{position}]: {error}") from error
        with stage.transaction():
            shelf.store_unlisted(row)
