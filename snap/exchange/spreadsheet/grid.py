"""Rows of text cells, which is all that a CSV file and a workbook's sheet have in common."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from snap.exchange.checks import cleaned
from snap.exchange.limits import FileLimits

# Titles, headings and totals are rows but not games.
_SPARE_ROWS = 1000


class SheetRow(NamedTuple):
    # Negative for a column, in a sheet whose games run across.
    number: int
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))


class Collector:
    """Keeps the rows of one file that hold something, and stops as soon as there are too many."""

    def __init__(self, limits: FileLimits) -> None:
        self.limits = limits
        self.rows = self.cells = 0
        # Most cells repeat, so each is cleaned and kept once.
        self._cleaned = lru_cache(maxsize=10_000)(cleaned)

    def collect(self, rows: Iterable[tuple[int, list[str]]]) -> list[SheetRow]:
        kept = []
        for number, cells in rows:
            self.cells += len(cells) or 1
            self.limits.check(games=self.rows - _SPARE_ROWS, cells=self.cells)
            if any(cells) and any(texts := tuple(map(self._cleaned, cells))):
                self.rows += 1
                kept.append(SheetRow(number, texts))
        return kept
