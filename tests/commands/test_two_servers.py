"""Two servers on one database. On PostgreSQL they share nothing else but the secret key."""

import secrets
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from copy import copy

import pytest

from tests.commands import crowd
from tests.commands.installation import Installation, Visitor, new_database
from tests.helpers.factories import PASSWORD

pytestmark = pytest.mark.slow

APPLIED = """
from django.db.migrations.recorder import MigrationRecorder
print(*(f"{each.app}.{each.name}" for each in MigrationRecorder.Migration.objects.all()))
"""


@pytest.fixture(scope="module")
def pair(tmp_path_factory, installation, server):
    """Started together on an empty database."""
    with new_database() as variables, ExitStack() as stack:
        folder, key = tmp_path_factory.mktemp("pair"), secrets.token_urlsafe(50)
        homes = [
            Installation(folder / (name if variables else "both"), AFTERWORD_SECRET_KEY=key, **variables)
            for name in ("one", "other")
        ]
        for home in homes:
            shutil.copytree(installation.folder / "static", home.folder / "static", dirs_exist_ok=True)
        servers = [stack.enter_context(home.starting([home.program, "serve", "--port", "0"])) for home in homes]
        for each in servers:
            each.await_greeting()
        yield homes[0], *servers


def test_starting_both_at_once_migrates_once(pair):
    home, one, other = pair
    applied = home.shell(APPLIED).split()
    assert "journal.0001_initial" in applied
    assert len(applied) == len(set(applied))
    assert one.log == other.log == ""


def test_one_login_begins_and_ends_on_both(pair):
    _, one, other = pair
    visitor = Visitor(one)
    assert visitor.submit("/accounts/signup/", username="Ada", password1=PASSWORD).url.endswith("/campaigns/new/")
    visitor.server = other
    assert visitor.is_signed_in
    visitor.submit("/accounts/logout/")
    visitor.server = one
    assert not visitor.is_signed_in


def test_one_campaign_is_played_on_both_and_a_form_sent_to_both_counts_once(pair):
    home, *servers = pair
    players = crowd.gather(home, 4, *servers)
    with crowd.playing(players):
        crowd.await_steps(players, 10)
    player = players[0]
    tabs = [copy(player) for _ in range(8)]
    for tab, server in zip(tabs, servers * 4, strict=True):
        tab.servers = [server]
    with ThreadPoolExecutor(len(tabs)) as pool:
        answers = pool.map(lambda tab: tab.request("moves/dice/", {"notation": "d6", "revision": tab.revision}), tabs)
        assert sorted(status for status, _ in answers) == [200] + [crowd.STALE] * 7
    player.revision, player.moves = player.revision + 1, [*player.moves, "dice"]
    crowd.audit(home, players)


def test_wrong_passwords_are_counted_across_both(pair):
    _, one, other = pair
    Visitor(one).submit("/accounts/signup/", username="Bo", password1=PASSWORD)
    for server in (one, other, one, other, one):
        assert "go together" in Visitor(server).sign_in("Bo", "a guess").text
    for server in (one, other):
        assert "Too many wrong passwords" in Visitor(server).sign_in("Bo", PASSWORD).text


def test_the_limit_for_an_address_is_counted_across_both(pair):
    _, *servers = pair
    visitors = [Visitor(each) for each in servers]
    link = "/accounts/password/reset/key/1-spent/"
    assert [visitors[turn % 2].submit(link).status for turn in range(22)] == [200] * 20 + [429] * 2
