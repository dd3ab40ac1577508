from typing import Any

from django.core.management import BaseCommand

from config.preparation import prepare_to_serve


class Command(BaseCommand):
    help = "Prepares the database and the static files, for a WSGI server other than `serve`."

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_to_serve()
