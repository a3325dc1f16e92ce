"""Signs that a proposed reading is wrong."""

import re
from itertools import combinations, islice

from django.utils.translation import gettext as _

from snap.exchange.checks import quoted
from snap.exchange.dates import is_date
from snap.exchange.reading import Choice
from snap.exchange.spreadsheet import heading_words, words
from snap.exchange.spreadsheet.guess_roles import (
    MOST_COMPARED,
    NAMES,
    names_in,
    share_among,
    text_columns,
)
from snap.exchange.spreadsheet.spelling import bare, split
from snap.exchange.spreadsheet.worksheet import Column, Worksheet
from snap.play.sessions.sessions import MOST_PLAYERS
from snap.text.names import listed

# Dates that cannot be read are still worth a question: `260314`, `2026.03.14/2`.
_LIKE_A_DATE = re.compile(r"\d[-/._]\d\d?[-/._]\d\d|^2\d(0[1-9]|1[0-2])[0-3]\d$")


def about_columns(question: str, *, grave: bool = True) -> Choice:
    return Choice("columns", question, {}, "" if grave else "as proposed", unsure=True)


def about_roles(sheet: Worksheet) -> Choice | None:
    """The doubt about the guessed roles that most needs a person. It may propose other roles."""
    found = filter(None, [_names_passed_over(sheet), _strange_sides(sheet), _unread_dates(sheet)])
    return min(found, key=lambda doubt: doubt.taken, default=None)


def _unread_dates(sheet: Worksheet) -> Choice | None:
    def is_dated(cell: str) -> bool:
        return bool(_LIKE_A_DATE.search(cell)) or (is_date(cell) and not words.is_result(cell))

    unused = [] if sheet.having("date") else sheet.having("", "skip")
    for column in unused:
        if column.cells.total() * 3 >= len(sheet.rows) and column.mostly(is_dated):
            column.role = "date" if column.mostly(is_date) else column.role
            message = _("%(column)s may hold the games’ dates. Check what is in each column.")
            return about_columns(message % {"column": quoted(column.heading or column.examples)})
    return None


def _strange_sides(sheet: Worksheet) -> Choice | None:
    """With no headings, two columns that never share a name may be players and their colours."""
    sides = [] if sheet.has_headings or sheet.having("winner") else sheet.having("player")
    varied = [_names(column) for column in sides if 2 < len(column.cells) < column.cells.total()]
    if len(varied) != 2 or varied[0] & varied[1] or not text_columns(sheet, words.is_data):
        return None
    return about_columns(_("It is not clear which columns are the players. Check each column."))


def _names_passed_over(sheet: Worksheet) -> Choice | None:
    """Columns of players and winners share their names, so such columns should not be left out.

    Where the doubt is grave, they are proposed as players for a person to check.
    """
    texts = text_columns(sheet, words.is_data)
    read = sheet.having("winner", "result", *NAMES)[:MOST_COMPARED]
    names = {column: _names(column) for column in (*texts, *read)}
    own = {bare(heading_words.owner(column.heading)[0]) for column in sheet.having("own")}
    players = own.union(*(names[column] for column in read))

    def adds_players(column: Column) -> bool:
        others = set[str]().union(*(names[it] for it in names if it is not column))
        if len(names[column] & others) * 2 < len(names[column]):
            return False
        everyone_plays = (own or len(players) == 2) and names[column] <= players
        return not everyone_plays and share_among(column, read, sheet) < 0.9

    if not (missed := list(filter(adds_players, texts))):
        return None
    if sheet.having(*NAMES):
        grave = _are_more_seats(missed, players, read, sheet)
    elif sheet.has_headings and players:
        grave = _say_who_played(missed, players, sheet)
    else:
        grave = len(missed) > 1 or not share_among(missed[0], read, sheet)
    if grave:
        for column in sheet.having("own"):
            column.role = "score"
        for column in missed:
            column.role = "player"
        if not sheet.having("winner") and share_among(missed[-1], missed, sheet) >= 0.8:
            missed[-1].role = "winner"
    columns = listed(quoted(it.heading or it.examples) for it in missed)
    message = _("Some columns may hold players’ names: %(columns)s. Check what is in each column.")
    return about_columns(message % {"columns": columns}, grave=grave)


def _are_more_seats(
    missed: list[Column], players: set[str], read: list[Column], sheet: Worksheet
) -> bool:
    """Beside named sides, one further name may be a referee. Whoever shuffled also played."""
    related = [it for it in missed if players & {*_names(it), *words.plain(it.heading).split()}]
    seats = [it for it in related if not share_among(it, read, sheet)]
    return len(seats) > (0 if sheet.has_a_row_each else 1)


def _say_who_played(missed: list[Column], players: set[str], sheet: Worksheet) -> bool:
    """Where no sides are named, everyone is taken to play. Is that unlikely?"""
    known = [it for it in missed if players & _names(it)]
    strangers = [it for it in missed if it not in known][:6]
    # Two sides never have the same name in one row.
    sides = any(not share_among(a, [b], sheet) for a, b in combinations(strangers, 2))
    winners = sheet.having("winner", "result")[:1]
    seats = len(known) > 1 and any(share_among(it, known, sheet) >= 0.8 for it in winners)
    some = seats and any(names_in(row, known) != players for row in sheet.sample)
    return sides or some or len(players) > MOST_PLAYERS


def _names(column: Column) -> set[str]:
    cells = (cell for cell in islice(column.cells, 200) if not words.is_value(cell))
    return {bare(name) for cell in cells for name in split(cell)}
