"""Fills in the names that mentions were typed with, and lets search find those in what is known of the cast."""

from typing import Any

from django.db import migrations, transaction

# What is stored beside a text is always today's rendering of it, so this uses today's code.
from campaigns.journal import prose
from campaigns.journal.folding import fold


def fill_in(apps: Any, _: Any) -> None:
    notes, mentions, subjects = (apps.get_model("journal", name).objects for name in ("Note", "Mention", "Subject"))
    for batch in _linking(notes, "entry"):
        with transaction.atomic():
            for _, html, entry in batch:
                for key, name in prose.mentioned(html).items():
                    mentions.filter(entry=entry, key=key).update(name=name)
    for batch in _linking(subjects, "name"):
        with transaction.atomic():
            for key, html, name in batch:
                subjects.filter(pk=key).update(folded=fold(f"{name}. {prose.text_with_names(html)}"))


def _linking(manager: Any, column: str) -> Any:
    rows, last = manager.filter(html__contains="data-mention").order_by("pk").values_list("pk", "html", column), 0
    while batch := list(rows.filter(pk__gt=last)[:20]):
        last = batch[-1][0]
        yield batch


class Migration(migrations.Migration):
    # A run that is cut short can be repeated.
    atomic = False
    dependencies = [("journal", "0006_remembering")]
    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
