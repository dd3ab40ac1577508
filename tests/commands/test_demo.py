import re

import pytest

from campaigns.play.engine import games
from tests.commands.installation import Visitor

JOURNAL_LENGTHS = """
print(*(each.entries.count() for each in Campaign.objects.filter(owner__username={name!r})))
"""


@pytest.mark.slow
def test_its_login_and_links_work(installation, server):
    name, password, pairs = installation.demo(AFTERWORD_PORT=server.port)
    player, friend = Visitor(server), Visitor(server)
    player.sign_in(name, password)
    assert [game.key for game in games.every()] == ["postfactum", "fate", "anygame"]
    for game, (play, share) in zip(games.every(), pairs, strict=True):
        assert play.startswith(f"{server.origin}/")
        assert share.startswith(f"{server.origin}/")
        assert player.page(play).select_one("#desk form")
        assert game.demo.title in friend.page(share).h1.text
        assert "/accounts/login/" in friend.open(play).url


@pytest.mark.slow
def test_each_run_adds_an_account_and_prints_the_public_address(installation):
    first, second = (installation.demo(AFTERWORD_URL="https://example.org/") for _ in range(2))
    assert all(one != other for one, other in zip(first, second, strict=True))
    assert all(re.match(r"https://example\.org/\w", address) for pair in first[2] for address in pair)


@pytest.mark.slow
def test_entries_lengthens_every_journal(installation):
    name, _, pairs = installation.demo("--entries", "150")
    lengths = installation.shell(JOURNAL_LENGTHS.format(name=name)).split()
    assert len(lengths) == len(pairs)
    assert all(int(length) >= 150 for length in lengths)


def test_a_negative_length_is_refused(unused):
    assert "0 or more" in unused.refusal("demo", "--entries", "-1")
