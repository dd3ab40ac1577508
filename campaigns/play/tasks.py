import msgspec

from campaigns.jobs.kinds import Made, job
from campaigns.jobs.work import Run
from campaigns.journal.models import Campaign
from campaigns.play.engine.rewinding import Rewind, rewind


@job("rewind")
def rewind_campaign(run: Run, campaign: int, **plan: object) -> Made:
    rewound = Campaign.objects.get(owner=run.owner, pk=campaign, binned_at=None)
    return Made(rewind(rewound, msgspec.convert(plan, Rewind), run), rewound.get_absolute_url())
