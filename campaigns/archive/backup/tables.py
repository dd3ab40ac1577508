"""The tables that a set of migrations makes, whatever the models look like today."""

from collections.abc import Collection
from typing import Any

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from campaigns.archive.backup.file import Migration, Refused

Model = type[models.Model]

# Sessions are signed with the secret key, which is no part of a backup. The others are of jobs, unfinished imports
# and invitations, one of which a start makes in a database that is still empty.
LEFT_OUT = {
    *("sessions.session", "journal.storage", "archive.runningimport", "importer.upload", "importer.uploadedfile"),
    *("jobs.job", "jobs.storedfile", "jobs.piece", "accounts.invitation", "library.previewedfile"),
}


def applied() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


def models_at(migrations: Collection[Migration], holder: str) -> dict[str, Model]:
    loader = MigrationLoader(None)
    if unknown := sorted(set(migrations) - set(loader.disk_migrations)):
        raise Refused(f"{holder} is from a newer Afterword: it has the migration {'.'.join(unknown[0])}. Update first.")
    nodes: Any = [each for each in sorted(migrations) if each in loader.graph.nodes]
    found = loader.project_state(nodes).apps.get_models(include_auto_created=True) if nodes else []
    return {each._meta.label_lower: each for each in found if each._meta.managed and not each._meta.proxy}


def columns(model: Model) -> "dict[str, models.Field[Any, Any]]":
    """Those of its own table, without a parent's."""
    fields = (each for each in model._meta.local_fields if each.concrete and not getattr(each, "generated", False))
    return {each.attname: each for each in fields}


def way_to_unfinished(model: Model) -> str | None:
    """Return the lookup of the flag that hides the campaign or the table which its rows are part of, if they are."""
    ways, seen = [(model, "")], {model}
    for each, way in ways:
        # By its column, since the field has had two names.
        if flag := next((name for name, field in columns(each).items() if field.column == "importing"), None):
            return f"{way}{flag}"
        # A child's row and its parent's are one thing, so that link leads both ways.
        links: list[Any] = [field for field in each._meta.fields if field.is_relation and not field.null]
        links += [child for child in each._meta.related_objects if child.parent_link]
        for link in links:
            if link.related_model not in seen:
                seen.add(link.related_model)
                ways.append((link.related_model, f"{way}{link.name}__"))
    return None
