from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("snap", "0006_know_untouched_examples"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="session",
            name="own_sessions_in_order",
        ),
        migrations.AddField(
            model_name="session",
            name="added_later",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddIndex(
            model_name="session",
            index=models.Index(
                condition=models.Q(("added_later", False), ("imported", None)),
                fields=["table", "era", "started_at", "id"],
                name="own_sessions_in_order",
            ),
        ),
        migrations.AddIndex(
            model_name="session",
            index=models.Index(
                condition=models.Q(("added_later", True)),
                fields=["table", "started_at", "id"],
                name="added_sessions_in_order",
            ),
        ),
    ]
