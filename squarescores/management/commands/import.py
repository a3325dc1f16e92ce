from argparse import ArgumentTypeError, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from snap.exchange.checks import checked_name, quoted
from snap.exchange.importing import store
from snap.exchange.importing.offer import Offer
from snap.exchange.importing.preview import Preview
from snap.exchange.importing.question import Answers
from snap.exchange.limits import FileLimits
from snap.exchange.log import Log
from snap.exchange.read import read
from snap.exchange.reading import MEANINGS, NUMBERS, ORDERS, ROLES, Reading
from snap.models import Table
from snap.text.names import listed, name_key
from snap.web.access import Link
from squarescores import computer
from squarescores.management.base import DataCommand
from squarescores.management.import_questions import open_questions
from squarescores.management.links import find_link
from squarescores.server.addresses import public_url


class Command(DataCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", metavar="FILE", type=Path, help="CSV, TSV, xlsx, xls, ods or JSON")
        add("--table", metavar="LINK", help="the scorer link of the table (default: a new table)")
        add(
            "--game",
            metavar="NAME",
            action="append",
            help="import only this game (may be repeated), or name the game of a file that names"
            " none",
        )
        add("--dry-run", action="store_true", help="preview, and change nothing")
        add(
            "--replace",
            action="store_true",
            help="take back the imports that share a row with the file, or have its name",
        )
        add("--add", action="store_true", help="keep both this file's games and earlier imports'")
        add("--leave-out", action="store_true", help="leave out the rows that cannot be imported")
        add("--columns", metavar="ROLE,ROLE,…", type=_roles, help=f"in order: {', '.join(ROLES)}")
        add(
            "--means",
            metavar="VALUE=MEANING",
            type=_meaning,
            action="append",
            help=f"what a word in the results means (may be repeated): {', '.join(MEANINGS)}",
        )
        add("--sheet", metavar="NAME", help='the sheet of a workbook to read, or "*" for all')
        add("--partners", metavar="WORD", help="what joins a team's names in a cell, or none")
        add("--encoding", metavar="NAME", help="how the text was saved, such as cp1252 or utf-8")
        add("--no-headings", action="store_true", help="the first row is a game")
        add("--dates", choices=ORDERS, help="how to read a date like 3/4/2026")
        add(
            "--numbers",
            choices=NUMBERS,
            help="what the players' numbers are: scores of which the highest or the lowest wins,"
            " games won, running totals, or 1 for a win",
        )
        add(
            "--player",
            metavar="NAME",
            action="append",
            help="someone who played in every game, if the file names only opponents or winners",
        )

    def handle(self, **given: Any) -> None:
        options = Namespace(**given)
        link = None if options.table is None else find_link(options.table)
        if link and not link.can_score:
            raise CommandError("That is a watch link. Importing needs the table's scorer link.")
        table = link.table if link else None
        log = _read(options, table)
        if log.unanswered:
            raise CommandError("\n".join(open_questions(log)))
        answers = Answers(replace_versions=options.replace, keep_others=options.add)
        offer = Offer(log, table, options.file.name, answers)
        if offer.added.clashes and not options.leave_out:
            rows = (f"{it.where}: {it.reason}." for it in offer.added.clashes[:20])
            raise CommandError("\n".join([*rows, "To import the other rows, add --leave-out."]))
        if offer.undecided:
            raise CommandError("\n".join(_replace_or_keep(offer)))
        for earlier, losses in offer.losses(offer.replacing):
            self.stderr.write(f"Replacing {quoted(earlier.filename)}: {losses}")
        self._describe(offer.log)
        if options.dry_run:
            self._report(offer.added)
            self.stderr.write("This was a dry run: nothing was changed.")
            return
        table, added = store.accept(offer, progress=self._progress)
        self._report(added)
        if not link:
            self.stderr.write(f"The new table's time zone is {table.zone}.")
            self.stdout.write(public_url(Link(table, can_score=True).url))

    def _describe(self, log: Log) -> None:
        if log.columns:
            self.stderr.write(f"The columns are read as {log.roles}.")
        if log.games and not log.kinds:
            self.stderr.write(
                f"The file does not name the game, so these are games of {log.games[0].kind}."
            )

    def _report(self, added: Preview) -> None:
        for remark in added.remarks:
            self.stderr.write(remark)
        for where, reason, _cells in added.left_out:
            self.stderr.write(f"{where} is left out: {reason}.")
        if added.already_here:
            self.stderr.write(f"Already here, so not added again: {added.already_here:,}.")
        self.stdout.write(f"{len(added.games)} games")
        for player, won, played, _ in added.totals:
            if played:
                self.stdout.write(f"{player.name}: {won} won of {played}")

    def _progress(self, done: int, total: int) -> None:
        terminal = self.stderr.isatty()
        if done < total:
            self.stderr.write(f"Storing: {done:,} of {total:,}", ending="\r" if terminal else "\n")
        elif terminal:
            self.stderr.write("\x1b[K", ending="")


def _roles(text: str) -> tuple[str, ...]:
    roles = tuple(role.strip().lower() for role in text.split(","))
    if unknown := [role for role in roles if role not in ROLES]:
        raise ArgumentTypeError(f"{unknown[0]!r} is not one of {', '.join(ROLES)}")
    return roles


def _meaning(text: str) -> tuple[str, str]:
    word, equals, meaning = text.rpartition("=")
    if not equals or (meaning := meaning.strip().lower()) not in MEANINGS:
        raise ArgumentTypeError(f"{text!r} must end in = and one of {', '.join(MEANINGS)}")
    return name_key(word), meaning


def _read(options: Namespace, table: Table | None) -> Log:
    limits = FileLimits()
    try:
        with options.file.open("rb") as file:
            content = file.read(limits.size + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {options.file}: {error.strerror}.") from error
    reading = Reading(
        zone=table.zone if table else computer.zone(),
        encoding=options.encoding or "",
        sheet=options.sheet or "",
        columns=options.columns or (),
        meanings=dict(options.means or ()),
        headings=False if options.no_headings else None,
        dates=options.dates or "",
        numbers=options.numbers or "",
        partners=options.partners or "",
        leave_out=options.leave_out,
        players=tuple(map(checked_name, options.player or ())),
        kinds=tuple(options.game or ()),
    )
    return read(content, Log(reading, limits, store.remembered(table)))


def _replace_or_keep(offer: Offer) -> Iterator[str]:
    """The question about earlier imports, and the options that answer it."""
    files = listed(dict.fromkeys(quoted(log.filename) for log in offer.undecided))
    yield f"Nothing was imported, since games from {files} might count twice. {offer.news}"
    others = [log for log in offer.undecided if not log.is_a_version]
    if len(others) < len(offer.undecided):
        yield f"To replace, add --replace{' --add' if others else ''}. That takes back:"
        for log, losses in offer.losses([log for log in offer.earlier if log.is_a_version]):
            yield f"  {quoted(log.filename)}: {losses}"
    yield "To keep both, add --add. That removes nothing."
    for log, losses in offer.losses(others):
        yield f"Only the Import page can replace {quoted(log.filename)}: {losses}"
