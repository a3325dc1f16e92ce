"""What every command shares: data that is ready to use, and one line that says why it failed."""

import io
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error, connections

from snap.changes import Busy, Refused, is_locked
from snap.web.damage import Damaged
from squarescores import cli
from squarescores.data import kept, upgrade


class DataCommand(BaseCommand):
    requires_system_checks = []
    # Django's own options work, but would bury the few that a family needs.
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }
    # Whether the data is brought up to date first, and kept from a restore meanwhile.
    opens_data = True

    def __init__(self) -> None:
        super().__init__(no_color=True)

    def run_from_argv(self, argv: list[str]) -> None:
        for stream in (sys.stdout, sys.stderr):
            # Names come in any script, whatever the locale says, and an export is the same
            # bytes on every system.
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
        os.umask(0o077)  # What is written holds links, and the data folder may not be private.
        options = self._options(*argv)
        with _failing_in_one_line(), upgrade.data_in_use() if self.opens_data else nullcontext():
            self.execute(**options)
            sys.stdout.flush()

    def _options(self, program: str, name: str, *words: str) -> dict[str, Any]:
        self.help = cli.COMMANDS[name]
        parser = self.create_parser(program, name)
        try:
            return vars(parser.parse_args(words))
        except CommandError as error:
            cli.Parser(parser.prog).error(str(error).removeprefix("Error: "))


@contextmanager
def _failing_in_one_line() -> Iterator[None]:
    try:
        yield
    except (CommandError, Refused) as error:
        sys.exit(str(error))
    except Busy:
        sys.exit("The database is busy with another change. Try again in a moment.")
    except (Error, sqlite3.Error, Damaged) as error:
        sys.exit(_database_trouble(error))
    except BrokenPipeError:
        # `head` has seen enough. Python would complain again when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        place = f" {error.filename}" if error.filename else " the disk"
        sys.exit(f"Cannot use{place}: {error.strerror}. Check its permissions and free space.")


def _database_trouble(error: Exception) -> str:
    cause = str(error).partition("\n")[0]
    if is_locked(error):
        fix = "Close the program that has it open, then try again."
    elif "full" in cause or "I/O" in cause or "space" in cause:
        fix = "Free some space on the disk, then try again."
    elif connections["default"].vendor != "sqlite":
        fix = "Check DATABASE_URL, and that PostgreSQL is running."
    elif "unable to open" in cause or "readonly" in cause:
        fix = f"Check that you may write to {connections['default'].settings_dict['NAME']}"
    else:
        fix = f"If it is damaged, {kept.how_to_restore()}."
    return f"Cannot use the database ({cause}). {fix}"
