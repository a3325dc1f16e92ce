"""Ticks, crosses, W and L, 1 and 0 under players' names."""

from functools import cache

from snap.exchange.log import Log, quoted
from snap.exchange.spreadsheet import words
from snap.exchange.spreadsheet.row_games import PlayerCells, RowGame, RowGames
from snap.exchange.spreadsheet.words import Mark


def read(lines: list[PlayerCells], log: Log) -> RowGames:
    distinct = {line.cells for line in lines}
    rows = [[words.mark(cell) for cell in cells if cell] for cells in distinct if any(cells)]
    found = {mark for row in rows for mark in row}
    # A cross, a dash and a blank each mean a loss only where nothing else does.
    means: dict[Mark | None, Mark] = {Mark.CROSS: Mark.WIN}
    if Mark.LOSS in found:
        blank_loses = False
    elif any(Mark.WIN in row and Mark.CROSS in row for row in rows):
        means[Mark.CROSS], blank_loses = Mark.LOSS, False
        log.remark("A cross is a loss.")
    elif Mark.ABSENT in found and all(len(row) > 1 for row in rows):
        means[Mark.ABSENT], blank_loses = Mark.LOSS, False
        log.remark("A dash is a loss.")
    else:
        blank_loses = True
        log.remark("Only wins are marked, so a blank is a loss.")

    @cache
    def outcome(names: tuple[str, ...], cells: tuple[str, ...]) -> RowGame | str:
        marks = {}
        for name, cell in zip(names, cells, strict=True):
            mark = words.mark(cell)
            if cell and not mark:
                return f"{quoted(cell)} for {name} is not a win, a loss or a draw"
            marks[name] = means.get(mark, mark)
        here = tuple(name for name, mark in marks.items() if mark is not Mark.ABSENT)
        marked = tuple(name for name in here if marks[name])
        winners = tuple(name for name in marked if marks[name] is Mark.WIN)
        if len(marked) > 1 and not blank_loses:
            return RowGame(marked, winners)
        if winners or Mark.DRAW in marks.values():
            return RowGame(here, winners, assumed=True)
        return "it has a loser and nobody else" if marked else "it has no result"

    return ((row, outcome(names, cells)) for row, names, cells in lines)
