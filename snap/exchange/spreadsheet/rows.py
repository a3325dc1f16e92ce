"""Which of a sheet's rows may be games, and when each was played."""

import math
import re
from itertools import compress, pairwise

from django.utils.translation import gettext as _

from snap.exchange.calendar import Calendar, When
from snap.exchange.dates import is_date, is_time
from snap.exchange.log import Log, Unreadable
from snap.exchange.spreadsheet import heading_words, words
from snap.exchange.spreadsheet.grid import SheetRow
from snap.exchange.spreadsheet.spelling import key
from snap.exchange.spreadsheet.worksheet import Column, Worksheet

_SAYS_NOTHING = ("date", "time", "year", "month", "game", "number", "id")


def dated(sheet: Worksheet, log: Log) -> tuple[dict[SheetRow, When], dict[SheetRow, str]]:
    """The rows with their times, and the other rows with the reasons why they are left out."""
    days, columns = _days(sheet), _without_side_table(sheet)
    calendar, clock = Calendar(days, log), sheet.index("time")
    filled = _filled(sheet, columns, days)
    # Some write each date on a line of its own, above that day's games.
    date_lines = any(filled) and not any(map(all, zip(days, filled, strict=True)))
    totals, end = _totals(sheet, columns, days), _end_of_games(sheet.rows, days)
    # A numbered row with no winner is a game, unless it is only waiting to be filled in.
    numbering = [column.index for column in sheet.having("number", "id", "time")]
    first = min((row.number for row in compress(sheet.rows, filled)), default=0)
    last = max((row.number for row in compress(sheet.rows, filled)), default=0)
    kept: dict[SheetRow, When] = {}
    dropped: dict[SheetRow, str] = {}
    above, after_total, carried = next(filter(is_date, days), ""), False, False
    for row, day, full in zip(sheet.rows, days, filled, strict=True):
        if row.number in totals:
            dropped[row], after_total = _("it is a total"), True
        elif above and not day and (after_total or row.number > end):
            dropped[row] = _("it has no date and is below the games")
        elif not (full or day or _is_numbered(row, numbering, first, last)):
            dropped[row] = _("it has no result")
        else:
            above, after_total = day or above, False
            try:
                when = _when(calendar, above, row.cell(clock))
            except Unreadable as reason:
                dropped[row] = str(reason)
                continue
            carried = carried or bool(above and not day)
            if not full and when.at.date() > calendar.today:
                dropped[row] = _("it has only a date that is still to come")
            elif full or not (day and date_lines):
                kept[row] = when
    if carried:
        log.remark(_("A row with no date takes the date of the row before."))
    return _in_order(kept, log), dropped


def by_game(sheet: Worksheet, player: list[Column], winners: list[Column]) -> list[list[SheetRow]]:
    """Rows with the same id are one game.

    Given a `player` column with a row for each, so are rows that follow one another and share
    their date and number, until a name comes again.
    """
    numbered = sheet.having("number", "id")
    shared = sheet.having("date", "time", "game") + (numbered or winners) if player else []
    source_id, day = sheet.index("id"), sheet.index("date")
    games: list[dict[object, SheetRow]] = []
    by_id: dict[tuple[str, str], dict[object, SheetRow]] = {}
    game: dict[object, SheetRow] = {}
    above, today = [""] * len(shared), ""
    for row in sheet.rows:
        here = [key(row.cell(it.index)) or last for it, last in zip(shared, above, strict=True)]
        name, today = key(row.cell(player[0].index)) if player else row, row.cell(day) or today
        its_id = key(row.cell(source_id)), today
        game = by_id.get(its_id, game if player and here == above else {})
        if not game or name in game:
            games.append(game := {})
        game[name], above = row, here
        if its_id[0]:
            by_id[its_id] = game
    return [list(game.values()) for game in games]


def _is_numbered(row: SheetRow, numbering: list[int], first: int, last: int) -> bool:
    """Above the first game, several words where a number belongs are a title."""
    cell = next(filter(None, map(row.cell, numbering)), "")
    title = row.number < first and not re.fullmatch(r"(?i)\S+( \d+| [ap]m)?", cell)
    return bool(cell) and row.number < last and not title


def _without_side_table(sheet: Worksheet) -> list[Column]:
    """The columns up to the first gap after those that are read."""
    last = max((it.index for it in sheet.columns if it.role != "skip"), default=0)
    gaps = (a.index for a, b in pairwise(sheet.columns) if last <= a.index < b.index - 1)
    end = next(gaps, math.inf)
    return [column for column in sheet.columns if column.index <= end]


def _is_notes(column: Column) -> bool:
    return column.role == "skip" and bool(heading_words.role(column.heading))


def _filled(sheet: Worksheet, columns: list[Column], days: list[str]) -> list[bool]:
    """Whether each row has something that may be a player or a result."""
    telling = [
        column.index
        for column in columns
        if column.role not in _SAYS_NOTHING
        and not _is_notes(column)
        and (column.role not in ("", "skip") or column.heading or not sheet.has_headings)
    ]
    has_dates = bool(sheet.having("date"))
    return [
        any(map(row.cell, telling)) and (has_dates or not day)
        for row, day in zip(sheet.rows, days, strict=True)
    ]


def _end_of_games(rows: list[SheetRow], days: list[str]) -> float:
    """Where every game has its date, a gap with no date after it is the end."""
    dated = sum(map(bool, days))
    gap = 1 < dated < len(rows) and rows[dated].number > rows[dated - 1].number + 1
    return rows[dated - 1].number if gap and all(days[:dated]) else math.inf


def _when(calendar: Calendar, day: str, clock: str) -> When:
    when = calendar.read(day)
    # A serial number takes no time after it, so start again from the day that it stands for.
    return calendar.read(f"{when.stamp[:10]} {clock}") if when.untimed and is_time(clock) else when


def _days(sheet: Worksheet) -> list[str]:
    day, month, year = sheet.index("date"), sheet.index("month"), sheet.index("year")
    if day is None:
        filled = ([*filter(None, row.cells)] for row in sheet.rows)
        alone = (cells[0] if len(cells) == 1 else "" for cells in filled)
        return [it if it in sheet.columns[0].cells and is_date(it) else "" for it in alone]
    if month is not None:
        return [_joined(row.cell(day), row.cell(month), row.cell(year)) for row in sheet.rows]
    ditto = ('"', "''", "”", "〃", "ditto", "-", "?")
    return ["" if row.cell(day).lower() in ditto else row.cell(day) for row in sheet.rows]


def _joined(day: str, month: str, year: str) -> str:
    if not day.isdigit() or len(day) > 2:
        return day
    return f"{year}/{month}/{day}" if month.isdigit() else f"{day} {month} {year}"


def _totals(sheet: Worksheet, columns: list[Column], days: list[str]) -> set[int]:
    totals = set()
    # A label stands to the left, or else in a column that says little else.
    for column in columns[:5] + [it for it in columns[5:] if len(it.cells) < 100]:
        labels = {it for it in column.cells if not it[0].isdigit() and words.is_total(it)}
        if not labels or (all(map(words.mark, column.cells)) and len(column.cells) > 1):
            continue  # Among marks, `wins` is one too.
        for row, day in zip(sheet.rows, days, strict=True):
            if row.cell(column.index) in labels and not (day and _is_notes(column)):
                totals.add(row.number)
    *above, last = sheet.rows
    if not days[-1] and len(above) > 1 and _adds_up(last, above, odd_one_out=all(days[:-1])):
        totals.add(last.number)
    return totals


def _adds_up(last: SheetRow, above: list[SheetRow], *, odd_one_out: bool) -> bool:
    """Whether a last row with no label is the sum of those above."""
    sums = {index: words.number(cell) for index, cell in enumerate(last.cells) if cell}
    if len(sums) < 2 or not (odd_one_out or any(n and n > 1 for n in sums.values())):
        return False
    return all(
        total == sum(words.number(r.cell(i)) or words.mark(r.cell(i)) in words.WINS for r in above)
        for i, total in sums.items()
    )


def _in_order(kept: dict[SheetRow, When], log: Log) -> dict[SheetRow, When]:
    """Oldest first, so that games with one time keep the order in which they were played."""
    times = list(dict.fromkeys(when.at for when in kept.values()))
    if len(times) > 2 and times == sorted(times, reverse=True):
        log.remark(_("The newest game is at the top, so rows are read upwards."))
        kept = dict(reversed(kept.items()))
    previous = None
    for row, when in kept.items():
        if previous and when.untimed and previous.at.date() == when.at.date():
            kept[row] = when = when._replace(at=previous.at)
        previous = when
    return kept
