"""The `afterword` command, which is Django's command line with `serve` as its default."""

import os
import signal
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import Error

from config.outages import outage


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    arguments = sys.argv[1:]
    # Fate faces may begin with a minus, which would be taken for another option.
    if "--faces" in arguments[:-1]:
        at = arguments.index("--faces")
        arguments[at : at + 2] = [f"--faces={arguments[at + 1]}"]
    if not arguments or arguments[0].startswith(("--host", "--port")):
        arguments.insert(0, "serve")
    try:
        # Django would hide a settings error behind "Unknown command".
        __import__(os.environ["DJANGO_SETTINGS_MODULE"])
        execute_from_command_line(["afterword", *arguments])
    except ImproperlyConfigured as error:
        sys.exit(f"afterword: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except Error as error:
        if not (cause := outage(error)):
            raise
        sys.exit(f"afterword: the database cannot be used: {cause}")
