import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0006_redo_and_branches"),
        ("library", "0001_initial"),
        ("oracle", "0003_unfinished_tables"),
    ]

    operations = [
        migrations.AddField(
            model_name="pin",
            name="since",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="FormerPin",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("built_in", models.CharField(blank=True, max_length=30)),
                ("since", models.PositiveBigIntegerField()),
                ("until", models.PositiveBigIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="former_pins", to="journal.campaign"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="oracle.randomtable",
                    ),
                ),
            ],
        ),
    ]
