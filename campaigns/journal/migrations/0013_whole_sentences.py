from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0012_close_old_leaks"),
    ]

    operations = [
        migrations.AddField(
            model_name="draft",
            name="under_way",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="note",
            name="lead",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="note",
            name="rest",
            field=models.TextField(blank=True),
        ),
    ]
