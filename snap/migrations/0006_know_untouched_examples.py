"""Release 1.0.0 gave an example the time of its making as its revision, like any other change."""

from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import Max

UNTOUCHED = 1
# An example's last session begins this long before it is made.
TONIGHT = timedelta(minutes=36)


def mark_untouched(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("snap", "Table").objects.using(schema_editor.connection.alias)
    invented = tables.filter(example=True, imports=None).exclude(sessions__games__revision__gt=0)
    for table in invented.annotate(latest=Max("sessions__started_at")).exclude(latest=None):
        made_at = (table.latest + TONIGHT).timestamp()
        if abs(table.revision / 1000 - made_at) < 2:
            tables.filter(pk=table.pk).update(revision=UNTOUCHED)


class Migration(migrations.Migration):
    dependencies = [("snap", "0005_used_tv_codes")]
    operations = [migrations.RunPython(mark_untouched, migrations.RunPython.noop)]
