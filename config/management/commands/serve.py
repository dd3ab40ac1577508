import os
import socket
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connections
from django.utils import timezone

from campaigns.accounts.admission import is_loopback
from campaigns.accounts.models import Invitation
from campaigns.archive.backup import daily
from campaigns.common.outages import despite_outage
from config.environment import MAX_PORT
from config.origin import announcing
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
        name = "127.0.0.1" if host == "0.0.0.0" else f"[{host}]" if ":" in host else host
        bound, port = listener.getsockname()[:2]
        settings.ALLOWED_HOSTS.append(name)
        settings.REACHES_FURTHER |= not is_loopback(bound)
        address = f"http://{name}:{port}"
        lines = [f"Afterword is at {address}/ (Ctrl+C stops it)"]
        if settings.PUBLIC_URL:
            lines.append(f"Its public address is {settings.PUBLIC_URL}/")
        lines.append(f"Its data folder is {settings.DATA_FOLDER}")
        if settings.BACKUPS:
            last = next(iter(daily.kept_in(settings.BACKUPS, timezone.now())), None)
            lines.append(f"Its last backup is {last.path}" if last else f"Its daily backups go to {settings.BACKUPS}")
        with despite_outage():
            lines.extend(_way_in(settings.PUBLIC_URL or address))
        connections.close_all()
        with announcing(settings.PUBLIC_URL or address):
            self.stdout.write("\n".join(lines))
            self.stdout.flush()
            serve(listener)


def _way_in(address: str) -> Iterator[str]:
    if not settings.REACHES_FURTHER if settings.SIGNUP is None else settings.SIGNUP:
        return
    if first := Invitation.for_first_account():
        yield f"Sign-up is closed. Make the first account, an operator's, at {address}{first.get_absolute_url()}"
    else:
        yield "Sign-up is closed. `afterword invite` prints a link for a new player."


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= MAX_PORT:
        raise CommandError(f"--port must be from 0 to {MAX_PORT}, not {port}.")
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise CommandError(f"Cannot listen on {host}:{port}: {cause}. Try --port or --host.") from error
