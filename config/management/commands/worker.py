from typing import Any

from django.core.management import BaseCommand

from campaigns.jobs.worker import work
from config.preparation import prepare_database


class Command(BaseCommand):
    help = "Runs jobs: books, archives, imports and mail. `afterword serve` starts one worker by itself."

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        self.stdout.write("The worker is running (Ctrl+C stops it)")
        self.stdout.flush()
        work()
