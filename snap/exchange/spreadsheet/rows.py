"""Which of a sheet's rows may be games, when each was played, and which belong together."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from snap.exchange.calendar import Calendar, When
from snap.exchange.dates import is_date, is_time
from snap.exchange.log import Log, Unreadable
from snap.exchange.spreadsheet import words
from snap.exchange.spreadsheet.grid import SheetRow
from snap.exchange.spreadsheet.layout import Layout
from snap.exchange.spreadsheet.names import key, mentions
from snap.exchange.spreadsheet.worksheet import Worksheet

TELLING = "player", "opponent", "winner", "loser", "result", "score", "place", "own", "draw"
_DITTO = '"', "''", "”", "〃", "ditto", "-", "?"

Reasons = dict[SheetRow, str]


def dated(sheet: Worksheet, log: Log) -> tuple[dict[SheetRow, When], Reasons]:
    """The rows with their times, and those that cannot be read. Titles are in neither."""
    days, clock = _days(sheet), sheet.index("time")
    calendar, telling = Calendar(days, log), [it.index for it in sheet.having(*TELLING)]
    names = {key(cell) for it in sheet.having(*TELLING) for cell in (it.heading, *it.cells)}
    has_dates = bool(sheet.having("date"))
    filled = [
        any(map(row.cell, telling)) and (has_dates or not day) and not _is_title(row, sheet, names)
        for row, day in zip(sheet.rows, days, strict=True)
    ]
    # Some write each date on a line of its own, above that day's games.
    date_lines = any(filled) and not any(map(all, zip(days, filled, strict=True)))
    only_winners = len(telling) == 1
    numbering = [column.index for column in sheet.having("number", "id", "time")]
    last = max((index for index, full in enumerate(filled) if full), default=0)
    # Somewhere on earth it may already be tomorrow.
    tomorrow = timezone.now() + timedelta(days=1)
    kept: dict[SheetRow, When] = {}
    unread: Reasons = {}
    above, below = next(filter(is_date, days), ""), set(_below_the_games(sheet, days))
    for index, (row, day, full) in enumerate(zip(sheet.rows, days, filled, strict=True)):
        above = day or above
        if not (full or is_date(day)):
            numbered = index < last and any(row.cell(it)[-1:].isdigit() for it in numbering)
            if not (only_winners and numbered):
                if _may_be_a_game(row, sheet, names):
                    unread[row] = _("it has no result")
                continue
        try:
            when = _when(calendar, above, row.cell(clock))
        except Unreadable as reason:
            unread[row] = str(reason)
            continue
        if full and when.at > tomorrow:
            unread[row] = _("it is dated in the future")
        elif full and row in below:
            unread[row] = _("it may be a total")
        elif full or (only_winners and not (day and date_lines) and when.at <= timezone.now()):
            kept[row] = when
    for row in sheet.above_headings:
        cells = [*filter(None, map(row.cell, telling))]
        alike = all(key(cell) in names for cell in cells) and cells and row.filled[1:]
        if alike and (not has_dates or is_date(row.cell(sheet.index("date")))):
            unread[row] = _("it is above the headings")
    return _in_order(kept), unread


def by_game(layout: Layout) -> tuple[list[list[SheetRow]], Reasons]:
    """Rows with the same id are one game.

    With a row for each player, so are rows that follow one another and share their date and number.
    """
    sheet, source_id, day = layout.sheet, layout.sheet.index("id"), layout.sheet.index("date")
    if source_id is None and not layout.row_each:
        return [[row] for row in sheet.rows], {}
    numbering = sheet.having("number", "id")
    shared = sheet.having("date", "time", "game") + (numbering or layout.winners)
    games: dict[object, list[SheetRow]] = {}
    above, today, label = [""] * len(shared), "", object()
    for row in sheet.rows:
        here = [key(row.cell(it.index)) or last for it, last in zip(shared, above, strict=True)]
        today = row.cell(day) or today
        if row.cell(source_id):
            label = key(row.cell(source_id)), today
        elif here != above or not layout.row_each:
            label = row.number
        games.setdefault(label, []).append(row)
        above = here
    if numbering:
        return list(games.values()), {}
    found, unread = [], Reasons()
    for rows in games.values():
        # With nothing to number them, games end only where the same players come round again.
        names = [key(row.cell(layout.sides[0].index)) for row in rows]
        size = len(set(names))
        starts = range(0, len(rows), size)
        if all(len(set(names[n : n + size])) == size for n in starts):
            found += [rows[n : n + size] for n in starts]
        else:
            unread |= dict.fromkeys(rows, _("no column says which game it is"))
    return found, unread


def _below_the_games(sheet: Worksheet, days: list[str]) -> list[SheetRow]:
    """Rows past the last date or number that may be totals, rather than more games of that day."""
    labels = days if any(days) else [row.cell(sheet.index("number")) for row in sheet.rows]
    labelled = [any(map(str.isdigit, label)) for label in labels]
    if labelled[-1:] == [True] or not any(labelled):
        return []
    end = len(labelled) - labelled[::-1].index(True)
    last, rest = sheet.rows[end - 1].number, sheet.rows[end:]
    if sheet.last_total > last:
        return [row for row in rest if row.number > sheet.last_total]
    scores = not all(words.is_mark(cell) for it in sheet.having("own") for cell in it.cells)
    return rest if end > 1 and all(labelled[:end]) and (scores or rest[0].number > last + 1) else []


def _is_title(row: SheetRow, sheet: Worksheet, names: set[str]) -> bool:
    """Whether it is a few words, or a label and a date, and names no player."""
    label, first = row.cell(sheet.columns[0].index), sheet.columns[0]
    if first.cells[label] != 1 or words.is_data(label):
        return False
    values = row.filled[1:]
    shaped = all(map(is_date, values)) if values else " " in label
    too_short = len(row.filled) < len(sheet.having(*TELLING))
    return shaped and too_short and not mentions(label, names - {key(label)})


def _may_be_a_game(row: SheetRow, sheet: Worksheet, names: set[str]) -> bool:
    """Whether a row with no players or result has both in one cell, as with another separator."""
    cell = row.cell(sheet.columns[0].index)
    return any(sign in cell for sign in ",;\t|") and mentions(cell, names)


def _when(calendar: Calendar, day: str, clock: str) -> When:
    when = calendar.read(day)
    # A serial number takes no time after it, so start again from the day that it stands for.
    return calendar.read(f"{when.stamp[:10]} {clock}") if when.untimed and is_time(clock) else when


def _days(sheet: Worksheet) -> list[str]:
    day, month, year = sheet.index("date"), sheet.index("month"), sheet.index("year")
    if day is None:
        first = sheet.columns[0].index
        alone = (row.cell(first) if len(row.filled) == 1 else "" for row in sheet.rows)
        return [it if it and not words.is_value(it) and is_date(it) else "" for it in alone]
    if month is not None:
        return [_joined(row.cell(day), row.cell(month), row.cell(year)) for row in sheet.rows]
    return ["" if row.cell(day).lower() in _DITTO else row.cell(day) for row in sheet.rows]


def _joined(day: str, month: str, year: str) -> str:
    if not day.isdigit() or len(day) > 2:
        return day
    return f"{year}/{month}/{day}" if month.isdigit() else f"{day} {month} {year}"


def _in_order(kept: dict[SheetRow, When]) -> dict[SheetRow, When]:
    """Oldest first, so that games with one time keep the order in which they were played."""
    times = list(dict.fromkeys(when.at for when in kept.values()))
    if len(times) > 2 and times == sorted(times, reverse=True):
        kept = dict(reversed(kept.items()))
    previous = None
    for row, when in kept.items():
        if previous and when.untimed and previous.at.date() == when.at.date():
            kept[row] = when = when._replace(at=previous.at)
        previous = when
    return kept
