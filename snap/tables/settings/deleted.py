"""A note of the tables that were deleted on purpose, so that nobody is told to restore them.

It is a file in the data folder, because it is needed most when the database has been lost.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from django.conf import settings


def note(tables: Iterable[str]) -> None:
    """Add the tables with these uuids, in hex."""
    # A full disk is a likely reason to delete a table, and must not prevent it.
    with suppress(OSError), _note().open("a") as lines:
        lines.writelines(f"{table}\n" for table in tables)


def noted() -> set[str]:
    return set(_note().read_text().split()) if _note().exists() else set()


def forget(tables: Iterable[str]) -> None:
    """Take out tables that have been brought back."""
    still_deleted = noted().difference(tables)
    _note().unlink(missing_ok=True)
    note(still_deleted)


def _note() -> Path:
    return Path(settings.DATA_DIR) / "deleted-tables"
