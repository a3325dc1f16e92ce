"""The backups that a server takes by itself. They are the only ones that it ever deletes."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.utils import timezone

from squarescores.data import kept

# How many of each period keep their last backup. Only periods that have a backup are counted, so
# neither a long rest nor a wrong clock empties the folder.
LATEST = 3
DAYS, WEEKS, MONTHS = 7, 4, 12


def back_up(*, unless_within: timedelta = timedelta()) -> Path | None:
    """Take one if anything has changed since the last, and then thin out the older ones."""
    now, backups = timezone.now(), daily_backups()
    if last := max(backups, default=None):
        if last.date() == now.date() and now - last < unless_within:
            return None
        if kept.revisions_in(backups[last]) == kept.revisions():
            return None
    if not kept.revisions():
        return None
    file = kept.keep("daily")
    _delete_old()
    return file


def worth_keeping(times: Iterable[datetime]) -> set[datetime]:
    in_order = sorted(times)
    chosen = set(in_order[-LATEST:])
    for period, count in (("%Y %j", DAYS), ("%G %V", WEEKS), ("%Y %m", MONTHS)):
        last_of_each = {f"{time:{period}}": time for time in in_order}
        chosen.update(list(last_of_each.values())[-count:])
    return chosen


def _delete_old() -> None:
    """Spare any backup that may be the only copy of a lost table."""
    backups = {time: file for time, file in daily_backups().items() if not kept.lost_tables(file)}
    for time in backups.keys() - worth_keeping(backups):
        backups[time].unlink()


def daily_backups() -> dict[datetime, Path]:
    """Daily backups by time, ignoring future dates."""
    backups = {}
    for file in kept.folder().glob("daily-*"):
        with suppress(ValueError):  # A person chose that name.
            name = f"daily-{kept.TIME_IN_NAME}.sqlite3"
            backups[datetime.strptime(file.name, name).replace(tzinfo=UTC)] = file
    return {time: file for time, file in backups.items() if time <= timezone.now()}
