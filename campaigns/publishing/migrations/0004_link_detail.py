from django.apps.registry import Apps
from django.db import migrations, models


def from_tick(apps: Apps, schema_editor: object) -> None:
    apps.get_model("publishing", "ShareLink").objects.filter(with_dice=False).update(detail="off")


def to_tick(apps: Apps, schema_editor: object) -> None:
    apps.get_model("publishing", "ShareLink").objects.exclude(detail="on").update(with_dice=False)


class Migration(migrations.Migration):
    dependencies = [
        ("publishing", "0003_waiting_links"),
    ]

    operations = [
        migrations.AddField(
            model_name="sharelink",
            name="detail",
            field=models.CharField(
                choices=[("off", "The story alone"), ("outcomes", "Questions and outcomes"), ("on", "All the dice")],
                default="on",
                max_length=10,
            ),
        ),
        migrations.RunPython(from_tick, to_tick),
        migrations.RemoveField(model_name="sharelink", name="with_dice"),
    ]
