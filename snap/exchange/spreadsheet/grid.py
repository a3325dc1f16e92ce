"""Rows of text cells, which is all that a CSV file and a workbook's sheet have in common."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from snap.exchange.limits import FileLimits

# Titles, headings and totals are rows but not games.
_SPARE_ROWS = 1000
_LONGEST_CELL = 5000
_COLOUR_CODES_AND_NULS = re.compile(r"\x1b\[[\d;]*m|[\x00\ufeff\u200b]")


class SheetRow(NamedTuple):
    # Negative for a column, in a sheet whose games run across.
    number: int
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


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


def cleaned(text: str) -> str:
    """Without stray spaces, or what a terminal or a fixed-width export left in it."""
    return _COLOUR_CODES_AND_NULS.sub("", text[:_LONGEST_CELL]).strip()
