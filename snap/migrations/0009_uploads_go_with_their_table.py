import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("snap", "0008_head_starts"),
    ]

    operations = [
        migrations.AddField(
            model_name="upload",
            name="table",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="uploads",
                to="snap.table",
            ),
        ),
    ]
