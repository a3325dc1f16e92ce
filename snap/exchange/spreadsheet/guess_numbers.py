"""Guesses what a sheet's numbers are: marks, scores, places, wins or running totals."""

from collections import Counter
from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from snap.exchange.checks import quoted
from snap.exchange.log import Log
from snap.exchange.reading import NUMBERS, Choice
from snap.exchange.spreadsheet import heading_words, words
from snap.exchange.spreadsheet.grid import SheetRow
from snap.exchange.spreadsheet.layout import Layout, Names, RowGame, only_totals
from snap.exchange.spreadsheet.meanings import Meanings

_LIKELY_WINS_A_DAY = range(13)


def of_numbers(games: dict[SheetRow, RowGame], layout: Layout, meanings: Meanings, log: Log) -> str:
    """One of `NUMBERS`. The log is told how sure it is."""
    cells = Counter(cell for game in games.values() for cell in game.cells if cell)
    numbers = {cell for cell in cells if words.number(cell) is not None}
    larger = {cell for cell in numbers if not meanings.mark(cell)}
    told, by_heading = log.reading.numbers, ""
    if layout.owners:
        by_heading = heading_words.owner(layout.values[0].heading)[1]
    lone = len(games) == 1 and not layout.sheet.having("date", "time", "game", "number", "id")
    may_be_wins = layout.owners and larger and by_heading != "highest" and not told
    if lone and (layout.row_each or may_be_wins):
        raise only_totals()

    slips, unsure = sum(cells[cell] for cell in larger), False
    if layout.paired or layout.role in ("score", "place"):
        meaning = "lowest" if layout.role == "place" else "highest"
    elif not larger:
        meaning = "marks"
    elif (steps := set(_steps(games.values()))) <= {0, 1} or by_heading:
        meaning = "totals" if steps <= {0, 1} else by_heading
    elif slips * 50 < cells.total() or (slips == 1 and cells.total() > 8):
        meaning = "marks"  # A slip of the finger among marks, which leaves out its row.
    else:
        big = {cell for cell in larger if words.number(cell) not in _LIKELY_WINS_A_DAY}
        rising = len(games) > 2 and min(steps) >= 0
        meaning = "highest" if big and not rising else ""
        unsure = any(any(it.cells) and big.isdisjoint(it.cells) for it in games.values())

    meaning, telling = told or meaning, larger or numbers
    if row := next((row for row, it in games.items() if telling.intersection(it.cells)), None):
        question = _("What are the numbers, such as %(cells)s in row %(number)s?")
        if row.number < 0:
            question = _("What are the numbers, such as %(cells)s in column %(number)s?")
        typed = [row.cell(column.index) for column in layout.winners] or games[row].cells
        example = quoted(", ".join(filter(None, typed)))
        question %= {"cells": example, "number": abs(row.number)}
        log.note(Choice("numbers", question, NUMBERS, meaning, unsure and not told))
    if meaning not in ("", "marks"):
        log.remark(_("The numbers are read as “%(what)s”.") % {"what": NUMBERS[meaning]})
    return meaning or "highest"


def _steps(games: Iterable[RowGame]) -> Iterator[float]:
    """How much each side's number changes from one row to the next."""
    latest: dict[Names, float] = {}
    for game in games:
        for side, cell in zip(game.sides, game.cells, strict=False):
            if (number := words.number(cell)) is not None:
                yield number - latest.get(side, 0)
                latest[side] = number
