"""A long journal or a full shelf costs no more queries than a short one."""

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.postfactum.rules import setting_out
from tests.web.stages import STAGES, campaign_at, jot, step, tell
from tests.web.tab import Tab, url

EXPEDITION = ("counted", "road", "deciding", "halfway", "arrived", "rested")


def queries(action, *args):
    with CaptureQueriesContext(connection) as captured:
        assert action(*args).status == 200
    return len(captured)


def go_on(campaign, expeditions):
    for _ in range(expeditions):
        step(campaign, setting_out.roll_reason, 1)
        for stage in EXPEDITION:
            _, move, faces = STAGES[stage]
            if any(entry.unwritten for entry in step(campaign, move, *faces)):
                tell(campaign, "And so it went.")
        jot(campaign, "A thought.")


def test_queries_do_not_grow_with_the_journal(owner):
    campaign, tab = campaign_at(owner, "home"), Tab(owner, htmx=True)
    addresses = {name: url(name, campaign) for name in ("play", "journal", "unwritten", "share")}
    addresses |= {"shelf": reverse("shelf"), "read": campaign.share_links.create().get_absolute_url() + "?dice=on"}

    def counts():
        found = {name: queries(tab.get, address) for name, address in addresses.items()}
        page = tab.play(campaign)
        found["note"] = queries(page.form("#composer form").press, "", {"markdown": "More."})
        found["move"] = queries(page.form().press)
        return found | {"undo": queries(tab.play(campaign).undo)}

    go_on(campaign, 1)
    short = counts()
    go_on(campaign, 9)
    for _ in range(3):
        jot(campaign_at(owner, "home"), "Another story.")
        campaign.share_links.create()
    assert counts() == short
