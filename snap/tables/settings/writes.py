"""Writes to a table as a whole: its beginning, its name, its time zone and its end."""

from typing import Any
from zoneinfo import ZoneInfo

from snap import sql
from snap.changes import change, writing
from snap.models import Table, new_key
from snap.tables.settings import deleted
from snap.tables.settings.imported_days import keep_days


def open_table(*, zone: str = "UTC", name: str = "", example: bool = False) -> Table:
    with writing():
        return Table.objects.create(zone=zone, name=name, example=example)


def table_with_key(key: str | None, **fields: Any) -> tuple[Table, bool]:
    """The table with that scorer key, and whether it had to be made."""
    with writing():
        return Table.objects.get_or_create(scorer_key=key or new_key(), defaults=fields)


def configure(table: Table, *, name: str | None = None, zone: str | None = None) -> None:
    """Change a table's name or its time zone, where given."""
    with change(table):
        stored = Table.objects.get(pk=table.pk)
        stored.name = stored.name if name is None else name
        if zone and zone != stored.zone:
            keep_days(table, old=stored.tzinfo, new=ZoneInfo(zone))
            stored.zone = zone
        stored.save(update_fields=["name", "zone"])


def delete(table: Table) -> None:
    """Delete a table and all that it holds, for good."""
    sessions = "SELECT id FROM snap_session WHERE table_id = %s"
    games = f"SELECT id FROM snap_game WHERE session_id IN ({sessions})"
    with change(table):
        # Django's cascade loads every game. At 100,000 games that takes 3.6 s against 0.7 s,
        # which is longer than other writers wait.
        for rows in (
            "snap_receipt WHERE table_id = %s",
            f"snap_result WHERE game_id IN ({games})",
            f"snap_game WHERE session_id IN ({sessions})",
            f"snap_seat WHERE session_id IN ({sessions})",
            "snap_session WHERE table_id = %s",
        ):
            sql.run(f"DELETE FROM {rows}", table.pk)
        Table.objects.filter(pk=table.pk).delete()
    if not table.example:
        deleted.note([table.uuid.hex])
