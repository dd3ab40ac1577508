import logging
import random
from functools import partial
from types import SimpleNamespace

import pytest
from django.db import connection, transaction
from django.template.context import BaseContext

from campaigns.games.postfactum import forecasting
from campaigns.jobs import runner, tasks
from campaigns.play import desk
from campaigns.rulesets import cache as ruleset_cache
from oracle.dice import SystemDice
from tests.helpers.factories import UserFactory
from tests.helpers.playing import on_the_road
from tests.helpers.tab import Tab


@pytest.fixture
def owner(db):
    return UserFactory()


@pytest.fixture
def campaign(owner):
    return on_the_road(owner)


@pytest.fixture
def tab(owner):
    return Tab(owner)


@pytest.fixture(params=["plain", "htmx"])
def either_tab(request, owner):
    return Tab(owner, htmx=request.param == "htmx")


@pytest.fixture
def visitor(db):
    return Tab()


@pytest.fixture
def clock(monkeypatch):
    """The forecast’s, which stands still 15 seconds into a minute, so that no ranking runs out of time."""
    clock = SimpleNamespace(time=lambda: 615, monotonic=lambda: 0)
    monkeypatch.setattr(forecasting, "time", clock)
    return clock


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    """The dice that a request rolls for itself fall the same way in every run."""
    monkeypatch.setattr(desk, "SystemDice", partial(SystemDice, random.Random(0)))


@pytest.fixture(autouse=True)
def no_cached_rulesets():
    """A test's rollback lets the next one's account have the same number."""
    ruleset_cache.forget()


def run_jobs():
    while runner.run_next():
        pass


@pytest.fixture(autouse=True)
def jobs_run_at_once(monkeypatch):
    """In the request's own thread, which alone sees a test's transaction. tests/commands has the real worker."""

    def wake():
        never_commits = connection.atomic_blocks and connection.atomic_blocks[0]._from_testcase
        run_jobs() if never_commits else transaction.on_commit(run_jobs)

    monkeypatch.setattr(tasks, "wake", wake)


@pytest.fixture
def no_worker(jobs_run_at_once, monkeypatch):
    """Jobs wait until the test runs them, and no request waits for one."""
    monkeypatch.setattr(tasks, "wake", lambda: None)
    monkeypatch.setattr("campaigns.jobs.submitting.WAIT_SECONDS", 0)


# Names that a template may be drawn without.
OPTIONAL = {
    *("apart", "back", "fresh", "hint", "label", "lead", "leading", "open", "open_step", "in_words"),
    *("chapter", "contents", "more_contents", "opening", "page", "previous", "sheet", "theme"),
    *("deleted", "follows_table", "moved", "note", "order", "visit", "with_tools"),
    *("dies", "fact", "plan_card", "size", "tells", "remarks", "type", "key"),
    *("entry", "extent", "album", "is_copy"),
}
# A header and cookies that a request may come without.
UNSENT = {"Revision", "sides", "zone"}


@pytest.fixture
def no_missing_variables():
    """Django draws a misspelt variable as nothing, and says so only in its debug log."""
    missing = set()

    def note(record):
        name, template = record.args
        within = record.exc_info[1].params[1]
        excused = name in OPTIONAL if isinstance(within, BaseContext) else within is None or name in UNSENT
        # The frame asks for these, but only the play screen has a desk, and the library has no campaign.
        excused |= name == "desk" and (template == "play/chronicle.html" or not template.startswith("play/"))
        excused |= name == "campaign" and template.startswith("library/")
        # These stand for any question about a note, or any change to one, and only some come with a text box.
        excused |= name == "writer" and template in ("journal/dialogue.html", "journal/changed.html")
        if not excused and template.startswith(("play/", "journal/", "cast/", "publishing/", "forms/", "library/")):
            missing.add(f"{name} of {type(within).__name__}, under {template}")
        return False

    logger = logging.getLogger("django.template")
    level = logger.level
    logger.setLevel(logging.DEBUG)
    logger.addFilter(note)
    yield missing
    logger.removeFilter(note)
    logger.setLevel(level)
    assert not missing
