"""Taking and checking a backup: one SQLite file, whichever database it came from."""

import sqlite3
import zlib
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from django.core.management import CommandError
from django.db import connections, transaction

from snap import sql
from snap.web.damage import Damaged
from squarescores import computer
from squarescores.data import schema, scratch

# Places in SQLite's header, from its file format.
HEADER_BYTES = 100
WRITE_VERSION = 18
USER_VERSION = slice(60, 64)
APPLICATION_ID = slice(68, 72)
OUR_ID = b"SNAP"


def back_up(file: Path) -> None:
    """The file appears whole and checked, or not at all."""
    if file.exists() and not (file.is_file() and (is_backup(file) or not file.stat().st_size)):
        raise CommandError(f"{file} exists and is not a backup. Choose another name for the file.")
    if not file.parent.is_dir():
        raise CommandError(f"There is no folder {file.parent}. Make it, or choose another.")
    with scratch.file_in(file.parent) as copy:
        _snapshot(copy)
        check_contents(copy)  # Rewriting a damaged file would fail for some other reason.
        _drop_uploads(copy)
        _seal(copy)
        check_contents(copy)
        copy.replace(file)
    computer.sync(file.parent)


def check_seal(file: Path) -> None:
    """SQLite's own checks pass a changed name or count. A plain database has no seal."""
    if is_backup(file) and _header(file)[USER_VERSION] != _checksum(file):
        raise Damaged("it has changed since it was taken")


def check_contents(file: Path) -> None:
    with closing(sqlite3.connect(file)) as copy:
        if copy.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            raise Damaged("it fails SQLite's integrity check")
        if copy.execute("PRAGMA foreign_key_check").fetchone():
            raise Damaged("some of its rows are missing")


def copy_pages(source: Path, target: Path) -> None:
    """One moment of an SQLite database, however it is being written meanwhile."""
    with reading(source) as reader, closing(sqlite3.connect(target)) as writer:
        writer.execute("PRAGMA fullfsync=ON")
        reader.backup(writer, progress=_give_up_if_locked)


def reading(file: Path) -> closing[sqlite3.Connection]:
    """A read-only connection. Unescaped, a Windows network path would be taken for a URI's host."""
    return closing(sqlite3.connect(f"file:{quote(bytes(file), safe='')}?mode=ro", uri=True))


def is_database(file: Path) -> bool:
    return _header(file).startswith(b"SQLite format 3\0")


def is_backup(file: Path) -> bool:
    """A restored database keeps the mark, but is in WAL mode, whose write version is 2."""
    header = _header(file)
    return header[APPLICATION_ID] == OUR_ID and header[WRITE_VERSION] == 1


def _snapshot(file: Path) -> None:
    live = connections["default"]
    if live.vendor == "sqlite":
        copy_pages(Path(live.settings_dict["NAME"]), file)
        return
    with schema.opened(file) as copy, transaction.atomic():
        sql.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        schema.migrate(copy, to=schema.applied(live))
        schema.copy_rows(live, copy)


def _give_up_if_locked(status: int, remaining: int, total: int) -> None:
    # Python would otherwise try again for ever.
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("database is locked")


def _drop_uploads(file: Path) -> None:
    """A file that was only previewed is no part of anyone's scores, and may be private."""
    with closing(sqlite3.connect(file, isolation_level=None)) as copy:
        copy.execute("DELETE FROM snap_upload")
        copy.execute("VACUUM")  # Deleted rows stay readable until then.


def _seal(file: Path) -> None:
    """Make it a single file, and put its checksum in the header field that is ours to use."""
    with closing(sqlite3.connect(file)) as copy:
        copy.execute("PRAGMA journal_mode=DELETE")
    header = bytearray(_header(file))
    header[APPLICATION_ID], header[USER_VERSION] = OUR_ID, _checksum(file)
    with file.open("r+b") as stream:
        stream.write(header)
    computer.sync(file)


def _header(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(HEADER_BYTES)


def _checksum(file: Path) -> bytes:
    crc = 0
    with file.open("rb") as stream:
        stream.seek(HEADER_BYTES)
        while block := stream.read(1 << 20):
            crc = zlib.crc32(block, crc)
    return crc.to_bytes(4)
