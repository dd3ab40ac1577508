"""Release 1.0 stored HTML that could be huge, drop words, or show the name behind [[Name|other words]]."""

from typing import Any

from django.db import migrations, transaction
from django.db.models import Value
from django.db.models.functions import Left

# What is stored beside a text is always today's rendering of it, so this uses today's code.
from campaigns.journal import prose
from campaigns.journal.folding import fold


def render_again(apps: Any, _: Any) -> None:
    notes, entries, mentions, subjects = (
        apps.get_model("journal", name).objects for name in ("Note", "Entry", "Mention", "Subject")
    )
    for key, rendered, (campaign, entry) in _outdated(notes, "campaign", "entry"):
        with transaction.atomic():
            notes.filter(pk=key).update(html=rendered.html)
            if entry:
                entries.filter(pk=entry).update(folded=rendered.folded, words=rendered.words)
                mentions.filter(entry=entry).delete()
                mentions.bulk_create(
                    mentions.model(campaign_id=campaign, entry_id=entry, key=name) for name in rendered.mentions
                )
    for key, rendered, (name,) in _outdated(subjects, "name"):
        folded = f"{fold(name)}. {rendered.folded}" if rendered.html else fold(name)
        subjects.filter(pk=key).update(html=rendered.html, folded=folded)


def _outdated(manager: Any, *columns: str) -> Any:
    """A few rows at a time, and never the whole of a huge one."""
    rows, last = manager.order_by("pk").values_list("pk", "markdown", Left("html", Value(2_000_000)), *columns), 0
    while batch := list(rows.filter(pk__gt=last)[:20]):
        last = batch[-1][0]
        for key, markdown, html, *others in batch:
            if (rendered := prose.render(markdown)).html != html:
                yield key, rendered, others


class Migration(migrations.Migration):
    # Each row is mended by itself, so a run that is cut short can be repeated.
    atomic = False
    dependencies = [("journal", "0004_limits")]
    operations = [migrations.RunPython(render_again, migrations.RunPython.noop)]
