from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaigns.accounts.models import User
from campaigns.accounts.resetting import reset_link
from config.preparation import prepare_database


class Command(BaseCommand):
    help = "Prints a link with which a player chooses a new password. It works once, for three days."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the name that the player signs in with")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        prepare_database()
        user = User.objects.filter(username=User.normalize_username(name)).first() if name.isprintable() else None
        if user is None:
            raise CommandError(f"No account has the name {name!r}.")
        self.stdout.write(reset_link(user))
