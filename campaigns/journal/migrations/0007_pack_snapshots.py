"""Packs the snapshots that were stored whole. A run that is cut short goes on where it stopped."""

import sys
import time
from typing import Any

from django.db import migrations, transaction

from campaigns.journal.packing import Packer

BATCH = 100
REPORT_SECONDS = 2


def pack(apps: Any, _: Any) -> None:
    steps = apps.get_model("journal", "Step").objects
    waiting = steps.filter(packed=None)
    total, done, reported = waiting.count(), 0, 0.0
    for campaign in list(waiting.order_by("campaign").values_list("campaign", flat=True).distinct()):
        # It begins with a base, so it depends on nothing that an earlier run has packed.
        packer, last = Packer(), 0
        rows = waiting.filter(campaign=campaign).order_by("number").values_list("pk", "number", "before")
        while batch := list(rows.filter(number__gt=last)[:BATCH]):
            if time.monotonic() - reported > REPORT_SECONDS:
                print(f"Packing the history: {done:,} of {total:,} steps.", file=sys.stderr, flush=True)
                reported = time.monotonic()
            packed = [(key, *packer.pack(before)) for key, _, before in batch]
            with transaction.atomic():
                for key, data, is_base in packed:
                    steps.filter(pk=key).update(packed=data, is_base=is_base, before={})
            done, last = done + len(batch), batch[-1][1]
    if total:
        print(f"Packing the history: all {total:,} steps are done.", file=sys.stderr, flush=True)
    # Accounts are weighed again when the server starts.
    apps.get_model("journal", "Storage").objects.all().delete()


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("journal", "0006_redo_and_branches")]
    operations = [migrations.RunPython(pack)]
