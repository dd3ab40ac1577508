"""Deleting an account, which takes every app's rows with it."""

from django.db import transaction

from campaigns.accounts.logins import end_logins
from campaigns.accounts.models import User
from campaigns.common.transactions import let_others_write
from campaigns.importer import waiting
from campaigns.importer.models import Upload
from campaigns.jobs import files
from campaigns.jobs.kinds import Made, job
from campaigns.jobs.models import Job, StoredFile
from campaigns.jobs.submitting import submit_unowned
from campaigns.jobs.work import Run
from campaigns.journal.destroying import destroy
from campaigns.journal.models import Campaign
from oracle.models import RandomTable

# For one transaction. A table may hold megabytes.
TABLES = 20


def begin_erasing(user: User) -> Job:
    """Switch the account off at once, which ends its logins and closes its links, and leave the rest to a job."""
    with transaction.atomic():
        User.objects.filter(pk=user.pk).update(is_active=False)
        user.jobs.all().delete()
        return submit_unowned(erase_account, account=user.pk)


@job("erase", must_finish=True)
def erase_account(run: Run, account: int) -> Made:
    if user := User.objects.filter(pk=account).first():
        _erase(user)
    end_logins(account)
    return Made()


def _erase(user: User) -> None:
    """Delete all that it owns in short transactions, and then the account."""
    campaigns = Campaign.with_hidden.filter(owner=user)
    for campaign in campaigns.all():
        destroy(campaign)
        let_others_write()
    waiting.discard(Upload.objects.filter(owner=user))
    files.delete(StoredFile.objects.filter(owner=user))
    tables = RandomTable.with_hidden.filter(owner=user)
    while some := list(tables.values_list("pk", flat=True)[:TABLES]):
        tables.filter(pk__in=some).only("pk").delete()
        let_others_write()
    with transaction.atomic():
        # A step in a campaign begun meanwhile ends first, or it would add rows after they were listed for deletion.
        list(campaigns.select_for_update().order_by("pk").values_list("pk"))
        user.delete()
