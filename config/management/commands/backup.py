from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from campaigns.archive.backup import saving
from campaigns.archive.backup.file import Refused
from config.management.files import reporting
from config.preparation import reach_database


class Command(BaseCommand):
    help = "Writes the whole installation to one file, as it is at one moment. Players can play meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="where to write it; an earlier backup there is replaced")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        # No migration, so that a backup can be the first thing done after an update.
        reach_database()
        with reporting(file, Refused):
            rows = saving.save(file)
        self.stdout.write(f"Backed up {rows:,} rows to {file}")
