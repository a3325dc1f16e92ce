"""Finds a sheet's headings among its titles and notes."""

import re
from itertools import zip_longest

from snap.exchange.dates import is_date
from snap.exchange.spreadsheet import words
from snap.exchange.spreadsheet.grid import SheetRow

_ROWS_ABOVE_HEADINGS = 30


def split_headings(rows: list[SheetRow]) -> tuple[tuple[str, ...], list[SheetRow]]:
    """The headings, if there are any, and the rows below them."""
    rows = _upright([row for row in rows if not _is_rule(row)])
    top = range(min(len(rows), _ROWS_ABOVE_HEADINGS))
    known = max(top, key=lambda index: _known_headings(rows[index]), default=None)
    if known is not None and _known_headings(rows[known])[0] < 1:
        known = None
    marked = [_marked_columns(rows[index], rows[index + 1 : index + 11]) for index in top]
    names = next((index for index in top if marked[index] > (known is not None)), None)
    if names and known is not None and known < names and _names_winner_and_others(rows[known]):
        names = None
    start = known if names is None else names
    if start is None:
        return (), rows
    headings = rows[start].cells
    if known == start - 1:  # Players' names, under a row that has the other headings.
        pairs = zip_longest(headings, rows[start - 1].cells, fillvalue="")
        headings = tuple(own or above for own, above in pairs)
    return headings, [row for row in rows[start + 1 :] if row.cells != rows[start].cells]


def _known_headings(row: SheetRow) -> tuple[float, int]:
    """How many cells are headings that we know, and how many are filled."""
    filled = [cell for cell in row.cells if cell]
    # `Won` and `Draw` are as likely to be results as headings.
    known = sum(
        0.5 if words.mark(cell) and words.plain(cell) != "winner" else 1
        for cell in set(filled)
        if words.role(cell)
    )
    label = filled[0].endswith(":") and not filled[-1].endswith(":")
    if known < 2 and (label or any(is_date(c) or words.number(c) is not None for c in filled)):
        return 0, 0
    return known, len(filled)


def _names_winner_and_others(row: SheetRow) -> bool:
    """Names below such headings are a game, even with `Draw` below them in turn."""
    roles = {words.role(cell) for cell in row.cells}
    return "winner" in roles and bool(roles & {"loser", "players", "seat", "opponent"})


def _marked_columns(row: SheetRow, below: list[SheetRow]) -> int:
    """If a row could be players' names, how many of them have marks or numbers below."""
    filled = {index: cell for index, cell in enumerate(row.cells) if cell}
    if len(filled) < 2 or any(map(_is_data, filled.values())):
        return 0
    columns = (
        next(filter(None, (other.cell(index) for other in below)), "")
        for index, cell in filled.items()
        if not words.role(cell)
    )
    return sum(words.is_value(first) for first in columns)


def _is_data(cell: str) -> bool:
    return not words.role(cell) and (
        words.is_value(cell) or is_date(cell) or bool(words.scoreline(cell))
    )


def _is_rule(row: SheetRow) -> bool:
    """A line ruled across the sheet."""
    return not any(cell.strip("-=_:–— ") for cell in row.cells)


def _upright(rows: list[SheetRow]) -> list[SheetRow]:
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
            return [SheetRow(-column, cells) for column, cells in turned if any(cells)]
    return rows
