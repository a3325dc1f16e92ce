"""Picks the sheets that hold games, and the layout to read each by."""

from snap.exchange.log import (
    Log,
    Options,
    Unreadable,
    quoted,
)
from snap.exchange.spreadsheet import by_player, columns, headless, named, numbers, rows, words
from snap.exchange.spreadsheet.columns import Worksheet
from snap.exchange.spreadsheet.games import Found, add_games
from snap.exchange.spreadsheet.grid import SheetRow
from snap.exchange.spreadsheet.row_games import RowGames
from snap.exchange.spreadsheet.spelling import split
from snap.names import listed
from snap.rules.house import SLAPJACK, SNAP


def read(sheets: dict[str, list[SheetRow]], options: Options) -> Log:
    log = Log()
    usable: dict[str, Worksheet] = {}
    refusals: dict[str, Unreadable] = {}
    for name, cells in sheets.items():
        try:
            usable[name] = columns.find(cells)
        except Unreadable as refusal:
            refusals[name] = refusal
    # Beside a dated log, a sheet without dates is a summary or a list of players.
    dated = {name: sheet for name, sheet in usable.items() if sheet.having("date")}
    by_game = len(sheets) > 1 and any(name.title() in (SNAP, SLAPJACK) for name in sheets)
    found: dict[str, list[Found]] = {}
    for group in (dated, {name: usable[name] for name in usable if name not in dated}):
        if any(found.values()):
            break
        for name, sheet in group.items():
            try:
                found[name] = _read_sheet(sheet, name if len(sheets) > 1 else "", options, log)
            except Unreadable as refusal:
                refusals[name] = refusal
            options.limits.check_games(sum(map(len, found.values())))
    if not found:
        raise next(refusals[name] for name in (*dated, *sheets) if name in refusals)
    for name in sheets:
        if name not in found:
            log.leave_out(f"Sheet {quoted(name)}", "it is not a list of games like the others")
    if len(found) > 1:
        log.remark(f"Games are read from the sheets {listed(map(quoted, found))}.")
    add_games(found, log, sheets_name_games=by_game and len(found) > 1)
    return log


def _read_sheet(sheet: Worksheet, name: str, options: Options, log: Log) -> list[Found]:
    times, reasons, remarks = rows.dated(sheet, options)
    options.limits.check_games(len(times))
    found: list[Found] = []
    prefix = f"{quoted(name)}, " if name else ""

    def where(row: SheetRow) -> str:
        return prefix + row.place if prefix else row.place.capitalize()

    if times:
        sheet.rows = list(times)
        sheet.count_values()
        game, source_id, kind = sheet.index("game"), _ids(sheet), ""
        outcomes = _outcomes(sheet, options, log)
        layout = "names" if sheet.having("winner", "players", "seat") else "marks"
        for row, outcome in outcomes:
            kind = row.cell(game) or kind
            if isinstance(outcome, str):
                reasons[row] = outcome
                continue
            found.append(Found(where(row), times[row], kind, row.cell(source_id), layout, outcome))
            options.limits.check_games(len(found))
        log.remark(*remarks)
    for row in sorted(reasons, key=lambda row: abs(row.number)):
        log.leave_out(where(row), reasons[row])
    return found


def _outcomes(sheet: Worksheet, options: Options, log: Log) -> RowGames:
    if not sheet.has_headings:
        headless.name_columns(sheet, log)
    elif not sheet.having("players", "seat", "opponent", "loser"):
        headless.find_players(sheet)
    people = sheet.having("players", "seat", "opponent", "loser")
    results = sheet.having("winner", "result", "score", "place")
    one_each = len(people) == 1 and people[0].mostly(lambda cell: len(split(cell)) == 1, 1)
    own_results = results and all(column.mostly(words.is_value) for column in results)
    if one_each and people[0].role == "players" and own_results:
        return by_player.by_row(sheet, options, log)
    own = by_player.player_columns(sheet)
    if sheet.having("winner") or (results and (people or len(own) < 2)):
        return named.read(sheet, log)
    if len(own) > 1 and not one_each:
        return by_player.by_column(sheet, own, options, log)
    if one_each and any(words.plain(column.heading) == "wins" for column in sheet.columns):
        raise Unreadable(numbers.ONLY_TOTALS)
    headings = listed(quoted(column.heading) for column in sheet.columns[:8] if column.heading)
    raise Unreadable(
        f"The file does not say who won. Its headings are {headings}. Head a column Winner, or"
        " give each player a column of wins and losses."
    )


def _ids(sheet: Worksheet) -> int | None:
    unique = [c for c in sheet.having("id") if max(c.values.values(), default=0) == 1]
    return unique[0].index if unique else None
