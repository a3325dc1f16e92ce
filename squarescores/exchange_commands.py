"""The `import` and `export` commands.

Their parsers are built before Django is set up, so each imports the app only when it runs.
"""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from django.core.management import CommandError

from snap.zones import zone_or_utc

if TYPE_CHECKING:
    from snap.access import Link
    from snap.exchange.importing.preview import Preview


def add_parsers(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    about = "add the games in a spreadsheet, a BG Stats export or a SquareScores export"
    importing = subparsers.add_parser("import", help=about, description=about)
    importing.add_argument("file", metavar="FILE", type=Path, help="CSV, TSV, xlsx or JSON")
    importing.add_argument(
        "--table", metavar="LINK", help="the scorer link of the table (default: a new table)"
    )
    importing.add_argument(
        "--game",
        metavar="NAME",
        action="append",
        help="import only this game (may be repeated), or name the game of a file that names none",
    )
    importing.add_argument("--dry-run", action="store_true", help="preview, and change nothing")
    importing.add_argument(
        "--dates", choices=["day-first", "month-first"], help="how to read a date like 3/4/2026"
    )
    importing.add_argument(
        "--numbers",
        choices=["highest", "lowest", "wins", "totals"],
        help="what numbers under players' names are: scores of which the highest or the lowest"
        " wins, games won, or running totals",
    )
    importing.set_defaults(run=run_import)

    about = "write a table's games to standard output"
    exporting = subparsers.add_parser("export", help=about, description=about)
    exporting.add_argument("link", metavar="LINK", help="the table's scorer link or watch link")
    exporting.add_argument("--format", choices=["json", "csv"], default="json")
    exporting.set_defaults(run=run_export)


def run_export(options: argparse.Namespace) -> None:
    from snap.exchange.export import export

    sys.stdout.buffer.writelines(export(_link(options.link).table, format=options.format))


def run_import(options: argparse.Namespace) -> None:
    from snap.access import Link
    from snap.exchange import read
    from snap.exchange.importing import store
    from snap.exchange.importing.preview import preview
    from snap.exchange.log import Limits, Options, Question
    from squarescores.server.addresses import public_url

    link = None if options.table is None else _link(options.table)
    if link and not link.can_score:
        raise CommandError("That is a watch link. Importing needs the table's scorer link.")
    zone = link.table.zone if link else _computer_zone()
    answers = tuple(options.game or ()), options.dates or "", options.numbers or ""
    try:
        with options.file.open("rb") as file:
            Limits().check_size(options.file.stat().st_size)
            content = file.read(Limits().size + 1)
        log = read.read(content, Options(ZoneInfo(zone), Limits(), *answers))
    except OSError as error:
        raise CommandError(f"Cannot read {options.file}: {error.strerror}.") from error
    except Question as asked:
        flags = (f"--{asked.option} {flag} for “{it}”" for flag, it in asked.answers.items())
        raise CommandError(f"{asked} Add {', or '.join(flags)}.") from asked

    name = options.file.name
    if options.dry_run:
        _report(preview(log, link.table if link else None))
        _say("This was a dry run: nothing was changed.")
    elif link:
        _report(store.into_table(link.table, log, filename=name, progress=_progress))
    else:
        table, added = store.into_new_table(log, filename=name, zone=zone, progress=_progress)
        _report(added)
        _say(f"The new table's time zone is {table.zone}.")
        print(public_url(Link(table, can_score=True).url))


def _link(text: str) -> "Link":
    from snap import access

    if link := access.find(text):
        return link
    raise CommandError("That link does not open a table. `squarescores tables` lists the links.")


def _computer_zone() -> str:
    return zone_or_utc(Path("/etc/localtime").resolve().as_posix().partition("zoneinfo/")[2])


def _report(added: "Preview") -> None:
    for remark in added.remarks:
        _say(remark)
    for where, reason in added.left_out:
        _say(f"{where} is left out: {reason}.")
    if added.already_here:
        _say(f"Already here, so not added again: {added.already_here:,}.")
    print(f"{len(added.plays)} games")
    for player, won, played, _ in added.standings:
        if played:
            print(f"{player.name}: {won} won of {played}")


def _progress(done: int, total: int) -> None:
    if done < total:
        print(
            f"Storing: {done:,} of {total:,}",
            end="\r" if sys.stderr.isatty() else "\n",
            file=sys.stderr,
        )
    elif sys.stderr.isatty():
        print("\x1b[K", end="", file=sys.stderr)


def _say(text: str) -> None:
    print(text, file=sys.stderr)
