"""What each command does, and the one line that it prints when it cannot."""

import os
import sqlite3
import sys
from argparse import Namespace
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import Error, connections
from django.template.defaultfilters import pluralize

from snap.changes import Busy, Refused
from snap.models import Table
from squarescores.data import backup, restore, schema, upgrade
from squarescores.server import banner
from squarescores.server.run import serve


def run(options: Namespace) -> None:
    try:
        _dispatch(options)
        sys.stdout.flush()
    except (CommandError, Refused) as error:
        sys.exit(str(error))
    except Busy:
        sys.exit("The database is busy with another change. Try again in a moment.")
    except (Error, sqlite3.Error, backup.Damaged) as error:
        sys.exit(_database_trouble(error))
    except BrokenPipeError:
        # `head` has seen enough. Python would complain again when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        place = f" {error.filename}" if error.filename else " the disk"
        sys.exit(f"Cannot use{place}: {error.strerror}. Check its permissions and free space.")


def _dispatch(options: Namespace) -> None:
    match options.command:
        case "serve":
            serve(options.host, options.port, options.workers)
        case "backup":
            _back_up(options.file)
        case "restore":
            _restore(options.file)
        case "tables":
            with upgrade.data_in_use():
                banner.list_tables()
        case _:
            with upgrade.data_in_use():
                options.run(options)


def _back_up(file: Path) -> None:
    # An empty backup, from the wrong folder or the wrong user, must not replace a good one.
    if not schema.applied(connections["default"]):
        raise CommandError(
            f"There is nothing to back up in {settings.DATA_DIR}. "
            "Set SQUARESCORES_DATA_DIR and DATABASE_URL as they are set for the server."
        )
    upgrade.refuse_newer_data()
    backup.back_up(file)
    print(f"Backed up {_tables()} to {file}, and checked the copy.")


def _restore(file: Path) -> None:
    kept = restore.restore(file)
    print(f"Restored {_tables()} from {file}")
    if kept:
        print(f"The data that it replaced is kept in {kept}")


def _tables() -> str:
    count = Table.objects.count()
    return f"{count} table{pluralize(count)}"


def _database_trouble(error: Exception) -> str:
    cause = str(error).partition("\n")[0]
    if "lock" in cause:
        fix = "Close the program that has it open, then try again."
    elif "full" in cause or "I/O" in cause or "space" in cause:
        fix = "Free some space on the disk, then try again."
    elif connections["default"].vendor != "sqlite":
        fix = "Check DATABASE_URL, and that PostgreSQL is running."
    elif "unable to open" in cause or "readonly" in cause:
        fix = f"Check that you may write to {connections['default'].settings_dict['NAME']}"
    else:
        fix = "If it is damaged, run `squarescores restore FILE` with your latest backup."
    return f"Cannot use the database ({cause}). {fix}"
