import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("publishing", "0002_publishing"),
    ]

    operations = [
        migrations.AddField(
            model_name="sharelink",
            name="stopped",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.CreateModel(
            name="Hold",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveBigIntegerField()),
                ("names", models.JSONField(blank=True, default=list)),
                (
                    "link",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="holds",
                        to="publishing.sharelink",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("link", "number"), name="one_hold_per_number")],
            },
        ),
    ]
