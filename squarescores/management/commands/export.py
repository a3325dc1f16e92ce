from typing import Any

from django.core.management import CommandParser

from snap.exchange.export import export
from squarescores.management.base import DataCommand
from squarescores.management.links import find_link


class Command(DataCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("link", metavar="LINK", help="the table's scorer link or watch link")
        parser.add_argument("--format", choices=["json", "csv"], default="json")

    def handle(self, *, link: str, format: str, **options: Any) -> None:
        for lines in export(find_link(link).table, format=format):
            self.stdout.write(lines.decode(), ending="")
