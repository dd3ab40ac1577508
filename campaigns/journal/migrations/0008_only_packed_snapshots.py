from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("journal", "0007_pack_snapshots")]
    operations = [
        migrations.RemoveField(model_name="step", name="before"),
        migrations.AlterField(model_name="step", name="packed", field=models.BinaryField(default=b"")),
        migrations.AlterField(model_name="step", name="is_base", field=models.BooleanField(default=False)),
        migrations.AddIndex(
            model_name="step",
            index=models.Index(condition=models.Q(("is_base", True)), fields=["campaign", "number"], name="base_steps"),
        ),
    ]
