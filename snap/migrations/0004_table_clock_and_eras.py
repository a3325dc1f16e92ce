from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("snap", "0003_what_imports_remember"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="session",
            name="own_sessions_in_order",
        ),
        migrations.AddField(
            model_name="session",
            name="era",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="table",
            name="clock",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddIndex(
            model_name="session",
            index=models.Index(
                condition=models.Q(("imported", None)),
                fields=["table", "era", "started_at", "id"],
                name="own_sessions_in_order",
            ),
        ),
    ]
