"""The one gate for writes: lock, transaction, next revision, tell listeners."""

import re
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from django.db import connection, transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from snap import queries
from snap.models import Table

LOCK_WAIT_SECONDS = 3

# Sent with `table=` once a change is committed, from the thread that made it.
changed = Signal()

_thread_lock = threading.RLock()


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
        # On PostgreSQL this row lock is what makes a table's changes take turns.
        now = int(timezone.now().timestamp() * 1000)
        revision = queries.advance_revision(table, at_least=now)
        if revision is None:
            raise Refused(
                _("This link has been reset, or its table deleted. Ask for the new link.")
            )
        table.revision = revision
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
    deadline = time.monotonic() + LOCK_WAIT_SECONDS
    if not _thread_lock.acquire(timeout=LOCK_WAIT_SECONDS):
        raise Busy
    try:
        lock = _process_lock(connection.settings_dict["NAME"])
        if lock.in_transaction:  # This thread already holds it.
            yield
            return
        while not _take(lock):
            if time.monotonic() > deadline:
                raise Busy
            time.sleep(0.002)
        try:
            yield
        finally:
            lock.rollback()
    finally:
        _thread_lock.release()


@cache
def _process_lock(database: str) -> sqlite3.Connection:
    """An empty SQLite file is a lock on any system, and need not be opened for each write."""
    # Its own waiting backs off so far that a busy worker could starve another.
    lock = sqlite3.connect(f"{database}.lock", timeout=LOCK_WAIT_SECONDS, check_same_thread=False)
    lock.executescript("PRAGMA journal_mode=MEMORY; PRAGMA busy_timeout=0")
    return lock


def _take(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
    return lock.in_transaction
