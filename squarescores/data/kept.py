"""The backups that the data folder knows of, and whether the database is still the one in them."""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from snap.damage import Damaged
from snap.models import Table
from snap.writes.example import UNTOUCHED
from squarescores.data import backup

TIME_IN_NAME = "%Y%m%d-%H%M%S-%f"

# Each table's id, with the revision that it had reached.
Revisions = dict[str, int]


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def keep(occasion: str) -> Path:
    """Back up into the data folder."""
    file = new_place(occasion)
    backup.back_up(file)
    return file


def new_place(occasion: str) -> Path:
    folder().mkdir(exist_ok=True)
    return folder() / f"{occasion}-{timezone.now():{TIME_IN_NAME}}.sqlite3"


def remember(file: Path) -> None:
    """Note which backup a person took or restored, so that it can be named when it is needed."""
    with suppress(OSError):  # A full disk is a likely reason to back up somewhere else.
        _note().write_bytes(bytes(file.resolve()))


def remembered() -> list[Path]:
    try:
        return [Path(os.fsdecode(_note().read_bytes()))]
    except OSError:
        return []


def latest() -> Path | None:
    """The backup last taken or restored, of those that are unchanged and hold something."""
    # What a restore replaced is kept only in case its owner changes their mind.
    files = [file for file in folder().glob("[!.]*") if not file.name.startswith("before-restore")]
    used = {file: file.stat().st_mtime for file in files}
    used |= {file: _note().stat().st_mtime for file in remembered()}
    for file in sorted(used, key=used.__getitem__, reverse=True):
        with suppress(Damaged, OSError):
            if backup.is_backup(file) and revisions_in(file):
                backup.check_seal(file)
                return file
    return None


def is_of_other_data(file: Path) -> bool:
    """It has tables and none of them is here, so it may be all that is left of them."""
    there = revisions_in(file)
    return bool(there) and there.keys().isdisjoint(revisions())


def revisions() -> Revisions:
    """Untouched examples are left out: they come and go, and losing one loses nothing."""
    tables = Table.objects.exclude(example=True, revision=UNTOUCHED)
    return {uuid.hex: revision for uuid, revision in tables.values_list("uuid", "revision")}


def revisions_in(file: Path) -> Revisions:
    """The same for a backup, of any version. Empty if it cannot be read."""
    query = "SELECT uuid, revision FROM snap_table WHERE NOT (example AND revision = ?)"
    try:
        with backup.reading(file) as copy:
            return dict(copy.execute(query, [UNTOUCHED]))
    except sqlite3.Error:
        return {}


def how_to_restore() -> str:
    file = latest()
    if file is None:
        return "run `squarescores restore FILE` with your latest backup"
    # Double quotes mean the same to every system's shell.
    return f'run `squarescores restore "{file}"`'


def loss_warning() -> str:
    """What to say of a database that has been emptied, removed or swapped for another."""
    file = latest()
    if file is None or not is_of_other_data(file) or _holds_only_examples(file):
        return ""
    return (
        "Warning: the database has none of the tables in the latest backup. If they were not"
        f" deleted on purpose, stop the server and {how_to_restore()}."
    )


def _holds_only_examples(file: Path) -> bool:
    with backup.reading(file) as copy:
        return not copy.execute("SELECT 1 FROM snap_table WHERE NOT example").fetchone()


def _note() -> Path:
    return Path(settings.DATA_DIR) / "last-backup"
