"""Reads one sheet whose columns have their roles."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from snap.exchange.calendar import When
from snap.exchange.log import Log, Unreadable
from snap.exchange.reading import Question
from snap.exchange.spreadsheet import rows
from snap.exchange.spreadsheet.grid import SheetRow
from snap.exchange.spreadsheet.layout import Layout, RowGame
from snap.exchange.spreadsheet.meanings import Meanings, NoGame, Unanswered
from snap.exchange.spreadsheet.names import bare
from snap.exchange.spreadsheet.results import EVERYONE, game_in
from snap.exchange.spreadsheet.scoring import Judge
from snap.exchange.spreadsheet.worksheet import Worksheet
from snap.play.sessions.sessions import MOST_PLAYERS

Found = list[tuple[SheetRow, RowGame]]


class SheetGames(NamedTuple):
    sheet: Worksheet
    games: list[tuple[SheetRow, When, RowGame]]
    unread: rows.Reasons


def read_sheet(sheet: Worksheet, log: Log) -> tuple[Layout, SheetGames]:
    """Any questions go to the log. Raises `Unreadable` if the roles cannot say who won."""
    # Each of these cells is at least one result, so too many are known before any row is read.
    seats = sheet.having("player", "opponent", "loser", "own")
    log.limits.check(results=sum(it.cells.total() - it.cells["-"] for it in seats))
    times, unread = rows.dated(sheet, log)
    layout = Layout(sheet.only(list(times)), log.reading)
    if question := layout.names.question():
        log.ask(question)
    if layout.keeper:
        keeper = "".join(*layout.keeper)
        log.ask(Question("players", _("Whose results are these?"), taken=keeper))
        if not keeper:
            return layout, SheetGames(layout.sheet, [], {})
    meanings, columns = Meanings(layout, log), layout.deciding
    indexes = [column.index for column in columns]

    def failed(its_rows: list[SheetRow], reason: Unreadable) -> None:
        if isinstance(reason, NoGame):
            log.leave_out(sheet.place(its_rows[0]), reason)
        elif not isinstance(reason, Unanswered):
            unread.update(dict.fromkeys(its_rows, str(reason)))

    @cache
    def game_of(*texts: tuple[str, ...]) -> RowGame:
        return game_in([dict(zip(columns, it, strict=True)) for it in texts], meanings)

    groups, ungrouped = rows.by_game(layout)
    found: Found = []
    for group in groups:
        meanings.row = group[0]
        try:
            found.append((group[0], game_of(*(tuple(map(it.cell, indexes)) for it in group))))
        except Unreadable as reason:
            failed(group, reason)
    if layout.winners:
        found = list(_with_everyone(found, log))

    judge = Judge([game for _row, game in found], meanings, log)
    decide = judge if judge.numbers == "totals" else cache(judge)
    games: list[tuple[SheetRow, When, RowGame]] = []
    for row, game in found:
        meanings.row = row
        try:
            games += ((row, times[row], it) for it in decide(game))
        except Unreadable as reason:
            failed([row], reason)
        log.limits.check(games=len(games))
    return layout, SheetGames(layout.sheet, games, unread | ungrouped)


def _with_everyone(found: Found, log: Log) -> Iterator[tuple[SheetRow, RowGame]]:
    """Says who else played, where a row names nobody but its winner."""
    distinct = dict.fromkeys(game for _row, game in found)
    names = [*(name for game in distinct for name in game.players), *log.reading.players]
    everyone = tuple({bare(name): (name,) for name in dict.fromkeys(names)}.values())
    above = next((game for game in distinct if not game.assumed), None)
    log.only_winners |= bool(distinct) and not above and len(everyone) <= MOST_PLAYERS
    if distinct and not above:
        many = _("Only winners are named, so each is counted only in the games they won.")
        few = _("Only winners are named, so everyone is taken to have played every game.")
        log.remark(few if len(everyone) <= MOST_PLAYERS else many)
    for row, game in found:
        if not game.assumed:
            above = game
        elif above and set(map(bare, game.players)) <= set(map(bare, above.players)):
            game = game._replace(sides=above.sides)
        elif not above and len(everyone) <= MOST_PLAYERS:
            game = game._replace(sides=everyone)
        yield row, game._replace(winners=game.players) if game.winners == EVERYONE else game
