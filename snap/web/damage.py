"""Damage to the database. Whichever process meets it leaves a note, which the others can see."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from django.conf import settings

SQLITE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
POSTGRES_CODES = ("XX001", "XX002")  # data_corrupted and index_corrupted


class Damaged(Exception):
    """A database or a backup has failed a check."""


def caused(error: BaseException) -> bool:
    # Django wraps the driver's error, which has the code.
    original = error.__cause__ or error
    return (
        isinstance(error, Damaged)
        or getattr(original, "sqlite_errorcode", 0) & 0xFF in SQLITE_CODES
        or getattr(original, "sqlstate", "") in POSTGRES_CODES
    )


def note() -> None:
    with suppress(OSError):  # The disk that damaged the database may take nothing more.
        _note().touch()


def is_noted() -> bool:
    return _note().exists()


def forget() -> None:
    _note().unlink(missing_ok=True)


def _note() -> Path:
    return Path(settings.DATA_DIR) / "database-is-damaged"
