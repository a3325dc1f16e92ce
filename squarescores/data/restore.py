"""Putting a backup in place of the data, without losing either."""

import shutil
import sqlite3
import time
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, OperationalError, connections
from django.db.models import F, Max
from django.db.models.functions import Greatest

from snap import changes
from snap.models import Table
from snap.tables.settings import deleted
from snap.tables.start.example import UNTOUCHED
from snap.web import damage
from squarescores.data import backup, kept, links, locks, schema, scratch


class Restored(NamedTuple):
    replaced: Path | None  # Where the earlier data is kept, if there was any.
    links: list[links.LinkChoice]


def restore(file: Path) -> Restored:
    if not file.is_file():
        raise CommandError(f"There is no file {file}. Give the name of a backup.")
    with locks.one_at_a_time(), scratch.file_in(Path(settings.DATA_DIR)) as copy:
        if locks.in_use_here() or locks.in_use_elsewhere():
            raise CommandError("A server is using this data. Stop it, then restore.")
        _check_and_upgrade(file, copy)
        on_sqlite = connections["default"].vendor == "sqlite"
        with changes.write_lock():
            replaced, revision = _set_sqlite_aside() if on_sqlite else _set_postgres_aside()
            choices = links.keep_newest(copy)
            _advance_revisions(copy, past=revision)
            (_copy_into_sqlite if on_sqlite else _copy_into_postgres)(copy)
        damage.forget()
        deleted.note(kept.revisions_in(replaced) if replaced else [])
        deleted.forget(kept.revisions())
        return Restored(replaced, choices)


def _check_and_upgrade(file: Path, copy: Path) -> None:
    try:
        backup.check_seal(file)
        backup.copy_pages(file, copy)
        backup.check_contents(copy)
    except sqlite3.OperationalError:
        raise  # A full disk, say, and no fault of the file's.
    except (damage.Damaged, sqlite3.DatabaseError) as error:
        raise CommandError(f"{file} is not a sound backup ({error}). Try another.") from error
    with schema.opened(copy) as database:
        if not schema.applied(database):
            raise CommandError(f"{file} is not a SquareScores backup. Try another file.")
        schema.refuse_newer(database, str(file), "Upgrade, then restore it.")
        schema.migrate(database)


def _set_sqlite_aside() -> tuple[Path | None, int]:
    try:
        return _keep_what_is_there()
    except (OperationalError, sqlite3.OperationalError):
        raise
    except (damage.Damaged, DatabaseError, sqlite3.DatabaseError):
        # Damage is the likeliest reason to restore, and a damaged database cannot be backed up.
        live = connections["default"]
        live.close()
        file, wreck = live.settings_dict["NAME"], kept.new_place("damaged")
        for suffix in ("", "-wal", "-shm"):
            if Path(f"{file}{suffix}").exists():
                shutil.move(f"{file}{suffix}", f"{wreck}{suffix}")
        return wreck, 0


def _set_postgres_aside() -> tuple[Path | None, int]:
    fix = "Point DATABASE_URL at an empty one, then restore."
    schema.refuse_newer(connections["default"], "This database", fix)
    return _keep_what_is_there()


def _copy_into_sqlite(copy: Path) -> None:
    live = connections["default"]
    live.ensure_connection()  # This puts a new file in WAL mode.
    backup.copy_pages(copy, Path(live.settings_dict["NAME"]))


def _copy_into_postgres(copy: Path) -> None:
    live = connections["default"]
    schema.migrate(live)
    with schema.opened(copy) as source:
        schema.copy_rows(source, live)


def _keep_what_is_there() -> tuple[Path | None, int]:
    """Back up the present data. Returns that backup, if any, and its highest revision."""
    if not schema.applied(connections["default"]):
        return None, 0
    revision = Table.objects.aggregate(highest=Max("revision", default=0))["highest"]
    return kept.keep("before-restore"), revision


def _advance_revisions(copy: Path, *, past: int) -> None:
    """Make the restored data the newest: to open pages, and among the backups."""
    least = max(past + 1, kept.highest_revision() + 1, time.time_ns() // 1_000_000)
    with schema.opened(copy) as database:
        tables = Table.objects.using(database.alias).exclude(example=True, revision=UNTOUCHED)
        tables.update(revision=Greatest(F("revision") + 1, least))
