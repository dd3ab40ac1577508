import os
import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connections

from config.environment import MAX_PORT
from config.preparation import prepare_to_serve
from config.serving import serve


class Command(BaseCommand):
    help = "Prepares the data folder and the database, then serves Afterword, with a worker for its jobs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--port", type=int, default=settings.PORT, help="the port; 0 takes a free one")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        # First, so that a second start by mistake leaves the running server's files alone.
        listener = _listen(host, port)
        prepare_to_serve()
        connections.close_all()
        name = "127.0.0.1" if host == "0.0.0.0" else f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS.append(name)
        self.stdout.write(f"Afterword is at http://{name}:{listener.getsockname()[1]}/ (Ctrl+C stops it)")
        if settings.PUBLIC_URL:
            self.stdout.write(f"Its public address is {settings.PUBLIC_URL}/")
        self.stdout.write(f"Its data folder is {settings.DATA_FOLDER}")
        self.stdout.flush()
        serve(listener)


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= MAX_PORT:
        raise CommandError(f"--port must be from 0 to {MAX_PORT}, not {port}.")
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise CommandError(f"Cannot listen on {host}:{port}: {cause}. Try --port or --host.") from error
