"""Afterword's own files, as the Import page and the command take them."""

from collections.abc import Sequence
from contextlib import nullcontext

from campaigns.accounts.models import User
from campaigns.archive import account, importing, sources
from campaigns.archive.refusals import BadArchive, in_file
from campaigns.archive.staging import staged
from campaigns.archive.zips import is_account
from campaigns.importer.files import Given
from campaigns.jobs.work import Work
from campaigns.journal.models import Campaign


def import_archives(owner: User, given: Sequence[Given], work: Work) -> tuple[list[Campaign], int | None]:
    """Returns the new campaigns, and for an account's zip how many tables it held."""
    if not any(is_account(file) for _, file in given):
        with staged(owner.pk, work) as stage:
            stage.check_count(len(given))
            campaigns = []
            for name, file in given:
                with in_file(name) if len(given) > 1 else nullcontext():
                    campaigns.append(importing.stage_campaign(stage, sources.opened(file)))
        return campaigns, None
    if len(given) > 1:
        raise BadArchive("An account’s zip is imported by itself.")
    count, tables = account.import_account(owner, given[0][1], work)
    return list(owner.campaigns.exclude(imported_at=None).order_by("-pk")[:count])[::-1], tables
