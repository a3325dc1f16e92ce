"""The backups that the data folder knows of, and whether the database is still the one in them."""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from snap.models import Table
from snap.tables.settings import deleted
from snap.tables.share import link_history
from snap.tables.start.example import UNTOUCHED
from snap.web.damage import Damaged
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
    """The sound backup with the newest data."""
    return _newest(_known())


def all_sound() -> list[Path]:
    """Every backup that the data folder knows of, and that is unchanged and holds something."""
    return list(filter(_is_sound, [*folder().glob("[!.]*"), *remembered()]))


def _known() -> list[Path]:
    # What a restore replaced is kept only in case its owner changes their mind.
    files = [file for file in folder().glob("[!.]*") if not file.name.startswith("before-restore")]
    return files + remembered()


def _is_sound(file: Path) -> bool:
    with suppress(Damaged, OSError):
        backup.check_seal(file)
        return backup.is_backup(file) and bool(revisions_in(file))
    return False


def _newest(files: Iterable[Path]) -> Path | None:
    """The sound backup whose tables changed last.

    A table's revision only rises, whereas copying a folder changes its files' times and a wrong
    clock their names. The highest revisions are compared first, then the next highest, and so on.
    """
    gone = deleted.noted()

    def newness(file: Path) -> tuple[list[int], int, list[int], str]:
        tables = revisions_in(file)
        kept = sorted((tables[table] for table in tables.keys() - gone), reverse=True)
        # Deleting a table is a change too. If every one was deleted, their own revisions decide.
        still_there = len(tables.keys() & gone) if kept else 0
        return kept, -still_there, sorted(tables.values(), reverse=True), file.name

    return next(filter(_is_sound, sorted(files, key=newness, reverse=True)), None)


def highest_revision() -> int:
    """The highest in any backup or note that the data folder knows of."""
    in_backups = [revision for file in _known() for revision in revisions_in(file).values()]
    return max([0, *in_backups, *(keys.revision for keys in link_history.noted())])


def is_of_other_data(file: Path) -> bool:
    """Whether a backup has tables, and none of them is in the database."""
    there = revisions_in(file)
    return bool(there) and there.keys().isdisjoint(revisions())


def lost_tables(file: Path) -> set[str]:
    """Tables in a backup that went with a lost or swapped database, and that nobody deleted."""
    # If one of its tables is still here, the database is the same and the rest were deleted.
    return _not_examples(file) - deleted.noted() if is_of_other_data(file) else set()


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
    return _advice(latest())


def loss_warning() -> str:
    """What to say for as long as the tables of a lost or swapped database are only in backups."""
    file = _newest(filter(lost_tables, _known()))
    if file is None:
        return ""
    count = len(lost_tables(file))
    tables, them = ("1 table is", "it") if count == 1 else (f"{count} tables are", "them")
    return (
        f"Warning: {tables} in a backup, but not in the database. To bring {them} back, export any"
        f" table begun since, stop the server and {_advice(file)}. If you don't want {them}, move"
        f" the backups that hold {them} elsewhere."
    )


def _advice(file: Path | None) -> str:
    if file is None:
        return "run `squarescores restore FILE` with your latest backup"
    # Double quotes mean the same to every system's shell.
    return f'run `squarescores restore "{file}"`'


def _not_examples(file: Path) -> set[str]:
    with backup.reading(file) as copy:
        return {uuid for (uuid,) in copy.execute("SELECT uuid FROM snap_table WHERE NOT example")}


def _note() -> Path:
    return Path(settings.DATA_DIR) / "last-backup"
