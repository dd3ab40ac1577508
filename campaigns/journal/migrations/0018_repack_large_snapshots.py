"""Packs as differences the large snapshots that release 1.1.0 stored whole. A run that is cut short can be repeated."""

from typing import Any

from django.db import migrations, transaction
from django.db.models import Count
from django.db.models.functions import Length

from campaigns.journal.packing import Packer

LARGE = 4000


def repack(apps: Any, _: Any) -> None:
    for name, order in (("Step", "number"), ("UndoneStep", "-number")):
        stored = apps.get_model("journal", name)._base_manager
        large = stored.alias(size=Length("packed")).filter(size__gt=LARGE).values("campaign")
        for campaign in list(large.annotate(count=Count("pk")).filter(count__gt=1).values_list("campaign", flat=True)):
            old, new = Packer(), Packer()
            with transaction.atomic():
                for key in list(stored.filter(campaign=campaign).order_by(order).values_list("pk", flat=True)):
                    packed, is_base = stored.values_list("packed", "is_base").get(pk=key)
                    packed, is_base = new.pack(old.unpack(bytes(packed), is_base=is_base))
                    stored.filter(pk=key).update(packed=packed, is_base=is_base)
    # Accounts are weighed again when the server starts.
    apps.get_model("journal", "Storage").objects.all().delete()


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("journal", "0017_no_control_codes")]
    operations = [migrations.RunPython(repack)]
