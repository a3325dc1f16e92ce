"""Columns with no headings, or unknown ones, which are known only by what they hold."""

from snap.exchange.log import Log, Unreadable
from snap.exchange.spreadsheet import words
from snap.exchange.spreadsheet.columns import Column, Worksheet
from snap.exchange.spreadsheet.spelling import bare, split
from snap.writes.sessions import MOST_PLAYERS


def name_columns(sheet: Worksheet, log: Log) -> None:
    """Give roles to two names and a result, to players and their winner, or to winners alone."""
    rows = len(sheet.rows)
    full = [column for column in sheet.having("") if column.values.total() * 2 >= rows]
    results = [c for c in full if c.mostly(lambda v: words.is_value(v) or words.scoreline(v))]
    texts = [column for column in full if column not in results]
    winner = next((column for column in reversed(texts) if _is_winner(column, texts, sheet)), None)
    if winner:
        winner.role = "winner"
        for column in [column for column in texts if column is not winner][:MOST_PLAYERS]:
            if _is_winner(winner, [column], sheet, share=0.01):
                column.role = "seat"
    elif len(texts) >= 2 and results:
        before = [column for column in texts if column.index < results[-1].index]
        marks = [column for column in results if column.mostly(words.mark, 0.8)]
        for column in before[-2:] if len(before) > 1 else texts[:2]:
            column.role = "seat"
        if len(results) == 2 and len(marks) != 1:
            results[0].role = results[1].role = "score"
        else:
            (marks or results)[0].role = "result"
    elif len(texts) == 1 and not results and (sheet.having("date") or _repeats(texts[0])):
        texts[0].role = "winner"
        log.remark("The file has no headings, so its names are taken to be the winners.")
    else:
        raise Unreadable(
            "The file does not say who won. Add a first row of headings, such as Date, Winner"
            " and Players."
        )


def find_players(sheet: Worksheet) -> None:
    """Players may stand under headings that we do not know, such as `Present`, or `A` and `B`."""
    texts = [c for c in sheet.having("") if c.values and not c.mostly(words.is_value)]
    for winner in sheet.having("winner")[:1]:
        for column in texts:
            lists = column.mostly(lambda cell: len(split(cell)) > 1)
            if lists and _is_winner(winner, [column], sheet):
                column.role = "players"
    if len(texts) == 2 and not sheet.having("players"):
        said = sheet.having("winner", "result")[:1]
        if any(c.mostly(words.is_value) or _is_winner(c, texts, sheet) for c in said):
            texts[0].role = texts[1].role = "seat"


def _is_winner(column: Column, texts: list[Column], sheet: Worksheet, share: float = 0.8) -> bool:
    """Whether its names keep turning up among the other names of the same row."""
    others = [other.index for other in texts if other is not column]
    rows = [row for row in sheet.rows[:200] if not words.mark(row.cell(column.index) or "-")]
    among = sum(
        {bare(name) for name in split(row.cell(column.index))}
        <= {bare(name) for other in others for name in split(row.cell(other))}
        for row in rows
    )
    return among > 0 and among >= share * len(rows)


def _repeats(column: Column) -> bool:
    names = {bare(name) for name in column.values}
    return len(names) <= MOST_PLAYERS and len(names) < column.values.total()
