"""Writes to a table as a whole: its beginning, its name, its time zone and its end."""

from snap import sql
from snap.changes import change, writing
from snap.models import Table


def open_table(*, zone: str = "UTC", name: str = "", example: bool = False) -> Table:
    with writing():
        return Table.objects.create(zone=zone, name=name, example=example)


def configure(table: Table, *, name: str, zone: str) -> None:
    with change(table):
        Table.objects.filter(pk=table.pk).update(name=name, zone=zone)


def delete(table: Table) -> None:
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
