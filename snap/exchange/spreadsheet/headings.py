"""Finds a sheet's headings among its titles and notes."""

import re
from itertools import zip_longest

from snap.exchange.dates import is_date
from snap.exchange.limits import FileLimits
from snap.exchange.spreadsheet import words
from snap.exchange.spreadsheet.grid import SheetRow
from snap.exchange.spreadsheet.heading_words import role

_ROWS_ABOVE_HEADINGS = 30
_GAME_NUMBER = re.compile(r"(?:game|round|match|partida|partie|spiel|g|r|#)? ?(\d+)")


def find(rows: list[SheetRow], told: bool | None) -> tuple[int, tuple[str, ...]] | None:
    """The index of the row of headings, and the headings. `told` is whether there are any."""
    top = range(min(len(rows), _ROWS_ABOVE_HEADINGS))
    widest = max(len(rows[index].filled) for index in top)
    wide = [index for index in top if len(rows[index].filled) > (widest > 2)]
    score, index, headings = max((_as_headings(rows, it) for it in wide), key=lambda it: it[0])
    if score >= 1:
        return index, headings
    index = next(index for index in top if len(rows[index].filled) * 2 > widest)
    return (index, rows[index].cells) if told or _is_unlike_the_rest(rows[index:]) else None


def _as_headings(rows: list[SheetRow], index: int) -> tuple[float, int, tuple[str, ...]]:
    """Counts the row's known headings, and its names that have marks or numbers below them.

    A known heading counts for a little more than a name.
    """
    row, below = rows[index], rows[index + 1 : index + 11]
    names, cells = 0, row.cells
    has_data = any(words.is_data(it) and not it.isalpha() and not role(it) for it in row.filled)
    if not has_data:
        for column, cell in enumerate(row.cells):
            under = cell and not role(cell) and [it.cell(column) for it in below if it.cell(column)]
            names += bool(under and words.is_value(under[0]) and not words.is_mark(cell))
    if names > 1 and index:  # The row above may hold the other headings.
        pairs = zip_longest(cells, rows[index - 1].cells, fillvalue="")
        cells = tuple(own or above * bool(role(above)) for own, above in pairs)
    # `Won` and `Draw` are as likely to be results as headings.
    known = sum(0.5 if _may_be_a_result(it) else 1 for it in set(cells) if role(it))
    label = row.filled[0].endswith(":") and not row.filled[-1].endswith(":")
    if known < 2 and (has_data or label):
        return 0, index, cells
    return known + 0.9 * (names if known or names > 1 else 0), index, cells


def _may_be_a_result(heading: str) -> bool:
    return bool(words.meaning(heading)) and words.plain(heading) not in ("winner", "loser")


def _is_unlike_the_rest(rows: list[SheetRow]) -> bool:
    """Whether the first row holds only words, of which none comes again below."""
    first, *rest = rows
    # Excel makes a date of a heading such as `1-3`, but not of the cells below it.
    pairs = zip_longest(first.cells, rest[0].cells if rest else (), fillvalue="")
    data = any(
        is_date(below or cell) if is_date(cell) else words.is_result(cell) and not cell.isalpha()
        for cell, below in pairs
    )
    cells = set(first.filled)
    return bool(rest) and not data and all(cells.isdisjoint(row.cells) for row in rest)


def upright(rows: list[SheetRow], limits: FileLimits) -> list[SheetRow]:
    """Turns a sheet that has its players down the side and its games along the top."""
    for start, row in enumerate(rows[:5]):
        corner, *top = row.cells
        top = [cell for cell in top if cell and not words.is_total(cell)]
        side = [other.cell(0) for other in rows[start + 1 : start + 102]]
        if len(top) < 2 or not 2 <= len(side) <= 100 or any(map(words.is_data, side)):
            continue
        dated = sum(map(is_date, top)) > max(1, len(top) / 2)
        numbers = (_GAME_NUMBER.fullmatch(words.plain(cell)) for cell in top)
        numbered = all(it and it[1] == str(n) for n, it in enumerate(numbers, start=1))
        if (dated or numbered) and (not corner or role(corner)):
            lines = [("Date" if dated else "Number", *row.cells[1:])]
            lines += [other.cells for other in rows[start + 1 :]]
            limits.check(cells=len(lines) * max(map(len, lines)))
            turned = enumerate(zip_longest(*lines, fillvalue=""), start=1)
            return [SheetRow(-column, cells) for column, cells in turned if any(cells)]
    return rows
