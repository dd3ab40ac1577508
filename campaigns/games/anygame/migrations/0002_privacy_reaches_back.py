"""Hides the events that a sheet, a part or a thread had before it was made private."""

from typing import Any

from django.db import migrations

from campaigns.games.anygame import secrecy
from campaigns.journal.facts import load_fact


def reach_back(apps: Any, _: Any) -> None:
    entries = apps.get_model("journal", "Entry").objects
    for campaign in list(apps.get_model("journal", "Campaign")._base_manager.filter(game="anygame")):
        concealed = secrecy.read(campaign, apps)
        public = (
            entries.filter(campaign=campaign, kind__in=secrecy.KINDS, private=False)
            if concealed.numbers
            else entries.none()
        )
        rows = public.values_list("pk", "kind", "data", "format").iterator()
        for key in [key for key, *fact in rows if concealed.covers(load_fact(*fact))]:
            entries.filter(pk=key).update(private=True)


class Migration(migrations.Migration):
    dependencies = [("anygame", "0001_initial"), ("journal", "0012_close_old_leaks")]
    operations = [migrations.RunPython(reach_back, migrations.RunPython.noop)]
