from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from campaigns.archive.backup import restoring
from campaigns.archive.backup.file import Refused
from campaigns.journal.quota import count_uncounted
from config.management.files import reporting
from config.preparation import prepare_database, reach_database


class Command(BaseCommand):
    help = "Loads a backup into a database that has no data in it, whichever database it was taken from."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file from `afterword backup`")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        reach_database()
        with reporting(file, Refused):
            rows = restoring.restore(file)
        prepare_database()
        count_uncounted()
        self.stdout.write(f"Restored {rows:,} rows from {file}")
