"""Putting a backup in place of the data, without losing either."""

import shutil
import sqlite3
import time
from pathlib import Path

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
from squarescores.data import backup, kept, locks, schema, scratch


def restore(file: Path) -> Path | None:
    """Returns where the data that it replaced is kept, if there was any."""
    if not file.is_file():
        raise CommandError(f"There is no file {file}. Give the name of a backup.")
    with locks.one_at_a_time(), scratch.file_in(Path(settings.DATA_DIR)) as copy:
        if locks.in_use_here() or locks.in_use_elsewhere():
            raise CommandError("A server is using this data. Stop it, then restore.")
        _check_and_upgrade(file, copy)
        on_sqlite = connections["default"].vendor == "sqlite"
        with changes.write_lock():
            replaced = _into_sqlite(copy) if on_sqlite else _into_postgres(copy)
        damage.forget()
        deleted.note(kept.revisions_in(replaced) if replaced else [])
        deleted.forget(kept.revisions())
        return replaced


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


def _into_sqlite(copy: Path) -> Path | None:
    live = connections["default"]
    file = Path(live.settings_dict["NAME"])
    try:
        replaced, revision = _keep_what_is_there()
    except (OperationalError, sqlite3.OperationalError):
        raise
    except (damage.Damaged, DatabaseError, sqlite3.DatabaseError):
        # Damage is the likeliest reason to restore, and a damaged database cannot be backed up.
        live.close()
        replaced, revision = kept.new_place("damaged"), 0
        for suffix in ("", "-wal", "-shm"):
            if Path(f"{file}{suffix}").exists():
                shutil.move(f"{file}{suffix}", f"{replaced}{suffix}")
    _advance_revisions(copy, past=revision)
    live.ensure_connection()  # This puts a new file in WAL mode.
    backup.copy_pages(copy, file)
    return replaced


def _into_postgres(copy: Path) -> Path | None:
    live = connections["default"]
    schema.refuse_newer(live, "This database", "Point DATABASE_URL at an empty one, then restore.")
    replaced, revision = _keep_what_is_there()
    _advance_revisions(copy, past=revision)
    schema.migrate(live)
    with schema.opened(copy) as source:
        schema.copy_rows(source, live)
    return replaced


def _keep_what_is_there() -> tuple[Path | None, int]:
    """Where it is kept, and its highest revision."""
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
