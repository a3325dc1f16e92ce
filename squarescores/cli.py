"""The `squarescores` command line. Nothing here needs Django until the options are read."""

import argparse
import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

import django
from django.core.exceptions import ImproperlyConfigured

from squarescores import DEFAULT_PORT, exchange_commands


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See `{self.prog} --help`.\n")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Names come in any script, whatever the locale says.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    options = parser().parse_args(sys.argv[1:] or ["--help"])
    os.umask(0o077)  # What is written holds links, and the data folder may not be private.
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "squarescores.settings")
    try:
        django.setup()
        from squarescores import commands

        commands.run(options)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def parser() -> argparse.ArgumentParser:
    top: argparse.ArgumentParser = Parser(prog="squarescores", description="Keep score at Snap.")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="run the scorekeeper")
    serve.add_argument("--host", default="", help="the address to listen at (default: all)")
    serve.add_argument(
        "--port", type=_between(0, 65535), default=DEFAULT_PORT, help="default: %(default)s"
    )
    serve.add_argument("--workers", type=_between(1, 64), default=1, help="processes (default: 1)")

    commands.add_parser("tables", help="list every table and its links")
    exchange_commands.add_parsers(commands)

    backup = commands.add_parser("backup", help="copy all the data to a file, even while serving")
    backup.add_argument("file", type=Path, metavar="FILE")
    restore = commands.add_parser("restore", help="replace all the data with a backup")
    restore.add_argument("file", type=Path, metavar="FILE")
    return top


def _between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"give a number from {least} to {most}, not {text!r}")
        return int(text)

    return number
