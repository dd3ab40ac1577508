from campaigns.jobs import results
from campaigns.jobs.kinds import Made, job
from campaigns.jobs.work import Run
from campaigns.journal import quota
from campaigns.journal.destroying import destroy
from campaigns.journal.models import Campaign


@job("destroy", must_finish=True)
def destroy_campaign(run: Run, campaign: int, title: str) -> Made:
    run.report("Deleting")
    # A file that is of no one campaign is of the whole account.
    results.discard(run.owner, lambda made: made.arguments.get("campaign", campaign) == campaign)
    # The sweep of hidden campaigns may have been first.
    if doomed := Campaign.with_hidden.filter(owner=run.owner, pk=campaign).first():
        destroy(doomed)
    quota.recount(run.owner)
    return Made(f"“{title}” is deleted for good.")
