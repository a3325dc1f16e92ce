"""The one gate for writes: lock, transaction, next revision, notify listeners."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import filelock
from django.db import connection, transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from snap import clock
from snap.models import Table

LOCK_WAIT_SECONDS = 3
# Often enough to get in between one write and the next of a busy worker.
LOCK_POLL_SECONDS = 0.002

# Sent with `table=` once a change is committed, from the thread that made it.
changed = Signal()


class Refused(Exception):
    """A change that cannot be made. The message tells a parent why, and what to do."""


class Busy(Exception):
    """Another write has held the database for too long. Trying again later is safe."""


def is_locked(error: Exception) -> bool:
    """Whether it came of waiting for another writer. A full disk can speak of a "block"."""
    return isinstance(error, Busy) or bool(re.search(r"\b(dead)?lock", str(error), re.IGNORECASE))


@contextmanager
def change(table: Table) -> Iterator[None]:
    """Make all of a change to a table or none of it, with no other change to it meanwhile.

    `table.revision` is the new revision inside the block. Blocks may nest.
    """
    with writing():
        row = Table.objects.filter(pk=table.pk, scorer_key=table.scorer_key)
        # On PostgreSQL this row lock is what makes a table's changes take turns.
        stored = list(row.select_for_update(no_key=True).values_list("revision", "clock"))
        if not stored:
            raise Refused(
                _("This link has been reset, or its table deleted. Ask for the new link.")
            )
        now = int(timezone.now().timestamp() * 1000)
        table.revision = clock.next_revision(*stored[0], now=now)
        row.update(revision=table.revision, clock=now)
        yield
        transaction.on_commit(lambda: changed.send(Table, table=table))


@contextmanager
def writing() -> Iterator[None]:
    """A transaction, for the few writes that change no existing table's pages."""
    with write_lock(), transaction.atomic():
        yield


@contextmanager
def write_lock() -> Iterator[None]:
    """On SQLite, one writer at a time across threads and processes.

    SQLite up to 3.51.2 can lose commits when two connections write and checkpoint at once.
    """
    if connection.vendor != "sqlite":
        yield
        return
    lock = _lock_beside(connection.settings_dict["NAME"])
    try:
        held = lock.acquire(timeout=LOCK_WAIT_SECONDS, poll_interval=LOCK_POLL_SECONDS)
    except filelock.Timeout as error:
        raise Busy from error
    with held:
        yield


@cache
def _lock_beside(database: str) -> filelock.BaseFileLock:
    """One object for the process, since it counts each thread's holds and so lets blocks nest."""
    return filelock.FileLock(f"{database}.lock")
