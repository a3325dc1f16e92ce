from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("snap", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="result",
            name="side",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="side",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="session",
            name="finished_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="session",
            name="resumed_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("removed_at__isnull", False)),
                fields=["session", "removed_at"],
                name="removed_games",
            ),
        ),
    ]
