from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import IO
from uuid import UUID

from django.conf import settings
from huey import crontab

from campaigns.accounts.models import User
from campaigns.archive import account, branching, exporting, leftovers
from campaigns.archive.backup import watch
from campaigns.archive.refusals import BadArchive
from campaigns.common.downloads import file_name
from campaigns.common.outages import despite_outage
from campaigns.jobs.kinds import Made, MadeFile, job
from campaigns.jobs.queue import huey
from campaigns.jobs.work import Failed, Run, Work
from campaigns.journal.models import Campaign
from campaigns.journal.quota import Full
from campaigns.play.engine.snapshots import UnreadableSnapshot


def _packed(work: Work, title: str, pack: Callable[[IO[bytes], Work], None]) -> MadeFile:
    with ExitStack() as unfinished:
        file = unfinished.enter_context(work.scratch_file())
        pack(file, work)
        unfinished.pop_all()
    return MadeFile(file, "application/zip", file_name(title, "zip"))


@job("archive", makes_file=True)
def pack_campaign(run: Run, campaign: int) -> MadeFile:
    packed = Campaign.objects.get(owner=run.owner, pk=campaign)
    return _packed(run, packed.title, partial(exporting.write, packed))


@job("account", makes_file=True)
def pack_account(run: Run) -> MadeFile:
    owner = User.objects.get(pk=run.owner)
    return _packed(run, f"Afterword {owner}", partial(account.pack, owner))


@job("branch", refusals=(BadArchive, Full), on_failure="No branch was made.")
def branch(run: Run, campaign: int, entry: int, title: str, code: str) -> Made:
    campaigns = Campaign.objects.filter(owner=run.owner)
    origin = campaigns.get(pk=campaign)
    try:
        made = campaigns.filter(code=code).first() or branching.branch(origin, entry, title, UUID(code), run)
    except UnreadableSnapshot as error:
        raise Failed(f"A state in its history cannot be read. {error}") from error
    return Made(f"This is a new branch. “{origin}” is as you left it.", made.get_absolute_url())


@huey.periodic_task(crontab())  # type: ignore[untyped-decorator]
@despite_outage()
def sweep_leftovers() -> None:
    leftovers.sweep()


@huey.periodic_task(crontab())  # type: ignore[untyped-decorator]
@despite_outage()
def back_up_daily() -> None:
    if settings.BACKUPS:
        watch.look(settings.BACKUPS)
