"""The `afterword` command, which is Django's command line with `serve` as its default."""

import io
import os
import signal
import sys
import textwrap
from importlib.metadata import version
from pathlib import Path

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, find_commands, load_command_class
from django.db import Error

from campaigns.common.outages import outage


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal, or a pipe on Windows, may lack a letter of what is printed after the work is done.
        sys.stdout.reconfigure(errors="backslashreplace")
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
        _run(arguments)
    except ImproperlyConfigured as error:
        sys.exit(f"afterword: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except Error as error:
        if not (cause := outage(error)):
            raise
        sys.exit(f"afterword: the database cannot be used: {cause}")


def _run(arguments: list[str]) -> None:
    # Django would give its own version, and bury our commands among its own.
    match arguments:
        case ["--version" | "version"]:
            print("Afterword", version("afterword"))
        case ["--help" | "-h" | "help"]:
            _print_help()
        case _:
            execute_from_command_line(["afterword", *arguments])


def _print_help() -> None:
    django.setup()
    print("usage: afterword [COMMAND]\n")
    for name in sorted(set(find_commands(str(Path(__file__).with_name("management")))) - {"migrate"}):
        purpose = load_command_class("config", name).help
        print(textwrap.fill(purpose, 79, initial_indent=f"  {name:<16}", subsequent_indent=" " * 18))
    print("\nWithout a command, it serves. `afterword help COMMAND` gives the options of one,")
    print("and `afterword help --commands` lists Django's commands too.")
