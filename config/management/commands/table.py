import json
import sys
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaigns.rulesets.rules.reading import is_package
from oracle.decoding import GUESSED
from oracle.tables.files import decode
from oracle.tables.reading import read_text
from oracle.tables.table import MAX_FILE, BadTable


class Command(BaseCommand):
    help = "Reads the random tables in a file, whatever its format, and prints them as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a list, Markdown, a spreadsheet or JSON; - for standard input")
        parser.add_argument("--other", action="append", default=[], metavar="KEY", help="settles a doubt the other way")

    def handle(self, *args: Any, file: str, other: list[str], **options: Any) -> None:
        try:
            with sys.stdin.buffer if file == "-" else Path(file).open("rb") as opened:
                text, is_guessed = decode(data := opened.read(MAX_FILE + 1))
            found = read_text(text, "" if file == "-" else Path(file).name, other)
        except OSError as error:
            raise CommandError(f"{file!r} cannot be read: {error.strerror}.") from error
        except BadTable as error:
            raise CommandError(error) from error
        if is_guessed:
            self.stderr.write(GUESSED)
        if is_package(data):
            self.stderr.write("These are only the oracles of a Datasworn package. `afterword import` takes all of it.")
        tables = [
            {"name": each.table.name, "dice": each.table.dice, "warnings": each.warnings}
            | ({"credit": each.table.credit} if each.table.credit else {})
            | ({"doubts": {doubt.key: str(doubt) for doubt in each.doubts}} if each.doubts else {})
            | {"rows": [asdict(row) for row in each.table.rows]}
            for each in found
        ]
        self.stdout.write(json.dumps(tables, indent=2))
