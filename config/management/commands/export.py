import shutil
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from django.core.management import BaseCommand, CommandError

from campaigns.archive import exporting
from campaigns.common.requests import read_key
from campaigns.jobs.work import Work
from campaigns.journal.models import Campaign
from campaigns.journal.timeline.detail import Detail
from campaigns.publishing.books.formats import FORMATS
from campaigns.publishing.books.manuscript import CannotPrint
from campaigns.publishing.forms import BookForm
from campaigns.publishing.tasks import write_book
from config.management.files import reporting
from config.preparation import prepare_database


class Command(BaseCommand):
    help = "Writes a campaign as a book or an archive. It needs no server."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("code", metavar="CODE", help="the code in the campaign's address")
        parser.add_argument("--format", required=True, choices=[*FORMATS, "archive"])
        parser.add_argument("--output", required=True, type=Path, metavar="FILE")
        detail = parser.add_mutually_exclusive_group()
        detail.add_argument("--outcomes", action="store_true", help="put the questions and outcomes in a book")
        detail.add_argument("--dice", action="store_true", help="put the dice and the bookkeeping in a book")
        parser.add_argument("--private", action="store_true", help="put everything private in a book")

    def handle(self, *args: Any, code: str, output: Path, **options: Any) -> None:
        prepare_database()
        if not ((key := read_key(code)) and (campaign := Campaign.objects.filter(code=key).first())):
            raise CommandError(f"No campaign has the code {code!r}. It is the part after /campaigns/ in its address.")
        detail = Detail.DICE if options["dice"] else Detail.OUTCOMES if options["outcomes"] else Detail.STORY
        chosen = {"format": options["format"], "dice": detail, "private": options["private"]}
        with reporting(output, CannotPrint):
            made = (
                _archive(campaign, output) if chosen["format"] == "archive" else self._books(campaign, output, chosen)
            )
            # Each is whole before its file is opened, so a book that fails leaves an earlier export as it was.
            for path, content in made:
                with content, path.open("wb") as file:
                    content.seek(0)
                    shutil.copyfileobj(content, file)
                self.stdout.write(f"Wrote {path}")

    def _books(self, campaign: Campaign, output: Path, chosen: dict[str, Any]) -> Iterator[tuple[Path, IO[bytes]]]:
        count = len(BookForm(campaign).volumes_of(chosen["format"]))
        for number in range(1, count + 1) if count else [None]:
            book = write_book(BookForm(campaign, chosen | {"volume": number}), Work())
            if book.remark:
                self.stderr.write(book.remark, str)
            if book.content_type == "application/zip" and output.suffix != ".zip":
                self.stderr.write("The campaign has pictures, so the file is a zip.", str)
            yield output.with_stem(f"{output.stem}-{number}") if number else output, book.content


def _archive(campaign: Campaign, output: Path) -> Iterator[tuple[Path, IO[bytes]]]:
    work = Work()
    exporting.write(campaign, content := work.scratch_file(), work)
    yield output, content
