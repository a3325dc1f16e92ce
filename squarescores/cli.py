"""`squarescores NAME` runs the management command of that name, as `manage.py NAME` does."""

import argparse
import os
import sys
from importlib.metadata import version
from typing import NoReturn

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import load_command_class

# Listed here so that `--help` works whatever the settings are.
COMMANDS = {
    "serve": "run the scorekeeper",
    "tables": "list every table and its links",
    "import": "add the games in a spreadsheet, a BG Stats export or a SquareScores export",
    "export": "write a table's games to a file or standard output",
    "backup": "copy all the data to a file, even while serving",
    "restore": "replace all the data with a backup",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See `{self.prog} --help`.\n")


def main() -> None:
    parser = Parser(prog="squarescores", description="Keep score at Snap.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version(parser.prog)}")
    commands = parser.add_subparsers(dest="name", required=True, metavar="COMMAND")
    for name, about in COMMANDS.items():
        commands.add_parser(name, help=about)
    name = parser.parse_args(sys.argv[1:2] or ["--help"]).name
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "squarescores.settings")
    try:
        django.setup()
        load_command_class("squarescores", name).run_from_argv([parser.prog, *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
