"""The `squarescores` command."""

import argparse
import io
import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from squarescores import exchange_commands


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    parser = argparse.ArgumentParser(prog="squarescores")
    commands = parser.add_subparsers(dest="command", required=True)
    serving = commands.add_parser("serve")
    serving.add_argument("--host", default="")
    serving.add_argument("--port", type=int, default=8000)
    serving.add_argument("--workers", type=int, default=1)
    exchange_commands.add_parsers(commands)
    options = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "squarescores.settings")
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    from snap.changes import Busy, Refused
    from squarescores.serve import serve

    try:
        if options.command == "serve":
            serve(options.host, options.port, options.workers)
        else:
            call_command("migrate", verbosity=0)
            options.run(options)
    except (CommandError, Refused) as error:
        sys.exit(str(error))
    except Busy:
        sys.exit("The database is busy. Try again in a moment.")
