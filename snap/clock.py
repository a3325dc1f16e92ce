"""A table's own clock, which goes on when the computer's is set back.

A revision is a time in milliseconds that never runs backwards. When the computer's clock is set
back, revisions run on from where they were, so games keep their order and their spacing.
"""

import math
from datetime import UTC, datetime, time, timedelta

from django.utils import timezone

from snap.models import Table
from snap.score.activity import IDLE_AFTER


def next_revision(revision: int, made_at: int | None, *, now: int) -> int:
    """The revision after one that was `made_at` that time by the computer's clock, in milliseconds.

    It is `now`, unless that clock has been set back. Then it grows by the time since, or by 1.
    """
    if revision < now:
        return now
    return revision + max(now - (made_at or now), 1)


def now(table: Table) -> datetime:
    """The computer's time, or that of the table's revision if it is up to six hours later."""
    computer = timezone.now()
    steady = datetime.fromtimestamp(table.revision / 1000, UTC)
    # Further ahead than an evening lasts, one of them has the wrong date. Following the computer
    # then means that the harm ends when its clock is put right.
    return steady if computer < steady <= computer + IDLE_AFTER else computer


def pressed_at(table: Table, age: timedelta, seen: int = 0) -> datetime:
    """Inside a change, the time at which a button was pressed `age` ago.

    However old the phone says that the press is, it came after the revision `seen` on its screen.
    """
    return now(table) - min(age, timedelta(milliseconds=max(table.revision - seen, 0)))


def seconds_to_midnight(table: Table) -> int:
    """How long "Today" and "This month" stay true at the table, rounded up."""
    computer = timezone.now()
    tomorrow = timezone.localdate(computer, table.tzinfo) + timedelta(days=1)
    return math.ceil(
        (datetime.combine(tomorrow, time.min, table.tzinfo) - computer).total_seconds()
    )
