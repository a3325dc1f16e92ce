"""A sheet as columns with roles, above its rows."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, pairwise, zip_longest

from django.utils.translation import gettext as _

from snap.exchange.checks import quoted
from snap.exchange.limits import FileLimits
from snap.exchange.log import Unreadable
from snap.exchange.spreadsheet import headings
from snap.exchange.spreadsheet.grid import SheetRow
from snap.exchange.spreadsheet.heading_words import role
from snap.exchange.spreadsheet.words import is_total

_MOST_COLUMNS = 500
_SAMPLE_CELLS = 100
_RULED = "-=_:–— "


@dataclass(eq=False)
class Column:
    index: int
    heading: str
    # How often each filled cell comes, in the order of their first coming.
    cells: Counter[str]
    role: str = ""

    def mostly(self, test: Callable[[str], object]) -> bool:
        """Whether at least half of the filled cells pass. The first ones are enough."""
        passed = sum(self.cells[cell] for cell in self.sample if test(cell))
        return passed > 0 and passed * 2 >= sum(map(self.cells.__getitem__, self.sample))

    @property
    def sample(self) -> list[str]:
        """Enough of its different cells to show what kind of column it is."""
        return list(islice(self.cells, _SAMPLE_CELLS))

    @property
    def examples(self) -> str:
        return ", ".join(" ".join(cell[:30].split()) for cell in islice(self.cells, 3))


@dataclass
class Worksheet:
    # Empty unless the file has other sheets.
    name: str
    columns: list[Column]
    rows: list[SheetRow]
    has_headings: bool
    above_headings: list[SheetRow]
    # The number of its last row of totals, once those have been taken out.
    last_total: int = 0

    @classmethod
    def of(
        cls, name: str, rows: list[SheetRow], limits: FileLimits, has_headings: bool | None
    ) -> "Worksheet":
        rows = [row for row in rows if "".join(row.cells).strip(_RULED)] or rows
        if has_headings is not False:
            rows = headings.upright(rows, limits)
        if max(len(row.cells) - row.cells.count("") for row in rows) > _MOST_COLUMNS:
            raise Unreadable(_("The file has too many columns. Delete those that are not needed."))
        found = None if has_headings is False else headings.find(rows, has_headings)
        start, named = found or (0, ())
        body = [row for row in rows[start:] if row.cells != rows[start].cells] if found else rows
        limits.check(cells=len(body) * max((len(row.cells) for row in body), default=0))
        pairs = enumerate(zip_longest(named, _count(body)))
        columns = [Column(n, top or "", it or Counter()) for n, (top, it) in pairs if top or it]
        return cls(name, columns, body, bool(found), rows[:start])

    def only(self, rows: list[SheetRow]) -> "Worksheet":
        if len(rows) == len(self.rows):
            return replace(self, rows=rows)
        cells = dict(enumerate(_count(rows)))
        columns = [replace(it, cells=cells.get(it.index, Counter())) for it in self.columns]
        return replace(self, columns=columns, rows=rows)

    def give_roles(self, roles: Iterable[str]) -> None:
        for column, given in zip(self.columns, roles, strict=True):
            column.role = given

    def having(self, *roles: str) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def index(self, role: str) -> int | None:
        return next((column.index for column in self.having(role)), None)

    @cached_property
    def place(self) -> Callable[[SheetRow], str]:
        """Says where a person would look for a row."""
        down, across, name = _("Row %(number)s"), _("Column %(number)s"), quoted(self.name)
        if self.name:
            down, across = _("%(sheet)s, row %(number)s"), _("%(sheet)s, column %(number)s")
        return lambda it: (down, across)[it.number < 0] % {"number": abs(it.number), "sheet": name}

    @property
    def side_table(self) -> list[Column]:
        """The columns of a table of totals, a blank column to the right of the games."""
        for start, (left, right) in enumerate(pairwise(self.columns), start=1):
            side = self.columns[start : start + 20] if right.index > left.index + 1 else []
            has_games = any(role(it.heading) in ("date", "winner") for it in side)
            labels = (cell for it in side for cell in (it.heading, *islice(it.cells, 20)))
            if (start > 1 or role(left.heading)) and not has_games and any(map(is_total, labels)):
                return self.columns[start:]
        return []

    @property
    def headings(self) -> list[str]:
        return [column.heading for column in self.columns]

    @property
    def signature(self) -> tuple[str, ...]:
        """What it shares with a later version of itself."""
        return tuple(self.headings) if self.has_headings else self.rows[0].cells


def _count(rows: list[SheetRow]) -> list[Counter[str]]:
    return [Counter(filter(None, cells)) for cells in zip_longest(*(row.cells for row in rows))]
