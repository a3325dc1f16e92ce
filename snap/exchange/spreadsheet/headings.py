"""Finds a sheet's headings among its titles and notes."""

import re
from itertools import zip_longest

from django.utils.translation import gettext as _

from snap.exchange.dates import is_date
from snap.exchange.limits import FileLimits
from snap.exchange.log import Unreadable
from snap.exchange.spreadsheet import words
from snap.exchange.spreadsheet.grid import SheetRow
from snap.exchange.spreadsheet.heading_words import role

MOST_COLUMNS = 500
_ROWS_ABOVE_HEADINGS = 30
_RULED = "-=_:–— "
_GAME_NUMBER = re.compile(r"(?:game|round|match|partida|partie|spiel|g|r|#)? ?(\d+)")


def split_headings(
    rows: list[SheetRow], limits: FileLimits, told: bool | None = None
) -> tuple[tuple[str, ...], list[SheetRow]]:
    """The headings, if there are any, and the rows below them."""
    rows = [row for row in rows if any(cell.strip(_RULED) for cell in row.cells)]
    if told is False or not rows:
        return (), rows
    rows = _upright(rows, limits)
    if any(sum(map(bool, row.cells)) > MOST_COLUMNS for row in rows[:_ROWS_ABOVE_HEADINGS]):
        raise too_many_columns()
    top = range(min(len(rows), _ROWS_ABOVE_HEADINGS))
    best = max(top, key=lambda index: _known_headings(rows[index]))
    known = best if _known_headings(rows[best])[0] else None
    marked = [_marked_columns(rows[index], rows[index + 1 : index + 11]) for index in top]
    names = next((index for index in top if marked[index] > (known is not None)), None)
    if names and known is not None and known < names and _names_winner_and_others(rows[known]):
        names = None
    start = known if names is None else names
    if start is None:
        if not told:
            return (), rows
        widths = [sum(map(bool, rows[index].cells)) for index in top]
        start = next(index for index in top if widths[index] * 2 > max(widths))
    headings = rows[start].cells
    if known == start - 1:  # Players' names, under a row that has the other headings.
        pairs = zip_longest(headings, rows[start - 1].cells, fillvalue="")
        headings = tuple(own or above for own, above in pairs)
    return headings, [row for row in rows[start + 1 :] if row.cells != rows[start].cells]


def too_many_columns() -> Unreadable:
    return Unreadable(_("The file has too many columns. Delete those that are not needed."))


def could_be_headings(rows: list[SheetRow]) -> bool:
    """Whether the first row holds only words, of which none comes again below."""
    first = set(filter(None, rows[0].cells))
    again = any(first.intersection(row.cells) for row in rows[1:])
    # Excel makes a date of a heading such as `1-3`, but not of the cells below it.
    below = dict(zip(rows[0].cells, rows[1].cells if rows[1:] else (), strict=False))
    misread = {it for it in first if is_date(it) and below.get(it) and not is_date(below[it])}
    data = any(_is_data(cell) and not cell.isalpha() for cell in first - misread)
    return len(rows) > 1 and not again and not data


def _known_headings(row: SheetRow) -> tuple[float, int]:
    """How many cells are headings that we know, and how many are filled."""
    filled = [cell for cell in row.cells if cell]
    # `Won` and `Draw` are as likely to be results as headings.
    known = sum(
        0.5 if words.mark(cell) and words.plain(cell) != "winner" else 1
        for cell in set(filled)
        if role(cell)
    )
    label = filled[0].endswith(":") and not filled[-1].endswith(":")
    values = (is_date(cell) or words.number(cell) is not None for cell in filled)
    if known < 1 or (known < 2 and (label or any(values))):
        return 0, 0
    return known, len(filled)


def _names_winner_and_others(row: SheetRow) -> bool:
    """Names below such headings are a game, even with `Draw` below them in turn."""
    roles = {role(cell) for cell in row.cells}
    return "winner" in roles and bool(roles & {"loser", "player", "opponent"})


def _marked_columns(row: SheetRow, below: list[SheetRow]) -> int:
    """If a row could be players' names, how many of them have marks or numbers below."""
    filled = {index: cell for index, cell in enumerate(row.cells) if cell}
    firsts = (next(filter(None, (it.cell(index) for it in below)), "") for index in filled)
    pairs = zip(filled.values(), firsts, strict=True)
    marked = sum(words.is_value(first) and not role(cell) for cell, first in pairs)
    return marked if marked and len(filled) > 1 and not any(map(_is_data, filled.values())) else 0


def _is_data(cell: str) -> bool:
    return not role(cell) and words.is_data(cell)


def _upright(rows: list[SheetRow], limits: FileLimits) -> list[SheetRow]:
    """Turn a sheet that has its players down the side and its games along the top."""
    for start, row in enumerate(rows[:5]):
        corner, *top = row.cells
        top = [cell for cell in top if cell and not words.is_total(cell)]
        side = [other.cell(0) for other in rows[start + 1 : start + 102]]
        if len(top) < 2 or not 2 <= len(side) <= 100 or any(map(_is_data, side)):
            continue
        dated = all(map(is_date, top))
        numbers = (_GAME_NUMBER.fullmatch(words.plain(cell)) for cell in top)
        numbered = all(it and it[1] == str(n) for n, it in enumerate(numbers, start=1))
        if (dated or numbered) and (not corner or role(corner)):
            lines = [("Date" if dated else "Number", *row.cells[1:])]
            lines += [other.cells for other in rows[start + 1 :]]
            limits.check(cells=len(lines) * max(map(len, lines)))
            turned = enumerate(zip_longest(*lines, fillvalue=""), start=1)
            return [SheetRow(-column, cells) for column, cells in turned if any(cells)]
    return rows
