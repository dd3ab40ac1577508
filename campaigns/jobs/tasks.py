"""What huey runs: the next job whenever there may be one, and a sweep of what is too old to keep."""

from contextlib import suppress
from datetime import timedelta
from itertools import accumulate

from django.conf import settings
from django.db import Error, connection, transaction
from django.db.models import Q
from django.utils import timezone
from huey import crontab

from campaigns.common.outages import despite_outage
from campaigns.jobs import files, runner
from campaigns.jobs.models import UNENDED, Job, State, StoredFile
from campaigns.jobs.queue import huey

KEPT_FOR = timedelta(days=1)
MAX_RESULTS = 100


@huey.task()  # type: ignore[untyped-decorator]
def take_turn() -> None:
    # The heartbeat logs an outage, once.
    with despite_outage():
        if runner.run_next():
            wake()


def wake() -> None:
    """Tell a worker that there may be a job. If the message is lost, the workers find the row within a second."""

    def enqueue() -> None:
        with suppress(Error), connection.wrap_database_errors:
            take_turn()

    transaction.on_commit(enqueue)


@huey.periodic_task(crontab())  # type: ignore[untyped-decorator]
@despite_outage()
def sweep() -> None:
    """Every worker fires it each minute, so it is safe to repeat."""
    too_old, ended = timezone.now() - KEPT_FOR, Job.objects.exclude(state__in=UNENDED)
    results = StoredFile.objects.filter(is_result=True, job__state=State.DONE)
    for owner in list(results.values_list("owner", flat=True).distinct()):
        newest_first = list(results.filter(owner=owner).order_by("-pk").values_list("job", "size"))
        sums = accumulate(size for _, size in newest_first)
        # The newest stays, whatever its size.
        kept = max(1, min(MAX_RESULTS, sum(each <= settings.QUOTA for each in sums)))
        if surplus := [job for job, _ in newest_first[kept:]]:
            ended.filter(pk__in=surplus).delete()
    if (expired := ended.filter(Q(ended_at__lt=too_old) | Q(owner=None))).exists():
        expired.delete()
    orphans = Q(job=None) & (Q(is_result=True) | Q(written_at__lt=too_old))
    files.delete(StoredFile.objects.filter(orphans | Q(job__in=ended.exclude(state=State.DONE))))
