import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0005_remembering"),
    ]

    operations = [
        migrations.CreateModel(
            name="FormerSubject",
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
                ("version", models.PositiveIntegerField(default=1)),
                ("markdown", models.TextField(blank=True)),
                ("closed", models.BooleanField(default=False)),
                ("private", models.BooleanField(default=False)),
                ("unlisted", models.BooleanField(default=False)),
                ("until", models.PositiveBigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="UndoneStep",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveBigIntegerField()),
                ("label", models.TextField()),
                ("move", models.CharField(blank=True, max_length=40)),
                ("typed", models.TextField(blank=True)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("packed", models.BinaryField()),
                ("entries", models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name="campaign",
            name="imported_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="campaign",
            name="left_after",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="campaign",
            name="left_in",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="campaign",
            name="origin_created_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="campaign",
            name="redoable",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="entry",
            name="format",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="note",
            name="told_before",
            field=models.PositiveBigIntegerField(default=0),
        ),
        # With null and no default, SQLite adds these two without copying the table.
        migrations.AddField(
            model_name="step",
            name="is_base",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="step",
            name="packed",
            field=models.BinaryField(null=True),
        ),
        migrations.AddIndex(
            model_name="note",
            index=models.Index(
                condition=models.Q(("told_before__gt", 0)),
                fields=["campaign", "told_before"],
                name="notes_to_tell_again",
            ),
        ),
        migrations.AddField(
            model_name="formersubject",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="former_subjects",
                to="journal.campaign",
            ),
        ),
        migrations.AddField(
            model_name="undonestep",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="undone_steps",
                to="journal.campaign",
            ),
        ),
        migrations.AddConstraint(
            model_name="formersubject",
            constraint=models.UniqueConstraint(
                fields=("campaign", "number", "until"), name="one_former_subject_per_moment"
            ),
        ),
        migrations.AddConstraint(
            model_name="undonestep",
            constraint=models.UniqueConstraint(fields=("campaign", "number"), name="one_undone_step_per_number"),
        ),
    ]
