from django.db import migrations, models


class Migration(migrations.Migration):
    """The column keeps its name, by which a backup finds it in a database of any release."""

    dependencies = [("journal", "0014_mend_sentences")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("campaign", "importing", "is_hidden"),
                migrations.AlterField(
                    "campaign", "is_hidden", models.BooleanField(db_column="importing", default=False)
                ),
            ]
        )
    ]
