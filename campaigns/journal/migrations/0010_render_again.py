"""Makes all that is stored beside a text again, and leaves the text alone. A run that is cut short can be repeated.

Release 1.0 stored HTML that could be huge, drop words, or show the name behind [[Name|other words]].
"""

import sys
import time
from collections.abc import Iterator
from typing import Any

from django.db import migrations, transaction

from campaigns.common.folding import FOLDED_LATER, fold, told_apart

# What is stored beside a text is always today's rendering of it, so this uses today's code.
from campaigns.journal.markdown import prose

BATCH = 20
REPORT_SECONDS = 2


def render_again(apps: Any, _: Any) -> None:
    notes, entries, mentions, subjects, former = (
        apps.get_model("journal", name).objects for name in ("Note", "Entry", "Mention", "Subject", "FormerSubject")
    )
    for batch in _batches(notes.all(), "notes", "markdown", "campaign", "entry"):
        made = [(key, prose.render(markdown), campaign, entry) for key, markdown, campaign, entry in batch]
        with transaction.atomic():
            for key, rendered, campaign, entry in made:
                notes.filter(pk=key).update(html=rendered.html)
                if entry:
                    entries.filter(pk=entry).update(folded=rendered.folded, words=rendered.words)
                    ids = dict(mentions.filter(entry=entry).values_list("key", "pk"))
                    mentions.filter(entry=entry).delete()
                    mentions.bulk_create(
                        mentions.model(pk=ids.get(key), campaign_id=campaign, entry_id=entry, key=key, name=name)
                        for key, name in rendered.mentions.items()
                    )
    for batch in _batches(subjects.all(), "cast", "markdown", "name", "key", "campaign"):
        for key, markdown, name, old, campaign in batch:
            html, name = prose.to_html(markdown), _free(name, old, subjects.filter(campaign=campaign))
            folded = fold(f"{name}. {prose.text_with_names(html)}" if html else name)
            subjects.filter(pk=key).update(name=name, key=fold(name), html=html, folded=folded)
    for renamed in (subjects, former):
        for batch in _batches(renamed.exclude(former_keys=[]), "former names", "former_keys"):
            for key, names in batch:
                renamed.filter(pk=key).update(former_keys=sorted(set(map(fold, names))))
    tables = apps.get_model("oracle", "RandomTable").objects
    for batch in _batches(tables.all(), "tables", "name", "key", "owner"):
        for key, name, old, owner in (row for row in batch if fold(row[1]) != row[2]):
            name = _free(name, old, tables.filter(owner=owner))
            tables.filter(pk=key).update(name=name, key=fold(name))
    for rows in (entries, tables):
        for batch in _batches(rows.filter(folded__regex=FOLDED_LATER), "rolls and rows"):
            for (key,) in batch:
                rows.filter(pk=key).update(folded=fold(rows.values_list("folded", flat=True).get(pk=key)))
    # Accounts are weighed again when the server starts.
    apps.get_model("journal", "Storage").objects.all().delete()


def _free(name: str, old_key: str, others: Any) -> str:
    return name if fold(name) == old_key else told_apart(name, set(others.values_list("key", flat=True)))


def _batches(rows: Any, what: str, *columns: str) -> Iterator[list[Any]]:
    last, done, total, reported = 0, 0, rows.count(), time.monotonic()
    while batch := list(rows.filter(pk__gt=last).order_by("pk").values_list("pk", *columns)[:BATCH]):
        if time.monotonic() - reported > REPORT_SECONDS:
            print(f"Reading the {what} again: {done:,} of {total:,}.", file=sys.stderr, flush=True)
            reported = time.monotonic()
        last, done = batch[-1][0], done + len(batch)
        yield batch


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("journal", "0009_pictures_and_edition"), ("oracle", "0003_unfinished_tables")]
    operations = [migrations.RunPython(render_again, migrations.RunPython.noop)]
