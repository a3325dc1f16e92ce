"""Which of a sheet's rows may be games, and when each was played."""

import math
from itertools import compress

from snap.exchange.dates import Calendar, When, is_date, is_time
from snap.exchange.log import Options, Unreadable
from snap.exchange.spreadsheet import words
from snap.exchange.spreadsheet.columns import Worksheet
from snap.exchange.spreadsheet.grid import SheetRow

_SAYS_NOTHING = ("date", "time", "year", "month", "game", "number", "id", "extra")


def dated(
    sheet: Worksheet, options: Options
) -> tuple[dict[SheetRow, When], dict[SheetRow, str], list[str]]:
    """The rows with their times, the other rows with their reasons, and remarks on the dates."""
    days = _days(sheet)
    calendar, clock = Calendar(days, options), sheet.index("time")
    filled = _filled(sheet, days)
    # Some write each date on a line of its own, above that day's games.
    date_lines = any(filled) and not any(map(all, zip(days, filled, strict=True)))
    totals, end = _totals(sheet, days), _end_of_games(sheet.rows, days)
    # A numbered row with no winner is a game, unless it is only waiting to be filled in.
    numbering = [column.index for column in sheet.having("number", "id", "time")]
    last = max((row.number for row in compress(sheet.rows, filled)), default=0)
    kept: dict[SheetRow, When] = {}
    dropped: dict[SheetRow, str] = {}
    above, after_total = next(filter(is_date, days), ""), False
    for row, day, full in zip(sheet.rows, days, filled, strict=True):
        if row.number in totals:
            dropped[row], after_total = "it is a total", True
        elif above and not day and (after_total or row.number > end):
            dropped[row] = "it has no date and is below the games"
        elif not (full or day or (row.number < last and any(map(row.cell, numbering)))):
            dropped[row] = "it has no result"
        else:
            above, after_total = day or above, False
            try:
                when = _when(calendar, above, row.cell(clock))
            except Unreadable as reason:
                dropped[row] = str(reason)
                continue
            if above and not day:
                calendar.remarks["A row with no date takes the date of the row before."] = None
            if full or not (day and date_lines):
                kept[row] = when
    return _in_order(kept, calendar), dropped, list(calendar.remarks)


def _filled(sheet: Worksheet, days: list[str]) -> list[bool]:
    """Whether each row has something that may be a player or a result."""
    telling = [
        column.index
        for column in sheet.columns
        if column.role not in _SAYS_NOTHING
        and (column.role or column.heading or not sheet.has_headings)
    ]
    has_dates = bool(sheet.having("date"))
    return [
        any(map(row.cell, telling)) and (has_dates or not day)
        for row, day in zip(sheet.rows, days, strict=True)
    ]


def _end_of_games(rows: list[SheetRow], days: list[str]) -> float:
    """Where every game has its date, a gap with no date after it is the end."""
    dated = sum(map(bool, days))
    if 1 < dated < len(rows) and all(days[:dated]):
        last, below = rows[dated - 1].number, rows[dated].number
        if below > last + 1:
            return last
    return math.inf


def _when(calendar: Calendar, day: str, clock: str) -> When:
    if not day:
        return calendar.undated()
    when = calendar.read(day)
    if not (when.untimed and is_time(clock)):
        return when
    # A serial number takes no time after it, so start again from the day that it stands for.
    return calendar.read(f"{when.stamp[:10]} {clock}")


def _days(sheet: Worksheet) -> list[str]:
    day, month, year = sheet.index("date"), sheet.index("month"), sheet.index("year")
    if day is None:
        dates = set(filter(is_date, sheet.columns[0].values))
        alone = (
            cells[0] if len(cells := [*filter(None, row.cells)]) == 1 else "" for row in sheet.rows
        )
        return [cell if cell in dates else "" for cell in alone]
    if month is not None:
        return [_joined(row.cell(day), row.cell(month), row.cell(year)) for row in sheet.rows]
    ditto = ('"', "''", "”", "〃", "ditto", "-", "?")
    return ["" if row.cell(day).lower() in ditto else row.cell(day) for row in sheet.rows]


def _joined(day: str, month: str, year: str) -> str:
    if not day.isdigit() or len(day) > 2:
        return day
    return f"{year}/{month}/{day}" if month.isdigit() else f"{day} {month} {year}"


def _totals(sheet: Worksheet, days: list[str]) -> set[int]:
    totals = set()
    for column in sheet.columns:
        labels = {it for it in column.values if not it[0].isdigit() and words.is_total(it)}
        if labels and all(map(words.mark, column.values)) and len(column.values) > 1:
            continue  # Here `wins` is a mark.
        for row, day in zip(sheet.rows, days, strict=True) if labels else ():
            if row.cell(column.index) in labels and not (day and column.role == "extra"):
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
    won = (words.Mark.WIN, words.Mark.CROSS)
    return all(
        total == sum(words.number(r.cell(i)) or words.mark(r.cell(i)) in won for r in above)
        for i, total in sums.items()
    )


def _in_order(kept: dict[SheetRow, When], calendar: Calendar) -> dict[SheetRow, When]:
    """Oldest first, so that games with one time keep the order in which they were played."""
    times = list(dict.fromkeys(when.at for when in kept.values()))
    if len(times) > 2 and times == sorted(times, reverse=True):
        calendar.remarks["The newest game is at the top, so rows are read upwards."] = None
        kept = dict(reversed(kept.items()))
    previous = None
    for row, when in kept.items():
        if previous and when.untimed and previous.at.date() == when.at.date():
            kept[row] = when = when._replace(at=previous.at)
        previous = when
    return kept
