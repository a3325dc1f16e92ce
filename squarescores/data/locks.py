"""Keeps an upgrade or a restore away from data that is in use. Every lock ends with its process."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import filelock
from django.conf import settings
from django.db import connection

from snap import sql

ADVISORY_KEY = int.from_bytes(b"snap")


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Commands that start together take turns to get the data ready."""
    with filelock.FileLock(_file("starting")):
        if connection.vendor == "sqlite":
            yield
            return
        while sql.run("SELECT pg_try_advisory_lock(%s)", ADVISORY_KEY) != [(True,)]:
            sql.run("SELECT pg_sleep(0.1)")
        try:
            yield
        finally:
            connection.close()


def mark_in_use() -> sqlite3.Connection:
    """Close what this returns to let go. An empty SQLite file is a shared lock on any system."""
    lock = sqlite3.connect(_file("in-use"))
    lock.execute("BEGIN")
    lock.execute("SELECT * FROM sqlite_master")
    return lock


def in_use_here() -> bool:
    with closing(sqlite3.connect(_file("in-use"), timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            return True
    return False


def in_use_elsewhere() -> bool:
    """A server on another machine shows only as its connections to PostgreSQL."""
    return connection.vendor == "postgresql" and bool(
        sql.run(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            " AND application_name = current_setting('application_name')"
            " AND pid <> pg_backend_pid()"
        )
    )


def _file(name: str) -> Path:
    if connection.vendor == "sqlite":
        return Path(f"{connection.settings_dict['NAME']}.{name}")
    return Path(settings.DATA_DIR) / f"postgres.{name}"
