from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.template.defaultfilters import pluralize

from snap.models import Table
from squarescores.data import kept
from squarescores.data.restore import restore
from squarescores.management.base import DataCommand
from squarescores.server.banner import printable

KEPT = "Kept the newer {role} link of {table}. The one in the backup was reset, and stays dead."
CHANGED = "Changed the {role} link of {table} to the one in the backup, which is newer."


class Command(DataCommand):
    opens_data = False  # It may be damaged, or from a newer version.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        replaced, links = restore(file)
        kept.remember(file)
        count = Table.objects.count()
        self.stdout.write(f"Restored {count} table{pluralize(count)} from {file}")
        if replaced:
            self.stdout.write(f"The data that it replaced is kept in {replaced}")
        for link in links:
            title = printable(Table.objects.get(pk=link.table_id).title)
            said = CHANGED if link.from_backup else KEPT
            self.stdout.write(said.format(role=link.role, table=title))
        if links:
            self.stdout.write("`squarescores tables` lists the links.")
