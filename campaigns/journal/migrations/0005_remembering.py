from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0004_limits"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="reminder",
            field=models.CharField(blank=True, max_length=500),
        ),
        migrations.AddField(
            model_name="mention",
            name="name",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="subject",
            name="unlisted",
            field=models.BooleanField(default=False),
        ),
    ]
