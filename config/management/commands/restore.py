from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaigns.archive.backup import restoring
from campaigns.archive.backup.file import Refused
from config.preparation import prepare_database, reach_database


class Command(BaseCommand):
    help = "Loads a backup into a database that has no data in it, whichever database it was taken from."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file from `afterword backup`")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        reach_database()
        try:
            rows = restoring.restore(file)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}.") from error
        except Refused as error:
            raise CommandError(f"{file}: {error}") from error
        prepare_database()
        self.stdout.write(f"Restored {rows:,} rows from {file}")
