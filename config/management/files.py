from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import CommandError


@contextmanager
def reporting(file: Path, refusal: type[Exception]) -> Iterator[None]:
    """A file that cannot be opened, or is refused, ends the command with one line that names it."""
    try:
        yield
    except OSError as error:
        raise CommandError(f"{file}: {error.strerror}.") from error
    except refusal as error:
        raise CommandError(f"{file}: {error}") from error
