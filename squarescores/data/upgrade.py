"""Getting the database ready for this version, before a command reads or changes a table."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import connections

from snap import changes, sql
from squarescores import environment
from squarescores.data import kept, locks, schema


@contextmanager
def data_in_use() -> Iterator[None]:
    """Inside the block the data is up to date, and cannot be restored or upgraded."""
    with locks.one_at_a_time():
        _upgrade()
        _agree_on_a_secret_key()
        mark = locks.mark_in_use()
    with closing(mark):
        # Other machines can tell that this one uses PostgreSQL only by its connection.
        connections["default"].ensure_connection()
        yield


def refuse_newer_data() -> None:
    fix = "Upgrade again, or restore an earlier backup."
    schema.refuse_newer(connections["default"], "This data", fix)


def _upgrade() -> None:
    live = connections["default"]
    refuse_newer_data()
    if not schema.is_behind(live):
        return
    if locks.in_use_here():
        raise CommandError("An older version is serving this data. Stop it, then try again.")
    with changes.write_lock():
        if schema.applied(live):
            copy = kept.keep("before-upgrade")
            print(f"Upgrading the data. A copy from before is in {copy}", file=sys.stderr)
        schema.migrate(live)


def _agree_on_a_secret_key() -> None:
    """Servers that share PostgreSQL must accept what another signed, so all use the first's key."""
    if connections["default"].vendor == "sqlite":
        return
    sql.run("CREATE TABLE IF NOT EXISTS squarescores_secret AS SELECT ''::text AS key")
    sql.run("UPDATE squarescores_secret SET key = %s WHERE key = ''", settings.SECRET_KEY)
    [(agreed,)] = sql.run("SELECT key FROM squarescores_secret")
    if agreed != settings.SECRET_KEY:
        settings.SECRET_KEY = agreed
        # Worker processes read their settings afresh.
        (settings.DATA_DIR / environment.SECRET_FILE).write_text(agreed)
