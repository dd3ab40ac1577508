import re

from campaigns.play import games
from tests.commands.installation import Visitor

JOURNAL_LENGTHS = """
from campaigns.journal.models import Campaign
print(*(each.entries.count() for each in Campaign.objects.filter(owner__username={name!r})))
"""


def demo(installation, *arguments, **variables):
    """The name, the password, and a (play, share) pair of addresses for each game."""
    printed = installation.output("demo", *arguments, **variables)
    labels, values = zip(*(line.split(": ") for line in printed.splitlines()), strict=True)
    assert labels == ("Username", "Password", *("Play", "Share") * len(games.every()))
    return values[0], values[1], list(zip(values[2::2], values[3::2], strict=True))


def test_its_login_and_links_work(installation, server):
    name, password, pairs = demo(installation, AFTERWORD_PORT=server.port)
    player, friend = Visitor(server), Visitor(server)
    player.sign_in(name, password)
    assert [game.key for game in games.every()] == ["postfactum", "fate"]
    for game, (play, share) in zip(games.every(), pairs, strict=True):
        assert play.startswith(f"{server.origin}/")
        assert share.startswith(f"{server.origin}/")
        assert player.page(play).select_one("#desk form")
        assert game.demo.title in friend.page(share).h1.text
        assert "/accounts/login/" in friend.open(play).url


def test_each_run_adds_an_account_and_prints_the_public_address(installation):
    first, second = (demo(installation, AFTERWORD_URL="https://example.org/") for _ in range(2))
    assert all(one != other for one, other in zip(first, second, strict=True))
    assert all(re.match(r"https://example\.org/\w", address) for pair in first[2] for address in pair)


def test_entries_lengthens_every_journal(installation):
    name, _, pairs = demo(installation, "--entries", "150")
    lengths = installation.run("shell", "--no-imports", "--command", JOURNAL_LENGTHS.format(name=name)).stdout.split()
    assert len(lengths) == len(pairs)
    assert all(int(length) >= 150 for length in lengths)


def test_a_negative_length_is_refused(unused):
    assert "0 or more" in unused.refusal("demo", "--entries", "-1")
