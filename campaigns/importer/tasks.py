from contextlib import ExitStack
from pathlib import PurePosixPath
from typing import Any

import msgspec
from django.urls import reverse
from django.utils import timezone
from huey import crontab

from campaigns.accounts.models import User
from campaigns.archive.refusals import BadArchive
from campaigns.archive.staging import staged
from campaigns.common.outages import despite_outage
from campaigns.common.wording import counted
from campaigns.importer import files, waiting
from campaigns.importer.archives import import_archives
from campaigns.importer.models import Upload
from campaigns.importer.packages import import_packages
from campaigns.importer.plan import Plan, survey
from campaigns.importer.storing import stage_journal
from campaigns.jobs.files import pieces
from campaigns.jobs.kinds import Made, job
from campaigns.jobs.queue import huey
from campaigns.jobs.work import Run
from campaigns.journal.quota import Full
from campaigns.library.catalogue import LibraryFull

_REFUSING: dict[str, Any] = {"refusals": (BadArchive, Full, LibraryFull), "on_failure": "Nothing was imported."}


@job("import", **_REFUSING)
def read_upload(run: Run, key: str) -> Made:
    """Import Afterword's own files, or packages. A journal's are surveyed, and wait for the player to look them over.

    The form's `key` only tells this job from another of the same files.
    """
    with ExitStack() as opened:
        given: list[files.Given] = []
        for stored in run.job.files.order_by("pk"):
            given.append((stored.name, file := opened.enter_context(run.scratch_file())))
            for piece in pieces(stored):
                run.report("Reading the file", file.tell(), stored.size)
                file.write(piece)
            file.seek(0)
        if not given:
            raise BadArchive("Its files are no longer here. Choose them again.")
        if added := import_packages(run.owner, given):
            return Made(" ".join(each.remark for each in added), added[-1].ruleset.get_absolute_url())
        if not any(files.is_journal(*each) for each in given):
            return _import_archives(run, given)
        found, called = files.from_given(given), PurePosixPath(given[0][0]).stem if len(given) == 1 else ""
        waiting.keep(run.owner, found, survey(found, called, run), run)
    return Made(leads_to=reverse("import-journal"))


def _import_archives(run: Run, given: list[files.Given]) -> Made:
    owner = User.objects.get(pk=run.owner)
    campaigns, tables = import_archives(owner, given, run)
    if tables is not None or len(campaigns) > 1:
        more = "" if tables is None else f" and {counted(tables, 'table')}"
        return Made(f"Imported {counted(len(campaigns), 'campaign')}{more}.", reverse("shelf"))
    (campaign,) = campaigns
    is_copy = owner.campaigns.filter(created_at=campaign.created_at).count() > 1
    remark = " You had it already, so this one is marked as a copy." if is_copy else ""
    section = "bin" if campaign.binned_at else "archive" if campaign.archived_at else "shelf"
    return Made(f"“{campaign}” is imported.{remark}", reverse(section))


@job("journal", **_REFUSING)
def import_journal(run: Run, code: str, plan: dict[str, Any]) -> Made:
    uploads = Upload.objects.filter(owner=run.owner, code=code)
    if not (upload := uploads.first()):
        raise BadArchive("Its files have been discarded, or others chosen since.")
    # The same form may have been posted twice.
    if upload.plan:
        with staged(run.owner, run) as stage:
            campaign, summary = stage_journal(stage, waiting.files_of(upload), msgspec.convert(plan, Plan))
            # Before it is shown, so that no kill leaves the same journal on offer again.
            uploads.update(campaign_code=campaign.code, summary=msgspec.to_builtins(summary))
        uploads.update(plan=None)
        waiting.drop_files(uploads)
    return Made()


@huey.periodic_task(crontab())  # type: ignore[untyped-decorator]
@despite_outage()
def sweep_uploads() -> None:
    if (old := Upload.objects.filter(made_at__lt=timezone.now() - waiting.KEPT_FOR)).exists():
        waiting.discard(old)
