"""Makes the sentences whole that rolls have cut, and lets the links in questions count for the cast.

A run that is cut short can be repeated.
"""

from typing import Any

from django.db import migrations, transaction

from campaigns.journal.markdown import prose
from campaigns.journal.writing import sentences


def mend(apps: Any, _: Any) -> None:
    entries, mentions = (apps.get_model("journal", name)._base_manager for name in ("Entry", "Mention"))
    for campaign in list(apps.get_model("journal", "Campaign")._base_manager.values_list("pk", flat=True)):
        own = entries.filter(campaign=campaign).order_by("place", "rank")
        linking = own.filter(kind__in=("oracle.answered", "play.rolled"), caption__contains="[[", mentions=None)
        with transaction.atomic():
            sentences.mend_all(own)
            for entry, data in list(linking.values_list("pk", "data")):
                for key, name in prose.linked_in(data.get("text") or data.get("label", "")).items():
                    mentions.create(campaign_id=campaign, entry_id=entry, key=key, name=name)
    # Accounts are weighed again when the server starts.
    apps.get_model("journal", "Storage").objects.all().delete()


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("journal", "0013_whole_sentences")]
    operations = [migrations.RunPython(mend, migrations.RunPython.noop)]
