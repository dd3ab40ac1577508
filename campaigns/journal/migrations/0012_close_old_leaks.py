"""Renders the texts that hold secrets again, and hides what earlier releases showed by mistake.

A run that is cut short can be repeated.
"""

import sys
import time
from typing import Any

from django.db import migrations, transaction

from campaigns.journal.privacy import old_leaks

REPORT_SECONDS = 2


def close_old_leaks(apps: Any, _: Any) -> None:
    campaigns, reported = apps.get_model("journal", "Campaign")._base_manager, time.monotonic()
    keys = list(campaigns.order_by("pk").values_list("pk", flat=True))
    for done, key in enumerate(keys):
        if time.monotonic() - reported > REPORT_SECONDS:
            print(f"Looking for secrets: {done:,} of {len(keys):,} campaigns.", file=sys.stderr, flush=True)
            reported = time.monotonic()
        with transaction.atomic():
            campaign = campaigns.get(pk=key)
            old_leaks.render_again(apps, campaign)
            old_leaks.close(apps, campaign)
    # Accounts are weighed again when the server starts.
    apps.get_model("journal", "Storage").objects.all().delete()


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("journal", "0011_privacy")]
    operations = [migrations.RunPython(close_old_leaks, migrations.RunPython.noop)]
