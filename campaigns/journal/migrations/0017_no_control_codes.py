"""Replaces the control codes that release 1.1.0 let in through an imported journal's escapes. It can be repeated."""

from typing import Any

import msgspec
from django.db import migrations, models

from oracle.storable import storable_json

MODELS = ("Step", "UndoneStep", "Entry", "Note", "Subject", "FormerSubject")


def replace(apps: Any, _: Any) -> None:
    for model in (apps.get_model("journal", name) for name in MODELS):
        columns = [each.name for each in model._meta.fields if isinstance(each, models.TextField | models.JSONField)]
        # An imported journal is always a campaign of Any game.
        rows, mended = model._base_manager.filter(campaign__game="anygame"), {}
        for key, *values in rows.values_list("pk", *columns).iterator(200):
            if (clean := storable_json(stored := msgspec.json.encode(values))) != stored:
                mended[key] = clean
        for key, clean in mended.items():
            rows.filter(pk=key).update(**dict(zip(columns, msgspec.json.decode(clean), strict=True)))


class Migration(migrations.Migration):
    dependencies = [("journal", "0016_undone_differences")]
    operations = [migrations.RunPython(replace)]
