"""Guesses each column's role: from its heading, and where that says nothing, from its cells."""

import re
from collections.abc import Callable
from itertools import islice, pairwise
from statistics import median

from snap.exchange.dates import is_date, is_time, parse
from snap.exchange.spreadsheet import heading_words, words
from snap.exchange.spreadsheet.grid import SheetRow
from snap.exchange.spreadsheet.spelling import bare, key, split
from snap.exchange.spreadsheet.words import WINS, Mark
from snap.exchange.spreadsheet.worksheet import Column, Worksheet
from snap.play.sessions.sessions import MOST_PLAYERS

NAMES = ("player", "opponent", "loser")
RESULTS = ("winner", "result", "score", "place")
# Of columns whose cells are compared with each other's.
MOST_COMPARED = 30
_COUNT = re.compile(r"(?i)((game|round|match) ?|#)?\d+\.?")


def by_headings(sheet: Worksheet) -> None:
    """The roles that are enough to tell games from totals and notes. Others are left empty."""
    for column in sheet.columns:
        column.role = heading_words.role(column.heading)
    for column in sheet.columns:
        column.role = _checked_role(column, sheet)
    for column in _side_table(sheet):
        column.role = "skip"
    for column in sheet.having("")[:6]:
        if not sheet.having("date") and column.mostly(is_date, 0.6):
            column.role = "date"
    # A list of names runs on into columns with no heading.
    lists = ("loser", "player") if len(sheet.having("player")) == 1 else ("loser",)
    for left, column in pairwise(sheet.columns):
        unheaded = not column.heading and not column.role and column.index == left.index + 1
        if unheaded and left.role in lists and not column.mostly(words.is_value):
            column.role = left.role


def by_cells(sheet: Worksheet) -> None:
    """Given only the rows that may be games, find the players and results still lacking."""
    if not sheet.has_headings:
        _without_headings(sheet)
    elif not sheet.having(*NAMES):
        _find_players(sheet)
    own, names, results = _own_columns(sheet), sheet.having(*NAMES), sheet.having(*RESULTS)
    if sheet.having("winner") or (results and (names or len(own) < 2)):
        own = [] if names else _beside_a_winner(sheet)
    elif len(own) > 1:
        _give("skip", results)
    _give("own", own if len(own) > 1 else [])
    if len(sheet.having("winner")) == 1 < len(sheet.having("loser")) == len(names):
        _give("opponent", names)  # Second and third place are not a team.
    if not sheet.has_a_row_each:
        _give("number", [it for it in sheet.having("id") if len(it.cells) < it.cells.total()])


def _without_headings(sheet: Worksheet) -> None:
    """Two names and a result, or players and their winner, or winners alone."""
    full = [it for it in sheet.having("") if it.cells.total() * 2 >= len(sheet.rows)]
    full = full[:MOST_COMPARED]
    results = [c for c in full if c.mostly(words.is_result)]
    texts = [column for column in full if column not in results]
    if winner := next((it for it in reversed(texts) if share_among(it, texts, sheet) >= 0.8), None):
        winner.role = "winner"
        _give("player", [it for it in texts if share_among(winner, [it], sheet) >= 0.01])
    elif len(texts) >= 2 and results:
        before = [column for column in texts if column.index < results[-1].index]
        marks = [column for column in results if column.mostly(words.mark, 0.8)]
        _give("player", before[-2:] if len(before) > 1 else texts[:2])
        paired = len(results) == 2 and len(marks) != 1
        _give("score" if paired else "result", results if paired else (marks or results)[:1])
    elif len(texts) == 1 and not results:
        names = {bare(name) for name in texts[0].cells}
        if sheet.having("date") or len(names) <= min(MOST_PLAYERS, texts[0].cells.total() - 1):
            texts[0].role = "winner"


def text_columns(sheet: Worksheet, is_data: Callable[[str], bool]) -> list[Column]:
    """The first columns with no role that may hold names."""
    found = (it for it in sheet.having("") if it.cells and not it.mostly(is_data))
    return list(islice(found, MOST_COMPARED))


def share_among(column: Column, others: list[Column], sheet: Worksheet) -> float:
    """In what share of the rows its names are among the names in the other columns."""
    others = [other for other in others if other is not column]
    rows = [row for row in sheet.sample if not words.mark(row.cell(column.index) or "-")]
    among = sum(names_in(row, [column]) <= names_in(row, others) for row in rows)
    return among / max(len(rows), 1)


def names_in(row: SheetRow, columns: list[Column]) -> set[str]:
    return {bare(name) for column in columns for name in split(row.cell(column.index))}


def _give(role: str, columns: list[Column]) -> None:
    for column in columns:
        column.role = role


def _checked_role(column: Column, sheet: Worksheet) -> str:
    """A heading can mean several things, and the cells below it tell which."""
    role, plain = column.role, words.plain(column.heading)
    counts = column.mostly(_COUNT.fullmatch)
    if role in ("date", "time", "month") and column.mostly(is_date):
        return "date"
    if role == "date" and not (counts and sheet.having("month")):
        unsure = not column.cells or "date" not in plain
        return "date" if not unsure or column.mostly(parse) else "number" if counts else "skip"
    if role == "time" and not column.mostly(is_time):
        return "skip"
    if plain in ("first", "second") and any(c.mostly(words.mark) for c in sheet.having("result")):
        return "player"
    if role == "game" and counts:
        return "number"
    if (plain in ("victor", "champ") or role in NAMES) and column.mostly(words.is_value, 0.9):
        # Victor may be a player, and so may Player 1. But marks under Players only count them.
        return "skip" if role in NAMES and not heading_words.is_seat(plain) else ""
    if not role and column.mostly(is_time):
        return "time"
    if not role and column.heading.endswith("?") and not heading_words.owner(column.heading)[1]:
        return "skip"
    start = [words.number(row.cell(0)) for row in sheet.rows[:3]]
    counts_rows = column.index == 0 and not column.heading and start in ([0, 1, 2], [1, 2, 3])
    return "number" if counts_rows else role


def _side_table(sheet: Worksheet) -> list[Column]:
    """People add up their games in a small table, a blank column to the right of them."""
    marked = {column for column in sheet.having("") if column.mostly(words.is_value)}
    sums = {column for column in sheet.columns if words.is_total(column.heading)}
    long = {column for column in sheet.columns if column.cells.total() * 2 > len(sheet.rows)}
    for gap, (left, right) in enumerate(pairwise(sheet.columns), start=1):
        games, side = sheet.columns[:gap], sheet.columns[gap:]
        players = marked.intersection(games)
        complete = len(players) > 1 or any(column.role in RESULTS for column in games)
        apart = sheet.has_headings and right.index > left.index + 1
        small = sums.intersection(side) or not (players or long.intersection(side))
        if apart and complete and small and all(column.role != "date" for column in side):
            return side
    return []


def _find_players(sheet: Worksheet) -> None:
    """Players may stand under headings that we do not know, such as `Present`, or `A` and `B`."""
    texts = text_columns(sheet, words.is_value)
    for winner in (sheet.having("winner") or sheet.having("result"))[:1]:
        lists = [column for column in texts if column.mostly(lambda cell: len(split(cell)) > 1)]
        _give("player", [it for it in lists if share_among(winner, [it], sheet) >= 0.8])
    deciding = sheet.having("winner", "result")
    if not deciding or len(texts) != 2 or sheet.having("player"):
        return
    if deciding[0].mostly(words.is_value) or share_among(deciding[0], texts, sheet) >= 0.8:
        _give("player", texts)


def _own_columns(sheet: Worksheet) -> list[Column]:
    """Columns of marks or numbers that are headed by a player's name."""
    unknown = [column for column in sheet.having("") if column.heading]
    headings = {key(column.heading) for column in unknown}
    # `Mia` beside `Mia score` is one player.
    columns = [
        column
        for column, (name, meaning) in ((it, heading_words.owner(it.heading)) for it in unknown)
        if column.mostly(words.is_value) and not (meaning and key(name) in headings)
    ]
    marked = [column for column in columns if column.mostly(words.mark, 0.75)]
    if len(marked) > 1:
        digits = any(words.number(cell) is not None for it in marked for cell in it.cells)
        columns = [it for it in columns if it in marked or (digits and _typical(it) <= 3)]
    if columns and all(words.only_wins(column.cells) for column in columns):
        # Then one who never won has an empty column.
        columns = [column for column in unknown if column in columns or not column.cells]
    # A column such as `Fun` says yes on rows that all have another winner.
    full = [it for it in columns if it.cells.total() == len(sheet.rows) > 2 < len(columns)]
    always = [it for it in full if it.mostly(lambda cell: words.mark(cell) in WINS, 1)][:10]
    return [it for it in columns if it not in always or not _others_win(it, columns, sheet)]


def _typical(column: Column) -> float:
    return median(words.number(cell) or 0 for cell in column.cells.elements())


def _others_win(column: Column, columns: list[Column], sheet: Worksheet) -> bool:
    others = [other.index for other in columns if other is not column]
    return all(Mark.WIN in map(words.mark, map(row.cell, others)) for row in sheet.rows)


def _beside_a_winner(sheet: Worksheet) -> list[Column]:
    """Each player may have a column of scores or ticks there too."""
    cells = (cell for column in sheet.having("winner", "result") for cell in column.cells)
    columns: dict[str, Column] = {}
    for column in sheet.having(""):
        if column.heading and column.mostly(words.is_value):
            columns.setdefault(bare(heading_words.owner(column.heading)[0]), column)
    known = any(bare(name) in columns for cell in cells for name in split(cell))
    return list(columns.values()) if known else []
