from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.template.defaultfilters import pluralize

from snap.models import Table
from squarescores.data import kept
from squarescores.data.restore import restore
from squarescores.management.base import DataCommand


class Command(DataCommand):
    opens_data = False  # It may be damaged, or from a newer version.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        replaced = restore(file)
        kept.remember(file)
        count = Table.objects.count()
        self.stdout.write(f"Restored {count} table{pluralize(count)} from {file}")
        if replaced:
            self.stdout.write(f"The data that it replaced is kept in {replaced}")
