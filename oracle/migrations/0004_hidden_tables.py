from django.db import migrations, models


class Migration(migrations.Migration):
    """The column keeps its name, by which a backup finds it in a database of any release."""

    dependencies = [("oracle", "0003_unfinished_tables")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("randomtable", "importing", "is_hidden"),
                migrations.AlterField(
                    "randomtable", "is_hidden", models.BooleanField(db_column="importing", default=False)
                ),
            ]
        )
    ]
