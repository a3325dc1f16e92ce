"""Signs that a proposed reading is wrong."""

from itertools import islice

from django.utils.translation import gettext as _

from snap.exchange.checks import quoted
from snap.exchange.dates import is_date
from snap.exchange.reading import Choice
from snap.exchange.spreadsheet import proposer, vocabulary, words
from snap.exchange.spreadsheet.spelling import bare, split
from snap.exchange.spreadsheet.worksheet import Column, Worksheet
from snap.names import listed


def about_columns(question: str, *, grave: bool = True) -> Choice:
    return Choice("columns", question, {}, "" if grave else "as proposed", unsure=True)


def passed_over(sheet: Worksheet) -> Choice | None:
    """Columns of players and winners share their names, so such columns should not be left out.

    Where the doubt is grave, they are proposed as players for a person to check.
    """
    texts = [it for it in sheet.having("") if it.cells and not it.mostly(_is_data)][:30]
    read = sheet.having("winner", "result", *proposer.NAMES)[:30]
    names = {column: _names(column) for column in (*texts, *read)}
    own = {bare(vocabulary.owner(column.heading)[0]) for column in sheet.having("own")}
    players = own.union(*(names[column] for column in read))

    def adds_players(column: Column) -> bool:
        others = set[str]().union(*(names[it] for it in names if it is not column))
        if len(names[column] & others) * 2 < len(names[column]):
            return False
        everyone_plays = (own or len(players) == 2) and names[column] <= players
        return not everyone_plays and proposer.share_among(column, read, sheet) < 0.9

    if not (missed := list(filter(adds_players, texts))):
        return None
    grave = len(missed) > 1 or not proposer.share_among(missed[0], read, sheet)
    if sheet.having(*proposer.NAMES) and not sheet.has_a_row_each:
        # With both sides named, they may be a referee, or the teams that the players picked.
        related = [it for it in missed if players & {*names[it], *words.plain(it.heading).split()}]
        grave = len(related) > 1
    if grave:
        for column in sheet.having("own"):
            column.role = "score"
        for column in missed:
            column.role = "player"
        if not sheet.having("winner") and proposer.share_among(missed[-1], missed, sheet) >= 0.8:
            missed[-1].role = "winner"
    columns = listed(quoted(it.heading or it.examples) for it in missed)
    said = _("Some columns may hold players’ names: %(columns)s. Check what is in each column.")
    return about_columns(said % {"columns": columns}, grave=grave)


def _is_data(cell: str) -> bool:
    return words.is_result(cell) or is_date(cell)


def _names(column: Column) -> set[str]:
    cells = (cell for cell in islice(column.cells, 200) if not words.is_value(cell))
    return {bare(name) for cell in cells for name in split(cell)}
