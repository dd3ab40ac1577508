from argparse import ArgumentParser
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaigns.accounts.models import User
from campaigns.archive.refusals import BadArchive
from campaigns.archive.staging import staged
from campaigns.importer import files
from campaigns.importer.archives import import_archives
from campaigns.importer.packages import import_packages
from campaigns.importer.plan import survey
from campaigns.importer.storing import stage_journal
from campaigns.jobs.work import Failed, Work
from campaigns.journal.models import Campaign
from campaigns.journal.quota import Full
from campaigns.library.catalogue import LibraryFull
from campaigns.rulesets.shelf import Added
from config.management.accounts import named_user
from config.origin import origin
from config.preparation import prepare_database


class Command(BaseCommand):
    help = "Imports a journal from Markdown files, a zip or a folder, or else archives, an account's zip or rulesets."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--user", required=True, metavar="NAME", help="the account that gets the campaigns")

    def handle(self, *args: Any, paths: list[Path], user: str, **options: Any) -> None:
        prepare_database()
        owner = named_user(user)
        try:
            campaigns = self._import(owner, paths)
        except OSError as error:
            raise CommandError(f"{error.filename}: {error.strerror}.") from error
        except (BadArchive, Full, LibraryFull, Failed) as error:
            raise CommandError(f"Nothing was imported. {error}") from error
        for campaign in campaigns:
            self.stdout.write(f"Play: {origin()}{campaign.get_absolute_url()}")

    def _tell_of(self, added: list[Added]) -> None:
        for each in added:
            self.stdout.write("\n".join([each.remark, *each.unread]))
        for address in dict.fromkeys(each.ruleset.get_absolute_url() for each in added):
            self.stdout.write(f"Ruleset: {origin()}{address}")

    def _import(self, owner: User, paths: list[Path]) -> list[Campaign]:
        with ExitStack() as opened:
            given = [(path.name, opened.enter_context(path.open("rb"))) for path in paths if not path.is_dir()]
            folders = [path.resolve() for path in paths if path.is_dir()]
            if not folders and (added := import_packages(owner.pk, given)):
                self._tell_of(added)
                return []
            if not folders and not any(files.is_journal(*each) for each in given):
                return import_archives(owner, given, Work())[0]
            found = files.from_given(given, folders)
            plan = survey(found, paths[0].stem if len(paths) == 1 else "", Work())
            with staged(owner.pk, Work()) as stage:
                campaign, summary = stage_journal(stage, found, plan)
        self.stdout.write(f"“{campaign}” is imported. {summary}")
        for path, why in dict.fromkeys(summary.remarks):
            self.stdout.write(" ".join(f"{path}: {why}".split()))
        return [campaign]
