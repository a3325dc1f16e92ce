"""Works out what each column of a sheet holds."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice, pairwise

from snap.exchange.dates import is_date, is_time, parse
from snap.exchange.log import Unreadable
from snap.exchange.spreadsheet import words
from snap.exchange.spreadsheet.grid import SheetRow
from snap.exchange.spreadsheet.headings import split_headings
from snap.exchange.spreadsheet.words import Role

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
class Worksheet:
    columns: list[Column]
    rows: list[SheetRow]
    has_headings: bool

    def having(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def index(self, role: Role) -> int | None:
        return next((column.index for column in self.having(role)), None)

    def count_values(self) -> None:
        for column in self.columns:
            column.values = Counter(row.cell(column.index) for row in self.rows)
            del column.values[""]


def find(rows: list[SheetRow]) -> Worksheet:
    headings, body = split_headings(rows)
    if not body:
        raise Unreadable("The file has no games: there are no rows below its headings.")
    used = {index for row in body for index, cell in enumerate(row.cells) if cell}
    used |= {index for index, cell in enumerate(headings) if cell}
    if len(used) > _MOST_COLUMNS or len(used) * len(body) > 10_000_000:
        raise Unreadable("The file has too many columns. Delete those that are not needed.")
    named = [(index, SheetRow(0, headings).cell(index)) for index in sorted(used)]
    columns = [Column(index, heading, words.role(heading)) for index, heading in named]
    sheet = Worksheet(columns, body, has_headings=bool(headings))
    sheet.count_values()
    for column in columns:
        column.role = _checked_role(column, sheet)
    sheet.columns = columns = _without_side_table(sheet)
    for column in sheet.having("")[:6]:
        if not sheet.having("date") and column.mostly(is_date, 0.6):
            column.role = "date"
    # A list of names runs on into columns with no heading.
    for left, column in pairwise(columns):
        unheaded = not column.heading and not column.role and column.index == left.index + 1
        if unheaded and left.role in ("players", "loser") and not column.mostly(words.is_value):
            column.role = left.role
    return sheet


def _without_side_table(sheet: Worksheet) -> list[Column]:
    """People add up their games in a small table, a blank column to the right of them."""
    for gap, (left, right) in enumerate(pairwise(sheet.columns), start=1):
        if right.index == left.index + 1 or not sheet.has_headings:
            continue
        games, side = sheet.columns[:gap], sheet.columns[gap:]
        by_player = [c for c in games if not c.role and c.mostly(words.is_value)]
        complete = len(by_player) > 1 or any(column.role == "winner" for column in games)
        sums = any(words.is_total(column.heading) for column in side)
        short = all(column.values.total() * 2 <= len(sheet.rows) for column in side)
        if complete and (sums or (short and not by_player)) and all(c.role != "date" for c in side):
            return games
    return sheet.columns


def _checked_role(column: Column, sheet: Worksheet) -> Role:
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
    if plain in ("victor", "champ") and column.mostly(words.is_value, 0.9):
        return ""
    if plain in ("first", "second") and any(c.mostly(words.mark) for c in sheet.having("result")):
        return "seat"
    if role == "game" and counts:
        return "number"
    if role in ("players", "loser", "opponent", "seat") and column.mostly(words.is_value, 0.9):
        return "" if role == "seat" else "extra"
    if not role and column.mostly(is_time):
        return "time"
    if not role and column.heading.endswith("?") and not words.player_heading(column.heading)[1]:
        return "extra"
    if not role and _counts_rows(column, sheet.rows):
        return "number"
    return role


def _counts_rows(column: Column, rows: list[SheetRow]) -> bool:
    """A first column of 1, 2, 3... with no heading."""
    start = [words.number(row.cell(0)) for row in rows[:3]]
    return column.index == 0 and not column.heading and start in ([0, 1, 2], [1, 2, 3])
