"""A sheet as columns with roles, above its rows."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from django.utils.translation import gettext as _

from snap.exchange.limits import FileLimits
from snap.exchange.log import Unreadable
from snap.exchange.spreadsheet import words
from snap.exchange.spreadsheet.grid import SheetRow
from snap.exchange.spreadsheet.headings import MOST_COLUMNS, split_headings, too_many_columns
from snap.exchange.spreadsheet.spelling import key, split

# However long a sheet is, a guess rests on its first rows, or on a column's first different cells.
_SAMPLE_ROWS, _SAMPLE_CELLS = 200, 60


@dataclass(eq=False)
class Column:
    index: int
    heading: str
    # How often each cell comes, in the order of their first coming.
    cells: Counter[str]
    role: str = ""

    def mostly(self, test: Callable[[str], object], share: float = 0.5) -> bool:
        """Whether at least this share of the filled cells passes. The first ones are enough."""
        sample = list(islice(self.cells.items(), _SAMPLE_CELLS))
        passed = sum(count for cell, count in sample if test(cell))
        return passed > 0 and passed >= share * sum(count for _cell, count in sample)

    @property
    def examples(self) -> str:
        return ", ".join(" ".join(cell[:30].split()) for cell in islice(self.cells, 3))


@dataclass
class Worksheet:
    columns: list[Column]
    rows: list[SheetRow]
    has_headings: bool
    # All its rows, with any titles and headings.
    source: list[SheetRow]

    @classmethod
    def of(cls, rows: list[SheetRow], limits: FileLimits, told: bool | None = None) -> "Worksheet":
        """`told` is whether it has headings."""
        headings, body = split_headings(rows, limits, told)
        cells, named = _count(body), dict(enumerate(headings))
        used = sorted({*cells, *filter(named.get, named)})
        if len(used) > MOST_COLUMNS:
            raise too_many_columns()
        limits.check(cells=len(used) * len(body))
        if not body:
            raise Unreadable(_("The file has no games: there are no rows below its headings."))
        columns = [Column(index, named.get(index, ""), cells[index]) for index in used]
        return cls(columns, body, bool(headings), rows)

    def only(self, rows: list[SheetRow]) -> "Worksheet":
        cells = _count(rows)
        columns = [Column(it.index, it.heading, cells[it.index], it.role) for it in self.columns]
        return Worksheet(columns, rows, self.has_headings, self.source)

    def having(self, *roles: str) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def index(self, role: str) -> int | None:
        return next((column.index for column in self.having(role)), None)

    @property
    def has_a_row_each(self) -> bool:
        """Whether its one column of players has a name to a row, rather than lists of them."""
        names = self.having("player", "opponent", "loser")
        if [column.role for column in names] != ["player"]:
            return False
        results = self.having("winner", "result", "place", "score")
        one_score = [it.role for it in results] in (["place"], ["score"])
        if one_score and results[0].mostly(words.number):
            return True  # A list with one score is a team.
        winners = {key(cell) for it in self.having("winner", "result") for cell in it.cells}

        def is_one_name(cell: str) -> bool:
            spaced = key(cell) not in winners and not winners.isdisjoint(map(key, cell.split()))
            return len(split(cell)) == 1 and not spaced

        return names[0].mostly(is_one_name, 0.75)

    @property
    def sample(self) -> list[SheetRow]:
        return self.rows[:_SAMPLE_ROWS]

    @property
    def headings(self) -> list[str]:
        return [column.heading for column in self.columns]

    @property
    def signature(self) -> tuple[str, ...]:
        """What it shares with a later version of itself."""
        return tuple(self.headings) if any(self.headings) else self.rows[0].cells


def _count(rows: list[SheetRow]) -> dict[int, Counter[str]]:
    cells = defaultdict(list)
    for row in rows:
        for index, cell in enumerate(row.cells):
            if cell:
                cells[index].append(cell)
    return defaultdict(Counter, {index: Counter(its) for index, its in cells.items()})
