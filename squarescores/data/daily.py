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
    now, taken = timezone.now(), _taken()
    if last := max(taken, default=None):
        if last.date() == now.date() and now - last < unless_within:
            return None
        if kept.revisions_in(taken[last]) == kept.revisions():
            return None
    if not kept.revisions():
        return None
    file = kept.keep("daily")
    _thin()
    return file


def worth_keeping(times: Iterable[datetime]) -> set[datetime]:
    in_order = sorted(times)
    chosen = set(in_order[-LATEST:])
    for period, count in (("%Y %j", DAYS), ("%G %V", WEEKS), ("%Y %m", MONTHS)):
        last_of_each = {f"{time:{period}}": time for time in in_order}
        chosen.update(list(last_of_each.values())[-count:])
    return chosen


def _thin() -> None:
    ours = {time: file for time, file in _taken().items() if not kept.is_of_other_data(file)}
    for time in ours.keys() - worth_keeping(ours):
        ours[time].unlink()


def _taken() -> dict[datetime, Path]:
    """Without any that are dated in the future: one clock or the other is wrong."""
    taken = {}
    for file in kept.folder().glob("daily-*"):
        with suppress(ValueError):  # A person chose that name.
            name = f"daily-{kept.TIME_IN_NAME}.sqlite3"
            taken[datetime.strptime(file.name, name).replace(tzinfo=UTC)] = file
    return {time: file for time, file in taken.items() if time <= timezone.now()}
