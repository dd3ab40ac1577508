from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from campaigns.accounts.resetting import reset_link
from config.management.accounts import named_user
from config.origin import origin
from config.preparation import prepare_database


class Command(BaseCommand):
    help = "Prints a link with which a player chooses a new password. It works once, for three days."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the name that the player signs in with")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        prepare_database()
        self.stdout.write(reset_link(named_user(name), origin()))
