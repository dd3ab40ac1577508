import secrets
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaigns.accounts.models import User
from campaigns.play.demo import performing
from campaigns.play.engine import games
from campaigns.rulesets import sample, shelf
from config.origin import origin
from config.preparation import prepare_database


class Command(BaseCommand):
    help = "Adds a new account with a played campaign of each game and a small ruleset, and prints how to reach them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--entries", type=int, default=0, help="play on until each journal is this long")

    def handle(self, *args: Any, entries: int, **options: Any) -> None:
        if entries < 0:
            raise CommandError(f"--entries must be 0 or more, not {entries}.")
        prepare_database()
        password = secrets.token_hex(8)
        user = User.objects.create_user(f"demo-{secrets.token_hex(3)}", password=password)
        self.stdout.write(f"Username: {user.username}\nPassword: {password}")
        for name in sample.NAMES:
            shelf.add(user.pk, sample.data(name))
        for game in (each for each in games.every() if each.demo):
            campaign = performing.perform(user, game)
            performing.illustrate(campaign)
            for length in performing.lengthen(campaign, entries):
                self._show_progress(game.title, min(length, entries), entries)
            self.stdout.write(f"Play: {origin()}{campaign.get_absolute_url()}")
            self.stdout.write(f"Share: {origin()}{campaign.share_links.create().get_absolute_url()}")

    def _show_progress(self, title: str, done: int, total: int) -> None:
        if self.stderr.isatty():
            bar = "#" * (30 * done // total)
            self.stderr.write(f"\r{title} [{bar:<30}] {done:,} of {total:,}", str, "\n" if done == total else "")
