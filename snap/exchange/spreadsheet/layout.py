"""What a sheet's roles come to: where its sides and results are, and how it lists names."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from django.utils.translation import gettext as _

from snap.exchange.checks import quoted, unused_name
from snap.exchange.log import Unreadable
from snap.exchange.spreadsheet import heading_words, words
from snap.exchange.spreadsheet.grid import SheetRow
from snap.exchange.spreadsheet.spelling import bare, key, split
from snap.exchange.spreadsheet.worksheet import Column, Worksheet
from snap.text.names import tidy

Names = tuple[str, ...]

# The winners of a row that says `Both`, until its players are known.
EVERYONE = ("",)
# What a formula leaves when it fails: `#REF!`, `#NAME?`, `#N/A`.
_AN_ERROR = re.compile(r"#(\S+[!?]|N/?[ADV])")


class RowGame(NamedTuple):
    """One game, with names as they were typed."""

    sides: tuple[Names, ...]
    # None until it has been judged by its `cells`, of which there is one for each side.
    winners: Names | None
    cells: Names = ()
    # The row does not say who lost. Its key then leaves them out, as a longer log may add some.
    assumed: bool = False

    @property
    def players(self) -> Names:
        return tuple(chain(*self.sides))


# Each row with a game that it holds, or with the reason why it is left out.
Found = Iterable[tuple[SheetRow, RowGame | Unreadable]]


def only_totals() -> Unreadable:
    message = _(
        "The file has totals, not a row for each game. Start a table and carry the score over in"
        " its settings."
    )
    return Unreadable(message)


class Layout:
    def __init__(self, sheet: Worksheet, meanings: dict[str, str]) -> None:
        self.sheet, self.draws = sheet, sheet.having("draw")
        players, opponents = sheet.having("player"), sheet.having("opponent")
        results = [column for column in sheet.having("result") if column.cells]
        scores = results if len(results) > 1 else sheet.having("place") or sheet.having("score")

        # The sides are the owners of columns, or else are named in the cells of `sides`.
        own, taken = sheet.having("own"), Counter[str]()
        owners = (tidy(heading_words.owner(column.heading)[0]) for column in own)
        self.owners: list[Names] = [(unused_name(name, taken),) for name in owners]
        self.sides = players + opponents if players and not own else []
        self.losers = sheet.having("loser") + ([] if players else opponents)
        self.row_each = bool(self.sides) and sheet.has_a_row_each

        # Who won is said in `winners`, or else shown by each side's mark or number in `values`.
        self.winners = sheet.having("winner") or (results if len(results) == 1 else [])
        self.values = own or scores
        if self.row_each and self.winners and self._holds_marks(self.winners[0], meanings):
            self.winners, self.values = [], self.winners[:1]
        elif not self.winners and len(self.values) == 1 and not self.row_each:
            self.winners, self.values = self.values, []
        self.role = self.values[0].role if self.values else "score"
        # Scores that stand beside their players' names, which must all be there.
        self.paired = not own and not self.row_each
        self.numbers = {words.number(cell) for it in self.winners for cell in it.cells}

        # A log of results against opponents does not name the one who kept it.
        against = opponents and not sheet.having("player", "own", "winner", "loser")
        deciding = (self.winners or self.values)[:1] if against else []
        self.lacks_keeper = any(
            it.mostly(words.is_result) or self._holds_marks(it, meanings) for it in deciding
        )
        if self.lacks_keeper:
            self.sides, self.losers = opponents, []
        # How many seats the first side has, if the second is the opponents.
        self.first_side = len(players) + self.lacks_keeper if opponents and self.sides else 0

        if not self.winners and not (own or (self.sides and self.values)):
            totals = players and "wins" in map(words.plain, sheet.headings)
            raise only_totals() if totals else Unreadable(_("The file does not say who won."))
        if self.losers and not any(column.cells for column in (*self.winners, *own)):
            raise Unreadable(_("The file does not say who won: its winner column is empty."))
        self._single = [it for it in self.winners + self.losers + self.sides if [it] != self.sides]

    def names(self, cell: str, column: Column) -> Names:
        """A line break is between two names only if both are known. Else the text was wrapped."""
        if _AN_ERROR.fullmatch(cell):
            raise Unreadable(_("%(cell)s is not a name") % {"cell": quoted(cell)})
        lines = cell.splitlines()
        if len(lines) > 1 and column in self._single and not self._known >= set(map(key, lines)):
            cell = " ".join(lines)
        if words.mark(cell) is words.Mark.ABSENT and not cell.isalpha():
            return ()
        return split(cell, loosely=[column] == self.sides or not self._surname_first)

    @cached_property
    def players(self) -> set[str]:
        """The keys of all who are named as sides."""
        lists = (split(cell) for column in self.sides for cell in column.cells)
        return set(map(bare, chain(*lists, *self.owners)))

    def _holds_marks(self, column: Column, meanings: dict[str, str]) -> bool:
        """Whether it says how a side did, rather than who won."""
        if column.mostly(words.is_value):
            return True
        if self.row_each:
            names = {bare(name) for cell in column.cells for name in split(cell)}
            return bool(names) and names.isdisjoint(self.players)
        said = (meanings.get(key(cell)) or (cell[1:] and words.mark(cell)) for cell in column.cells)
        return not {"win", "loss", words.Mark.WIN, words.Mark.LOSS}.isdisjoint(said)

    @cached_property
    def _surname_first(self) -> bool:
        names = [cell for it in self._single for cell in it.cells if not words.is_value(cell)]
        return len(names) > 1 and all(name.count(",") == 1 for name in names)

    @cached_property
    def _known(self) -> set[str]:
        cells = (cell for column in self._single + self.sides for cell in column.cells)
        return {key(name) for cell in cells if "\n" not in cell for name in split(cell)}
