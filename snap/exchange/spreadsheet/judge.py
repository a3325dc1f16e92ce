"""Who won, where each side has a mark or a number. The whole sheet shows what those mean."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple

from django.utils.translation import gettext as _

from snap.exchange.checks import quoted
from snap.exchange.log import Log, Unreadable
from snap.exchange.reading import MEANINGS, Choice
from snap.exchange.spreadsheet import vocabulary, words
from snap.exchange.spreadsheet.grid import SheetRow
from snap.exchange.spreadsheet.words import Mark
from snap.exchange.spreadsheet.worksheet import Column, Worksheet

Names = tuple[str, ...]

# The winners of a row that says `Both`, until its players are known.
EVERYONE = ("",)
_LIKELY_WINS_A_DAY = 12
_MOST_WINS_A_ROW = 10_000
_POINTS: dict[Mark | None, float] = {Mark.WIN: 1, Mark.CROSS: 1, Mark.LOSS: 0, Mark.DRAW: 0.5}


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


class NoResult(Unreadable):
    """A row that is waiting to be filled in, which says nothing against the reading."""

    def __init__(self) -> None:
        super().__init__(_("it has no result"))


def only_totals() -> Unreadable:
    return Unreadable(
        _(
            "The file has totals, not a row for each game. Start a table and carry the score over"
            " in its settings."
        )
    )


class Judge:
    def __init__(self, sheet: Worksheet, values: list[Column], log: Log, *, row_each: bool) -> None:
        self.sheet, self.log, self.row_each = sheet, log, row_each
        self.column = values[0] if values else Column(0, "", Counter(), "score")
        # Scores that stand beside their players' names must all be there.
        self.strict = self.column.role != "own" and not row_each
        self.blank = "0" if row_each and words.only_wins(self.column.cells) else ""
        self.totals: dict[Names, float] = {}

    def decide(self, found: list[tuple[SheetRow, RowGame | Unreadable]]) -> Found:
        waiting = {row: it for row, it in found if isinstance(it, RowGame) and it.winners is None}
        from_zero = len(waiting) > 2 and all(it.cells.count("0") == 1 for it in waiting.values())
        self.zero_is_no_place = self.column.role == "place" and not from_zero
        meaning = self._meaning(waiting) if waiting else "highest"
        judge = self._by_marks(waiting.values()) if meaning == "marks" else None
        judge = judge or (lambda game: self._by_numbers(game, meaning))
        judge = judge if meaning == "totals" else cache(judge)
        for row, game in found:
            try:
                if isinstance(game, Unreadable) or game.winners is not None:
                    yield row, game
                elif self.row_each or game.cells:
                    yield from ((row, it) for it in judge(game))
                else:
                    raise Unreadable(_("it needs two players or more, each with a score"))
            except Unreadable as reason:
                yield row, reason

    def _meaning(self, games: dict[SheetRow, RowGame]) -> str:
        cells = Counter(cell for game in games.values() for cell in game.cells if cell)
        larger = {it: n for it in cells if (n := words.number(it)) and not words.mark(it)}
        told, role = self.log.reading.numbers, self.column.role
        said = vocabulary.owner(self.column.heading)[1] if role == "own" else ""
        lone = len(games) == 1 and not self.sheet.having("date", "time", "game", "number", "id")
        if lone and (
            self.row_each or (role == "own" and larger and said != "highest" and not told)
        ):
            raise only_totals()
        slips, unsure = sum(cells[cell] for cell in larger), False
        if self.strict or role in ("score", "place"):
            meaning = "lowest" if role == "place" else "highest"
        elif not larger:
            meaning = "marks"
        elif (steps := set(_steps(games.values()))) <= {0, 1} or said:
            meaning = "totals" if steps <= {0, 1} else said
        elif slips * 50 < cells.total() or (slips == 1 and cells.total() > 8):
            meaning = "marks"  # A slip of the finger among marks, which leaves out its row.
        else:
            few = {cell for cell, n in larger.items() if n in range(_LIKELY_WINS_A_DAY + 1)}
            rising = len(games) > 2 and min(steps) >= 0
            meaning = "" if rising or len(few) == len(larger) else "highest"
            unsure = any(few >= larger.keys() & game.cells != set() for game in games.values())
        meaning = told or meaning
        numbers = larger.keys() or {cell for cell in cells if words.number(cell) is not None}
        if row := next((row for row, game in games.items() if numbers & {*game.cells}), None):
            question = _("What are the numbers, such as %(cells)s in row %(number)s?")
            if row.number < 0:
                question = _("What are the numbers, such as %(cells)s in column %(number)s?")
            example = quoted(", ".join(filter(None, games[row].cells)))
            question %= {"cells": example, "number": abs(row.number)}
            self.log.note(Choice("numbers", question, MEANINGS, meaning, unsure and not told))
        if meaning and meaning != "marks":
            self.log.remark(_("The numbers are read as “%(what)s”.") % {"what": MEANINGS[meaning]})
        return meaning or "highest"

    def _by_marks(self, games: Iterable[RowGame]) -> Callable[[RowGame], list[RowGame]]:
        distinct = {tuple(cell or self.blank for cell in game.cells) for game in games}
        rows = [[words.mark(cell) for cell in cells if cell] for cells in distinct if any(cells)]
        found = set(chain(*rows))
        # A cross, a dash and a blank each mean a loss only where nothing else does.
        means: dict[Mark | None, Mark] = {Mark.CROSS: Mark.WIN}
        blank_loses = False
        if Mark.LOSS in found:
            pass
        elif any(Mark.WIN in row and Mark.CROSS in row for row in rows):
            means[Mark.CROSS] = Mark.LOSS
            self.log.remark(_("A cross is a loss."))
        elif Mark.ABSENT in found and all(len(row) > 1 for row in rows):
            means[Mark.ABSENT] = Mark.LOSS
            self.log.remark(_("A dash is a loss."))
        else:
            blank_loses = True
            self.log.remark(_("Only wins are marked, so a blank is a loss."))

        def judge(game: RowGame) -> list[RowGame]:
            marks = {}
            for side, cell in zip(game.sides, game.cells, strict=False):
                mark = words.mark(cell or self.blank)
                if cell and not mark:
                    reason = _("%(cell)s for %(name)s is not a win, a loss or a draw")
                    raise Unreadable(reason % {"cell": quoted(cell), "name": side[0]})
                marks[side] = means.get(mark, mark)
            here = tuple(side for side, mark in marks.items() if mark is not Mark.ABSENT)
            marked = tuple(side for side in here if marks[side])
            winners = tuple(chain(*(side for side in marked if marks[side] is Mark.WIN)))
            if len(marked) > 1 and not blank_loses:
                return [RowGame(marked, winners)]
            if winners or Mark.DRAW in marks.values():
                return [RowGame(here, winners, assumed=True)]
            raise Unreadable(_("it has a loser and nobody else")) if marked else NoResult()

        return judge

    def _by_numbers(self, game: RowGame, meaning: str) -> list[RowGame]:
        numbers: list[tuple[Names, float]] = []
        for side, cell in zip(game.sides, game.cells, strict=False):
            number = words.number(cell or self.blank)
            if number is None and self.strict:
                number = _POINTS.get(words.mark(cell))
            if number is not None:
                unplaced = number == 0 and self.zero_is_no_place and meaning == "lowest"
                numbers.append((side, math.inf if unplaced else number))
            elif self.strict:
                raise Unreadable(_("it needs two players or more, each with a score"))
            elif cell and words.mark(cell) is not Mark.ABSENT:
                reason = _("%(cell)s for %(name)s is not a number")
                raise Unreadable(reason % {"cell": quoted(cell), "name": side[0]})
        if not numbers:
            raise NoResult
        if meaning in ("wins", "totals"):
            wins = {side: number - self.totals.get(side, 0) for side, number in numbers}
            self.totals.update(numbers if meaning == "totals" else ())
            return _one_each(wins, game.sides, shared=meaning == "totals")
        if len(numbers) == 1:
            raise Unreadable(_("only one player has a score"))
        sides, scores = zip(*numbers, strict=True)
        best = min(scores) if meaning == "lowest" else max(scores)
        # Some who share the best score share the win, but if all do it is a draw.
        won = [side for side, score in numbers if score == best]
        winners = tuple(chain(*won)) if len(won) < len(sides) else ()
        return [RowGame(sides, winners, tuple(map(str, scores)) if meaning == "highest" else ())]


def _steps(games: Iterable[RowGame]) -> Iterator[float]:
    """How much each side's number changes from one row to the next."""
    latest: dict[Names, float] = {}
    for game in games:
        for side, cell in zip(game.sides, game.cells, strict=False):
            if (number := words.number(cell)) is not None:
                yield number - latest.get(side, 0)
                latest[side] = number


def _one_each(
    wins: dict[Names, float], everyone: tuple[Names, ...], *, shared: bool
) -> list[RowGame]:
    """A game for each win. With `shared`, totals that rise by one together are one game."""
    if any(n % 1 or n < 0 for n in wins.values()) or sum(wins.values()) > _MOST_WINS_A_ROW:
        raise Unreadable(_("its numbers are not a count of games won"))
    if not any(wins.values()):
        raise Unreadable(_("it adds no win"))
    game = RowGame(everyone if len(wins) == 1 else tuple(wins), (), assumed=len(wins) == 1)
    if shared and max(wins.values()) == 1:
        return [game._replace(winners=tuple(chain(*filter(wins.get, wins))))]
    # The order is not known, so spread each side's wins out rather than invent a long run.
    turns = sorted(((k + 0.5) / n, side) for side, n in wins.items() for k in range(int(n)))
    return [game._replace(winners=side) for _turn, side in turns]
