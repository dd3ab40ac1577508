"""Copies every table as it was at one moment, without holding up any player."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.db import models
from django.db.models.functions import Cast

from campaigns.archive.backup import file, tables
from campaigns.common.transactions import read_snapshot


def save(path: Path, max_bytes: float = math.inf) -> int:
    """Returns the number of rows."""
    rows = 0
    with file.writing(path, max_bytes) as write, read_snapshot():
        migrations = tables.applied()
        if not migrations:
            raise file.Refused(
                "There is nothing to back up: the database is new. Check AFTERWORD_DATA and DATABASE_URL."
            )
        write(file.Header(file.FORMAT, file.VERSION, sorted(migrations)))
        for label, model in sorted(tables.models_at(migrations, "The database").items()):
            if label not in tables.LEFT_OUT:
                write(file.TableStart(label, list(tables.columns(model))))
                for row in _rows(model):
                    write(row)
                    rows += 1
        write(file.End(rows))
    return rows


def _rows(model: tables.Model) -> Iterator[tuple[Any, ...]]:
    # JSON goes as its text, which is quicker and keeps its null apart from SQL's.
    wanted = [
        Cast(name, models.TextField()) if isinstance(field, models.JSONField) else name
        for name, field in tables.columns(model).items()
    ]
    rows = model._base_manager.all()
    if hidden := tables.way_to_unfinished(model):
        rows = rows.exclude(**{hidden: True})
    # A picture's row may have megabytes.
    has_files = any(isinstance(field, models.BinaryField) for field in tables.columns(model).values())
    return rows.order_by("pk").values_list(*wanted).iterator(4 if has_files else 500)
