"""A table's own clock, for use inside a change.

A revision is a time in milliseconds that never runs backwards. When the computer's clock is set
back, revisions run on from where they were, so games keep their order and their spacing.
"""

from datetime import UTC, datetime, timedelta

from django.utils import timezone

from snap.models import Table
from snap.reads.score_sheet import IDLE_AFTER


def now(table: Table) -> datetime:
    computer = timezone.now()
    steady = datetime.fromtimestamp(table.revision / 1000, UTC)
    # Further ahead than an evening lasts, one of them has the wrong date. Following the computer
    # then means that the harm ends when its clock is put right.
    return steady if computer < steady <= computer + IDLE_AFTER else computer


def pressed_at(table: Table, age: timedelta, seen: int = 0) -> datetime:
    """When a button was pressed: whatever its phone says, after the revision it had `seen`."""
    return now(table) - min(age, timedelta(milliseconds=max(table.revision - seen, 0)))
