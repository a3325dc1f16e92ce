"""Finds a sheet's headings, and works out what each column holds."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice, pairwise, zip_longest

from snap.exchange.dates import is_date, is_time, parse
from snap.exchange.grid import Row
from snap.exchange.log import Unreadable
from snap.exchange.spreadsheet import words
from snap.exchange.spreadsheet.words import Role

_ROWS_ABOVE_HEADINGS = 30
_MOST_COLUMNS = 500


@dataclass
class Column:
    index: int
    heading: str
    role: Role
    values: Counter[str] = field(default_factory=Counter)

    def mostly(self, test: Callable[[str], object], share: float = 0.5) -> bool:
        """Whether at least this share of the filled cells passes. The first values are enough."""
        sample = list(islice(self.values.items(), 500))
        passed = sum(count for value, count in sample if test(value))
        return passed > 0 and passed >= share * sum(count for _, count in sample)


@dataclass
class Sheet:
    columns: list[Column]
    rows: list[Row]
    has_headings: bool

    def having(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def index(self, role: Role) -> int | None:
        return next((column.index for column in self.having(role)), None)

    def count_values(self) -> None:
        for column in self.columns:
            column.values = Counter(row.cell(column.index) for row in self.rows)
            del column.values[""]


def find(rows: list[Row]) -> Sheet:
    rows = _upright([row for row in rows if not _is_rule(row)])
    start = _heading_row(rows)
    headings = () if start is None else rows[start].cells
    body = [row for row in rows[0 if start is None else start + 1 :] if row.cells != headings]
    if not body:
        raise Unreadable("The file has no games: there are no rows below its headings.")
    used = {index for row in body for index, cell in enumerate(row.cells) if cell}
    used |= {index for index, cell in enumerate(headings) if cell}
    if len(used) > _MOST_COLUMNS or len(used) * len(body) > 10_000_000:
        raise Unreadable("The file has too many columns. Delete those that are not needed.")
    named = [(index, Row(0, headings).cell(index)) for index in sorted(used)]
    columns = [Column(index, heading, words.role(heading)) for index, heading in named]
    sheet = Sheet(columns, body, has_headings=start is not None)
    sheet.count_values()
    for column in columns:
        column.role = _checked_role(column, sheet)
    if not sheet.having("date"):
        for column in sheet.having("")[:3]:
            if column.mostly(is_date) and not sheet.having("date"):
                column.role = "date"
    return sheet


def _checked_role(column: Column, sheet: Sheet) -> Role:
    """A heading can mean several things, and the cells below it tell which."""
    role, plain = column.role, words.plain(column.heading)
    counts = column.mostly(lambda cell: re.fullmatch(r"(?i)((game|round|match) ?|#)?\d+\.?", cell))
    if role in ("date", "time", "month") and column.mostly(is_date):
        return "date"
    if role == "date" and plain == "day" and counts and sheet.having("month"):
        return "date"
    if role == "date" and (not column.values or "date" not in plain):
        return "date" if column.mostly(parse) else "number" if counts else "extra"
    if role == "time" and not column.mostly(is_time):
        return "extra"
    if role == "game" and counts:
        return "number"
    if role in ("players", "loser", "opponent", "seat") and column.mostly(words.is_value, 0.9):
        return "" if role == "seat" else "extra"
    if not role and column.mostly(is_time):
        return "time"
    if not role and column.heading.endswith("?") and not words.player_heading(column.heading)[1]:
        return "extra"
    if not role and len(sheet.rows) > 2 and _counts_rows(column, sheet.rows):
        return "number"
    return role


def _counts_rows(column: Column, rows: list[Row]) -> bool:
    """A first column of 1, 2, 3... with no heading."""
    cells = (row.cell(column.index) for row in rows)
    numbered = any(
        all(words.number(cell) == n for n, cell in enumerate(first, start))
        for first in [list(islice(cells, 3))]
        for start in (0, 1)
    )
    return numbered and not column.heading and column.index == 0


def _heading_row(rows: list[Row]) -> int | None:
    """The row with the most known headings, or else a row of names with marks below it."""
    top = rows[:_ROWS_ABOVE_HEADINGS]
    fits = [(*fit, index) for index, row in enumerate(top) if (fit := _fit(row))[0] >= 1]
    for index, (row, below) in enumerate(pairwise(top)):
        filled = [cell for cell in row.cells if cell]
        marked = any(a and words.is_value(b) for a, b in zip(row.cells, below.cells, strict=False))
        if len(filled) > 1 and marked and not any(map(_is_data, filled)):
            known = _fit(row)[0]
            # Known headings above it make this a row of names, such as a game with its players.
            if not any(fit[2] < index and fit[1] > 1 and fit[0] > known for fit in fits):
                fits = [fit for fit in fits if fit[0] > max(known, 1) or fit[2] == index]
                fits.append((known, len(filled), index))
            break
    return max(fits, key=lambda fit: (fit[0], fit[1], -fit[2]))[2] if fits else None


def _fit(row: Row) -> tuple[float, int]:
    filled = [cell for cell in row.cells if cell]
    known = sum(0.5 if words.mark(cell) else 1 for cell in filled if words.role(cell))
    label = filled[0].endswith(":") and not filled[-1].endswith(":")
    if known < 2 and (label or any(is_date(c) or words.number(c) is not None for c in filled)):
        return 0, 0
    return known, len(filled)


def _is_data(cell: str) -> bool:
    return words.is_value(cell) or is_date(cell) or bool(words.scoreline(cell))


def _is_rule(row: Row) -> bool:
    """A line ruled across the sheet."""
    return not any(cell.strip("-=_:–— ") for cell in row.cells)


def _upright(rows: list[Row]) -> list[Row]:
    """Turn a sheet that has its players down the side and its games along the top."""
    for start, row in enumerate(rows[:5]):
        corner, *top = row.cells
        top = [cell for cell in top if cell and not words.is_total(cell)]
        side = [other.cell(0) for other in rows[start + 1 : start + 102]]
        if len(top) < 2 or not 2 <= len(side) <= 100 or any(map(_is_data, side)):
            continue
        dated = all(map(is_date, top))
        numbered = all(
            re.fullmatch(rf"(game|round|match|g|r|#)? ?{n}", words.plain(cell))
            for n, cell in enumerate(top, start=1)
        )
        if (dated or numbered) and (not corner or words.role(corner)):
            lines = [("Date" if dated else "Number", *row.cells[1:])]
            lines += [other.cells for other in rows[start + 1 :]]
            turned = enumerate(zip_longest(*lines, fillvalue=""), start=1)
            return [Row(-column, cells) for column, cells in turned if any(cells)]
    return rows
