"""The sums that people put under and beside their games."""

from dataclasses import replace

from snap.exchange.spreadsheet import heading_words, words
from snap.exchange.spreadsheet.grid import SheetRow
from snap.exchange.spreadsheet.worksheet import Column, Worksheet


def without_totals(sheet: Worksheet) -> Worksheet:
    """Without rows that are labelled as totals, that add up the rest, or that are a last tally."""
    columns = sheet.columns[: len(sheet.columns) - len(sheet.side_table)]
    labelled = set()
    for column in columns[:5]:
        labels = {cell for cell in column.cells if not cell[0].isdigit() and words.is_total(cell)}
        is_notes = heading_words.role(column.heading) == "skip"
        for row in sheet.rows if labels else ():
            cell = row.cell(column.index)
            if cell in labels and (row.filled[0] == cell or not is_notes) and not _has_marks(row):
                labelled.add(row.number)
    rows = [row for row in sheet.rows if row.number not in labelled]
    end, last_total = len(rows), max(labelled, default=0)
    while end > 1 and _is_a_tally(rows[end - 1], rows[0], columns, last_total):
        end -= 1
    if end < len(rows) and rows[end].number > rows[end - 1].number + 1:
        rows = rows[:end]
    if len(rows) > 2 and _adds_up(rows[-1], rows[:-1]):
        rows = rows[:-1]
    return replace(sheet.only(rows), last_total=last_total)


def _has_marks(row: SheetRow) -> bool:
    """Among marks, `wins` is one too."""
    marks = sum(cell.isalpha() and bool(words.meaning(cell)) for cell in row.filled)
    return marks > 1 and not heading_words.role(row.filled[0])


def _is_a_tally(row: SheetRow, game: SheetRow, columns: list[Column], last_total: int) -> bool:
    """Whether it is a name and its numbers, where a game has other things."""
    name, *numbers = [it.index for it in columns if row.cell(it.index)] or [0]
    if not numbers or words.is_data(row.cell(name)):
        return False
    if any(words.number(row.cell(index).rstrip("%")) is None for index in numbers):
        return False
    if 0 < last_total < row.number and name > columns[0].index:
        return True
    headed = any(it.heading and it.index == numbers[0] for it in columns)
    usual = game.cell(numbers[0]) or "0" * headed
    return words.is_data(game.cell(name)) or not words.is_value(usual)


def _adds_up(last: SheetRow, above: list[SheetRow]) -> bool:
    sums = {index: words.number(cell) for index, cell in enumerate(last.cells) if cell}
    lacks_a_date = not last.cell(0) and all(row.cell(0) for row in above)
    if len(sums) < 2 or None in sums.values() or not (lacks_a_date or set(sums.values()) - {0, 1}):
        return False
    return all(total == sum(_worth(row.cell(at)) for row in above) for at, total in sums.items())


def _worth(cell: str) -> float:
    return words.number(cell) or words.meaning(cell) == "win" or cell.lower() == "x"
