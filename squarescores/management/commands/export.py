from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from snap.exchange.export import export
from squarescores.data import backup
from squarescores.management.base import DataCommand
from squarescores.management.links import find_link


class Command(DataCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("link", metavar="LINK", help="the table's scorer link or watch link")
        parser.add_argument(
            "--format", choices=["json", "csv"], help="default: csv for a FILE.csv, or else json"
        )
        parser.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")

    def handle(self, *, link: str, format: str | None, output: Path | None, **options: Any) -> None:
        named_csv = output and output.suffix.lower() == ".csv"
        parts = export(find_link(link).table, format=format or ("csv" if named_csv else "json"))
        if output:
            _check_place(output)
            with output.open("wb") as file:
                file.writelines(parts)
            return
        for lines in parts:
            self.stdout.write(lines.decode(), ending="")


def _check_place(file: Path) -> None:
    if file.is_file() and backup.is_database(file):
        raise CommandError(f"{file} is a backup or a database. Choose another name for the file.")
    if not file.parent.is_dir():
        raise CommandError(f"There is no folder {file.parent}. Make it, or choose another.")
