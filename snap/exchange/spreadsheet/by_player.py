"""Sheets with a column for each player, or a row for each player in each game."""

from collections import Counter
from statistics import median

from snap.exchange.log import Log, Options, Unreadable, quoted, unused_name
from snap.exchange.spreadsheet import marks, numbers, words
from snap.exchange.spreadsheet.columns import Column, Worksheet
from snap.exchange.spreadsheet.grid import SheetRow
from snap.exchange.spreadsheet.row_games import PlayerCells, RowGames
from snap.exchange.spreadsheet.spelling import key
from snap.exchange.spreadsheet.words import Mark
from snap.names import listed, tidy

_WINS = (Mark.WIN, Mark.CROSS)


def player_columns(sheet: Worksheet) -> list[Column]:
    unknown = [column for column in sheet.having("") if column.heading]
    headings = {key(column.heading) for column in unknown}
    columns = [
        column
        for column in unknown
        if column.mostly(words.is_value)
        # `Mia` beside `Mia score` is one player.
        and not (words.player_heading(column.heading)[1] and _name(column) in headings)
    ]
    marked = [column for column in columns if column.mostly(words.mark, 0.75)]
    if len(marked) > 1:
        digits = any(words.number(value) is not None for it in marked for value in it.values)
        columns = [it for it in columns if it in marked or (digits and _typical(it) <= 3)]
    if columns and all(map(_only_wins, columns)):  # Then one who never won has an empty column.
        columns = [column for column in unknown if column in columns or not column.values]
    return [column for column in columns if not _always_yes(column, columns, sheet.rows)]


def by_column(sheet: Worksheet, columns: list[Column], options: Options, log: Log) -> RowGames:
    taken = Counter[str]()
    headings = [words.player_heading(column.heading) for column in columns]
    names = tuple(unused_name(tidy(name), taken) for name, _ in headings)
    if unused := [c.heading for c in sheet.having("") if c.heading and c not in columns]:
        log.remark(f"Columns not taken for players: {listed(map(quoted, unused[:10]))}.")
    indexes, draw = [column.index for column in columns], sheet.index("draw")
    lines = [
        PlayerCells(row, names, ("draw",) * len(names))
        if draw is not None and words.mark(row.cell(draw)) in _WINS
        else PlayerCells(row, names, tuple(map(row.cell, indexes)))
        for row in sheet.rows
    ]
    lone = len(lines) == 1 and not sheet.having("date")
    return _read(lines, options.numbers or numbers.meaning(lines, headings[0][1], lone=lone), log)


def by_row(sheet: Worksheet, options: Options, log: Log) -> RowGames:
    """A game's rows follow one another, and share its date and number."""
    player = sheet.index("players")
    column = (sheet.having("result", "winner") or sheet.having("place") or sheet.having("score"))[0]
    blank = "0" if _only_wins(column) else ""
    shared = [it.index for it in sheet.having("date", "time", "game", "number", "id")]
    games: list[dict[str, SheetRow]] = []
    above = [""] * len(shared)
    for row in sheet.rows:
        here = [row.cell(index) or last for index, last in zip(shared, above, strict=True)]
        if not games or here != above or key(row.cell(player)) in games[-1]:
            games.append({})
        games[-1][key(row.cell(player))], above = row, here
    if len(games) == 1 and not shared:
        raise Unreadable(numbers.ONLY_TOTALS)
    lines = [
        PlayerCells(
            rows[0],
            tuple(row.cell(player) for row in rows),
            tuple(row.cell(column.index) or blank for row in rows),
        )
        for rows in (list(game.values()) for game in games)
    ]
    log.remark("Each row is one player’s part in a game.")
    said = {"place": "lowest", "score": "highest"}.get(column.role, "")
    return _read(lines, options.numbers or said or numbers.meaning(lines, ""), log)


def _read(lines: list[PlayerCells], meaning: str, log: Log) -> RowGames:
    return numbers.read(lines, meaning, log) if meaning else marks.read(lines, log)


def _name(column: Column) -> str:
    return key(words.player_heading(column.heading)[0])


def _typical(column: Column) -> float:
    return median(words.number(cell) or 0 for cell in column.values.elements())


def _only_wins(column: Column) -> bool:
    return all(words.mark(value) in (*_WINS, Mark.ABSENT) for value in column.values)


def _always_yes(column: Column, columns: list[Column], rows: list[SheetRow]) -> bool:
    """A column such as `Fun`, which says yes on rows that all have another winner."""
    others = [other.index for other in columns if other is not column]
    if len(others) < 2 or len(rows) < 3 or column.values.total() < len(rows):
        return False
    return column.mostly(lambda cell: words.mark(cell) in _WINS, 1) and all(
        any(words.mark(row.cell(other)) is Mark.WIN for other in others) for row in rows
    )
