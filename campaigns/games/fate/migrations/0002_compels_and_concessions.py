from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("fate", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="adventure",
            name="compels_answered",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="adventure",
            name="foe_points_due",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="stunt",
            name="text",
            field=models.CharField(blank=True, max_length=2000),
        ),
    ]
