from typing import Any

from django.core.management import BaseCommand

from campaigns.archive.schema import schema


class Command(BaseCommand):
    help = "Prints the JSON Schema of a campaign's archive and of an account's manifest."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(schema())
