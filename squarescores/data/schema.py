"""Which version wrote a database, and how to copy one to another of the same version."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

ROWS_AT_A_TIME = 2000

Migrations = list[tuple[str, str]]


def applied(database: Database) -> Migrations:
    """Empty if SquareScores has never used the database."""
    return [key for key in MigrationRecorder(database).applied_migrations() if key[0] == "snap"]


def is_behind(database: Database) -> bool:
    return bool(set(_known()) - set(applied(database)))


def refuse_newer(database: Database, what: str, fix: str) -> None:
    if set(applied(database)) - set(_known()):
        raise CommandError(f"{what} was written by a newer version of SquareScores. {fix}")


def migrate(database: Database, to: Migrations | None = None) -> None:
    executor = MigrationExecutor(database)
    graph = executor.loader.graph
    # A target that is already applied would mean "go back to it", so name only the last.
    executor.migrate(graph.leaf_nodes() if to is None else [max(to)])


@contextmanager
def opened(file: Path) -> Iterator[Database]:
    """An SQLite file as a second database, whichever kind the first is."""
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(file)}
    complete = connections.configure_settings({"default": config})["default"]
    connections["file"] = database = DatabaseWrapper(complete, "file")
    try:
        yield database
    finally:
        database.close()
        del connections["file"]


def copy_rows(source: Database, target: Database) -> None:
    """Replace all the target's rows or none, by the models of the version that wrote them."""
    models = list(MigrationLoader(None).project_state(applied(source)).apps.get_models())
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(target.alias), target.cursor() as cursor:
        for statement in target.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:
            rows = model._default_manager.using(source.alias).iterator(ROWS_AT_A_TIME)
            while batch := list(islice(rows, ROWS_AT_A_TIME)):
                model._default_manager.using(target.alias).bulk_create(batch)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _known() -> Migrations:
    return list(MigrationLoader(None).disk_migrations)
