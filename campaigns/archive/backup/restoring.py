"""Gives an empty database the tables that a backup was taken from, and loads it in one transaction."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from campaigns.archive.backup import file, tables
from campaigns.archive.backup.file import Migration, Refused
from campaigns.archive.backup.tables import Model
from oracle.storable import storable, storable_json

# A batch ends with the row that reaches either.
BATCH, BATCH_CHARACTERS = 200, 2**22
# `migrate` fills these in a database that nobody has used.
_NOT_DATA = {"contenttypes.contenttype", "auth.permission", *tables.LEFT_OUT}


def restore(path: Path) -> int:
    """Returns the number of rows. The database is left at the backup's migrations, for the caller to bring on."""
    wanted, present = set(file.header(path).migrations), tables.applied()
    held, existing = tables.models_at(wanted, "The backup"), tables.models_at(present, "The database")
    _check_empty(existing)
    # Read through once, so that a damaged file changes nothing at all.
    rows = _count(path, held)
    if present - wanted:
        _drop(existing)
    _migrate(wanted)
    try:
        with _claimed(held):
            _load(path, held)
    except (IntegrityError, DataError, ValidationError, ValueError, TypeError, OverflowError) as error:
        cause = str(error).strip().partition("\n")[0][:300]
        raise Refused(f"The database does not take this backup, and is still empty: {cause}") from error
    return rows


def check(path: Path) -> None:
    """Read it through as a restore would. Raises `Refused`."""
    _count(path, tables.models_at(set(file.header(path).migrations), "The backup"))


def _count(path: Path, held: dict[str, Model]) -> int:
    return sum(len(batch) for _, _, batch in _batches(path, held))


def _check_empty(existing: dict[str, Model]) -> None:
    for label, model in sorted(existing.items()):
        if label not in _NOT_DATA and model._base_manager.exists():
            raise Refused(f"The database has data in it ({label}). Restore into a new data folder or database.")


def _names(chosen: Iterable[Model]) -> list[str]:
    return [connection.ops.quote_name(model._meta.db_table) for model in chosen]


@contextmanager
def _claimed(existing: dict[str, Model]) -> Iterator[None]:
    """A transaction in which the tables are empty, and no running server can write to them."""
    with connection.constraint_checks_disabled(), transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql" and existing:
            cursor.execute(f"LOCK TABLE {', '.join(_names(existing.values()))} IN EXCLUSIVE MODE")
        _check_empty(existing)
        yield


def _drop(existing: dict[str, Model]) -> None:
    """Not by migrating backwards, which a later release may have made impossible."""
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with _claimed(existing), connection.cursor() as cursor:
        for name in _names(existing.values()):
            cursor.execute(f"DROP TABLE {name}{cascade}")
        MigrationRecorder(connection).flush()


def _migrate(wanted: Collection[Migration]) -> None:
    executor = MigrationExecutor(connection)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [(each, back) for each, back in everything if (each.app_label, each.name) in wanted]
    executor.migrate(None, plan)


def _batches(path: Path, held: dict[str, Model]) -> Iterator[tuple[Model, list[str], list[file.Row]]]:
    table: file.TableStart | None = None
    batch: list[file.Row] = []
    size = 0
    for line in file.contents(path):
        if table and batch and (isinstance(line, file.TableStart) or len(batch) == BATCH or size >= BATCH_CHARACTERS):
            yield held[table.model], table.columns, batch
            batch, size = [], 0
        if isinstance(line, file.TableStart):
            table = line
            if table.model not in held or sorted(table.columns) != sorted(tables.columns(held[table.model])):
                raise Refused(f"The backup’s table {table.model!r} is not as its migrations make it.")
        elif table and len(line) == len(table.columns):
            batch.append(line)
            size += sum(len(value) for value in line if isinstance(value, str))
        else:
            raise Refused("The backup is damaged: a row does not fit its table.")
    if table and batch:
        yield held[table.model], table.columns, batch


def _load(path: Path, held: dict[str, Model]) -> None:
    with connection.cursor() as cursor:
        # The backup's own rows take their place, under the keys that its other rows know them by.
        for name in _names(model for label, model in held.items() if label in _NOT_DATA):
            cursor.execute(f"DELETE FROM {name}")
        for model, names, batch in _batches(path, held):
            fields = [tables.columns(model)[name] for name in names]
            listed = ", ".join(connection.ops.quote_name(str(field.column)) for field in fields)
            # Not through the models, which would set the dates that fill themselves in.
            insert = f"INSERT INTO {_names([model])[0]} ({listed}) VALUES ({', '.join(['%s'] * len(fields))})"
            cursor.executemany(insert, _prepared(fields, batch))
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), list(held.values())):
            cursor.execute(statement)


def _prepared(fields: "list[models.Field[Any, Any]]", batch: list[file.Row]) -> list[file.Row]:
    # Looked up once: `connection` would do it again for every value.
    database = connections[connection.alias]
    return [[_for_column(field, value, database) for field, value in zip(fields, row, strict=True)] for row in batch]


def _for_column(field: "models.Field[Any, Any]", value: Any, database: Any) -> Any:
    """Release 1.1.0 could store a control code on SQLite, and PostgreSQL would refuse it."""
    if isinstance(field, models.JSONField):
        return value and storable_json(value.encode()).decode()
    is_text = isinstance(field, models.TextField | models.CharField) and isinstance(value, str)
    return field.get_db_prep_save(field.to_python(storable(value) if is_text else value), database)
