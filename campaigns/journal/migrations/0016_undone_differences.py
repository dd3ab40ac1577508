from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("journal", "0015_hidden_campaigns")]
    operations = [
        # Each undone step's snapshot was stored whole.
        migrations.AddField("undonestep", "is_base", models.BooleanField(default=True), preserve_default=False),
        migrations.AlterField("undonestep", "is_base", models.BooleanField(default=False)),
    ]
