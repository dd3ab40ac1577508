import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0010_render_again"),
    ]

    operations = [
        migrations.CreateModel(
            name="GoneName",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveBigIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[("character", "Character"), ("place", "Place"), ("thread", "Thread")], max_length=10
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                ("former_keys", models.JSONField(blank=True, default=list)),
                ("stand_in", models.CharField(blank=True, max_length=120)),
                ("other_uses", models.JSONField(blank=True, default=list)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="campaign",
            name="names_stamp",
            field=models.UUIDField(default=uuid.uuid4, editable=False),
        ),
        migrations.AddField(
            model_name="campaign",
            name="writes_privately",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="formersubject",
            name="other_uses",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="formersubject",
            name="stand_in",
            field=models.CharField(blank=True, max_length=120),
        ),
        migrations.AddField(
            model_name="step",
            name="private",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="step",
            name="withheld",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="subject",
            name="other_uses",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="subject",
            name="stand_in",
            field=models.CharField(blank=True, max_length=120),
        ),
        migrations.AddField(
            model_name="undonestep",
            name="private",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="undonestep",
            name="withheld",
            field=models.TextField(blank=True),
        ),
        migrations.AddIndex(
            model_name="step",
            index=models.Index(
                condition=models.Q(("private", True)), fields=["campaign", "number"], name="private_steps"
            ),
        ),
        migrations.AddField(
            model_name="gonename",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="gone_names", to="journal.campaign"
            ),
        ),
    ]
