import msgspec

from campaigns.jobs.kinds import Made, job
from campaigns.jobs.work import Run
from campaigns.journal.models import Campaign
from campaigns.play.engine.rewinding import Rewind, rewind
from campaigns.play.rules.moves import IllegalMove


@job("rewind", refusals=(IllegalMove,), on_failure="It got through {done:,} of {times:,} steps.")
def rewind_campaign(run: Run, campaign: int, **plan: object) -> Made:
    rewound = Campaign.objects.get(owner=run.owner, pk=campaign, binned_at=None)
    return Made(rewind(rewound, msgspec.convert(plan, Rewind), run), rewound.get_absolute_url())
