from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import Any

from django.core.management import CommandParser

from squarescores import DEFAULT_PORT
from squarescores.management.base import DataCommand
from squarescores.server.run import serve


class Command(DataCommand):
    opens_data = False  # Not until it has the port.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="", help="the address to listen at (default: all)")
        parser.add_argument(
            "--port", type=_between(0, 65535), default=DEFAULT_PORT, help="default: %(default)s"
        )
        parser.add_argument(
            "--workers", type=_between(1, 64), default=1, help="processes (default: 1)"
        )

    def handle(self, *, host: str, port: int, workers: int, **options: Any) -> None:
        serve(host, port, workers)


def _between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise ArgumentTypeError(f"give a number from {least} to {most}, not {text!r}")
        return int(text)

    return number
