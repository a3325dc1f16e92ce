import sqlite3
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import connections
from django.template.defaultfilters import pluralize

from snap.models import Table
from squarescores.data import backup, kept, schema, upgrade
from squarescores.management.base import DataCommand


class Command(DataCommand):
    opens_data = False  # It copies the data as it is, even for an older version that is serving.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        if not schema.applied(connections["default"]):
            raise CommandError(
                f"There is nothing to back up in {settings.DATA_DIR}. "
                "Set SQUARESCORES_DATA_DIR and DATABASE_URL as they are set for the server."
            )
        upgrade.refuse_newer_data()
        if file.is_file() and backup.is_backup(file):
            _check_that_it_may_be_replaced(file)
        backup.back_up(file)
        kept.remember(file)
        count = Table.objects.count()
        self.stdout.write(
            f"Backed up {count} table{pluralize(count)} to {file}, and checked the copy."
        )


def _check_that_it_may_be_replaced(file: Path) -> None:
    """A backup of the wrong folder, or of an emptied database, must not replace a good one."""
    try:
        with backup.reading(file) as copy:
            copy.execute("SELECT 1 FROM snap_table")
    except sqlite3.Error as error:
        message = f"{file} cannot be read ({error}), so it is left as it is. Choose another name."
        raise CommandError(message) from error
    if kept.is_of_other_data(file):
        raise CommandError(
            f"None of the tables in {file} is in {settings.DATA_DIR}, so it is left as it is. "
            "Restore it, set SQUARESCORES_DATA_DIR, or choose another name for the file."
        )
