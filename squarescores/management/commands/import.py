from argparse import Namespace
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from django.core.management import CommandError, CommandParser

from snap.access import Link
from snap.exchange import read
from snap.exchange.importing import store
from snap.exchange.importing.preview import Preview, preview
from snap.exchange.log import FileLimits, Options, Unclear
from snap.zones import zone_or_utc
from squarescores.management.base import DataCommand
from squarescores.management.links import find_link
from squarescores.server.addresses import public_url


class Command(DataCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="CSV, TSV, xlsx or JSON")
        parser.add_argument(
            "--table", metavar="LINK", help="the scorer link of the table (default: a new table)"
        )
        parser.add_argument(
            "--game",
            metavar="NAME",
            action="append",
            help="import only this game (may be repeated), or name the game of a file that names"
            " none",
        )
        parser.add_argument("--dry-run", action="store_true", help="preview, and change nothing")
        parser.add_argument(
            "--dates", choices=["day-first", "month-first"], help="how to read a date like 3/4/2026"
        )
        parser.add_argument(
            "--numbers",
            choices=["highest", "lowest", "wins", "totals"],
            help="what numbers under players' names are: scores of which the highest or the lowest"
            " wins, games won, or running totals",
        )

    def handle(self, **given: Any) -> None:
        options = Namespace(**given)
        link = None if options.table is None else find_link(options.table)
        if link and not link.can_score:
            raise CommandError("That is a watch link. Importing needs the table's scorer link.")
        zone = link.table.zone if link else _computer_zone()
        answers = tuple(options.game or ()), options.dates or "", options.numbers or ""
        try:
            with options.file.open("rb") as file:
                FileLimits().check_size(options.file.stat().st_size)
                content = file.read(FileLimits().size + 1)
            log = read.read(content, Options(ZoneInfo(zone), FileLimits(), *answers))
        except OSError as error:
            raise CommandError(f"Cannot read {options.file}: {error.strerror}.") from error
        except Unclear as asked:
            flags = (f"--{asked.option} {flag} for “{it}”" for flag, it in asked.answers.items())
            raise CommandError(f"{asked} Add {', or '.join(flags)}.") from asked

        name = options.file.name
        if options.dry_run:
            self._report(preview(log, link.table if link else None))
            self.stderr.write("This was a dry run: nothing was changed.")
        elif link:
            self._report(store.into_table(link.table, log, filename=name, progress=self._progress))
        else:
            table, added = store.into_new_table(
                log, filename=name, zone=zone, progress=self._progress
            )
            self._report(added)
            self.stderr.write(f"The new table's time zone is {table.zone}.")
            self.stdout.write(public_url(Link(table, can_score=True).url))

    def _report(self, added: Preview) -> None:
        for remark in added.remarks:
            self.stderr.write(remark)
        for where, reason in added.left_out:
            self.stderr.write(f"{where} is left out: {reason}.")
        if added.already_here:
            self.stderr.write(f"Already here, so not added again: {added.already_here:,}.")
        self.stdout.write(f"{len(added.games)} games")
        for player, won, played, _ in added.standings:
            if played:
                self.stdout.write(f"{player.name}: {won} won of {played}")

    def _progress(self, done: int, total: int) -> None:
        terminal = self.stderr.isatty()
        if done < total:
            self.stderr.write(f"Storing: {done:,} of {total:,}", ending="\r" if terminal else "\n")
        elif terminal:
            self.stderr.write("\x1b[K", ending="")


def _computer_zone() -> str:
    return zone_or_utc(Path("/etc/localtime").resolve().as_posix().partition("zoneinfo/")[2])
