"""What a sheet's roles come to: which columns say who played, and which say who won."""

from collections.abc import Mapping
from itertools import chain
from typing import NamedTuple

from django.utils.translation import gettext as _

from snap.exchange.log import Unreadable
from snap.exchange.reading import Reading
from snap.exchange.spreadsheet import heading_words, words
from snap.exchange.spreadsheet.names import NameCells, Names, key
from snap.exchange.spreadsheet.worksheet import Column, Worksheet
from snap.text.names import tidy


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


class Layout:
    """Raises `Unreadable` if the roles cannot say who won."""

    def __init__(self, sheet: Worksheet, reading: Reading) -> None:
        self.sheet, self.draws = sheet, sheet.having("draw")
        own, players, opponents = map(sheet.having, ("own", "player", "opponent"))
        results = [column for column in sheet.having("result") if column.cells]

        # Who won is said in `winners`, or else shown by each side's mark or number in `values`.
        self.winners = sheet.having("winner") or (results if len(results) == 1 else [])
        scores = sheet.having("place") or sheet.having("score")
        others = [column for column in results if column not in self.winners]
        self.values = own or (results if len(results) > 1 else scores or others)

        # The sides are the owners of columns, or else are named in the cells of `sides`.
        self.owners: list[Names] = [(tidy(heading_words.owner(it.heading)[0]),) for it in own]
        # A log of results against opponents does not name the one who kept it.
        named = [it for it in self.winners if _names_winners(it, reading.meanings)]
        others = named + sheet.having("player", "own", "winner", "loser")
        self.keeper = [reading.players[:1]] if opponents and not others else []
        has_sides = (players and not own) or self.keeper
        self.sides = players + opponents if has_sides else []
        self.losers = sheet.having("loser") + ([] if has_sides or players else opponents)
        # How many seats the first side has, if the second is the opponents.
        self.first_side = len(players) + len(self.keeper) if opponents and has_sides else 0

        lists = self.sides if len(self.sides) == 1 and not self.keeper else []
        self.names = NameCells(self.sides + self.losers + named, lists, reading.partners)
        self.row_each = self._has_a_row_for_each_side(lists)
        self.unnumbered = self.row_each and not sheet.having("number", "id")
        self.players = self.names.under(self.sides) | {key(name) for (name,) in self.owners}
        names_a_player = not self.players.isdisjoint(self.names.under(self.winners))
        if self.row_each and self.winners and not names_a_player:
            self.winners, self.values = [], self.winners[:1]
        elif not self.winners and len(self.values) == 1 and not self.row_each:
            self.winners, self.values = self.values, []
        seats = [heading_words.seat(column.heading) for column in self.sides]
        by_seat = {heading_words.seat(column.heading): column for column in self.values}
        if len(by_seat) == len(self.values) and sorted(seats) == sorted(by_seat):
            self.values = [by_seat[seat] for seat in seats]

        if not (self.winners or own or (self.sides and self.values)):
            raise Unreadable(_why_no_results(sheet))

    @property
    def deciding(self) -> list[Column]:
        return self.sides + self.losers + self.winners + self.values + self.draws

    def _has_a_row_for_each_side(self, lists: list[Column]) -> bool:
        if not self.sides or self.first_side or self.losers:
            return False
        if len(self.values) == 1 and not self.winners and self.values[0].mostly(words.number):
            return bool(lists) or self.values[0].role == "place"
        return any(not it.mostly(lambda cell: self.names.of(cell, lists[0])[1:]) for it in lists)


def _names_winners(column: Column, meanings: Mapping[str, str]) -> bool:
    """Whether it holds names, rather than marks that say how a side did."""
    marks = {meanings.get(key(cell)) or words.meaning(cell) for cell in column.cells if cell[1:]}
    return not (marks & {"win", "loss"} or column.mostly(words.is_result))


def _why_no_results(sheet: Worksheet) -> str:
    if sheet.having("player") and "wins" in map(words.plain, sheet.headings):
        return _(
            "The file has totals, not a row for each game. Start a table and carry the score over"
            " in its settings."
        )
    return _("The file does not say who won.")
