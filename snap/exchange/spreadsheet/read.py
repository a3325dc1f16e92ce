"""The one way into this package: picks the sheets that hold games, and reads each."""

from collections.abc import Callable, Iterable

from django.utils.translation import gettext as _

from snap.exchange.checks import checked_kind, quoted
from snap.exchange.keys import digest
from snap.exchange.limits import figure
from snap.exchange.log import Log, Unreadable
from snap.exchange.reading import EVERY_SHEET, Choice, ReadColumn
from snap.exchange.spreadsheet import delimited, doubts, guess_roles, own_export, rows, words, xlsx
from snap.exchange.spreadsheet.games import SheetGames, add_games
from snap.exchange.spreadsheet.grid import Collector, SheetRow
from snap.exchange.spreadsheet.headings import could_be_headings
from snap.exchange.spreadsheet.meanings import NoResult
from snap.exchange.spreadsheet.results import read_results
from snap.exchange.spreadsheet.spelling import key
from snap.exchange.spreadsheet.worksheet import Worksheet
from snap.rules.house import SLAPJACK, SNAP
from snap.text.names import listed

ZIP = b"PK\x03\x04"
# A mark to stand for each meaning while roles are guessed.
_AS_MARK = {"win": "W", "first": "W", "loss": "L", "second": "L", "draw": "½"}


def read_spreadsheet(content: bytes, log: Log) -> None:
    """Adds the games in an xlsx file, or in UTF-8 CSV or TSV, read as `log.reading` says."""
    if content.startswith(ZIP):
        cells = xlsx.sheets(content, log.limits)
    else:
        cells = {"": Collector(log.limits).collect(delimited.rows(content))}
    if not (cells := {name: lines for name, lines in cells.items() if lines}):
        raise Unreadable(_("The file is empty."))
    for name, lines in cells.items():
        if (start := own_export.heading_row(lines)) is not None:
            own_export.read(lines[start:], log)
            return _leave_out([other for other in cells if other != name], log)
    return _read_sheets(cells, log)


def _read_sheets(cells: dict[str, list[SheetRow]], log: Log) -> None:
    chosen, sheets = _chosen_sheets(cells, log)
    refusals, unclear = {}, False
    # Beside a dated log, a sheet without dates is a summary or a list of players.
    dated = [name for name in sheets if sheets[name].having("date")]
    # A person sees one sheet's columns, and what they say holds for all with the same headings.
    shown = max(dated or sheets, key=lambda name: len(sheets[name].rows))
    layout = sheets[shown].headings
    log.recall(sheets[shown].signature)
    found: dict[str, SheetGames] = {}
    for name in sorted(sheets, key=lambda name: name not in dated):
        if name not in dated and any(found[it].games for it in dated if it in found):
            break
        alike = sheets[name].headings == layout
        sheet, doubt = _with_roles(sheets[name], log, alike=alike)
        if name == shown:
            log.columns = [ReadColumn(it.heading, it.examples, it.role) for it in sheet.columns]
            log.has_headings = sheet.has_headings
        try:
            found[name] = _read_sheet(sheet, name if len(cells) > 1 else "", log, alike=alike)
        except Unreadable as refusal:
            refusals[name] = str(refusal)
        if doubt and (name in found or (alike and log.reading.columns)):
            log.note(doubt if alike else doubt._replace(taken="as proposed"))
            unclear |= not (alike or doubt.taken or found[name].games)
        log.limits.check(games=sum(len(it.games) for it in found.values()))
    if len(found) > 1:
        message = _("Games are read from the sheets %(sheets)s.")
        log.remark(message % {"sheets": listed(map(quoted, found))})
    if len(cells) > 1:
        answers = {EVERY_SHEET: _("Every sheet with games")} | {name: name for name in cells}
        taken = chosen or ("" if unclear and not log.reading.sheet else EVERY_SHEET)
        log.note(Choice("sheet", _("Which sheet holds the games?"), answers, taken))
        if (chosen or len(found) > 1) and any(it.title() in (SNAP, SLAPJACK) for it in cells):
            found = {name: it._replace(kind=checked_kind(name)) for name, it in found.items()}
    add_games(list(found.values()), log)
    _doubt_the_outcome(log, refusals.get(shown))
    _leave_out([name for name in cells if name not in found and found], log, chosen=chosen)


def _chosen_sheets(cells: dict[str, list[SheetRow]], log: Log) -> tuple[str, dict[str, Worksheet]]:
    """The name of the one sheet that a person chose, now or before, and the sheets to read."""
    if (wanted := log.reading.sheet) not in ("", EVERY_SHEET):
        if not (chosen := next((name for name in cells if key(name) == key(wanted)), "")):
            message = _("The file has no sheet named %(name)s.") % {"name": quoted(wanted)}
            others = _("Its sheets are %(sheets)s.") % {"sheets": listed(map(quoted, cells))}
            raise Unreadable(f"{message} {others}" if any(cells) else message)
        return chosen, _open({chosen: cells[chosen]}, log)
    sheets = _open(cells, log)
    for name, sheet in sheets.items():
        earlier = log.remembered.get(digest(*sheet.signature), {}).get("sheet")
        if earlier and not wanted and key(earlier) == key(name):
            return name, {name: sheet}
    return "", sheets


def _doubt_the_outcome(log: Log, refusal: str | None) -> None:
    if log.asks("keeper", "meanings"):
        return
    told = log.reading.columns or log.reading.meanings
    if not log.games:
        log.note(doubts.about_columns(refusal or log.why_no_games))
    elif not told and not any(result.won for game in log.games for result in game.results):
        spelt_out = {it.meaning if it.text[1:] else "" for it in log.words.values()} == {"draw"}
        question = _("No game has a winner. Check what is in each column.")
        log.note(doubts.about_columns(question, grave=not spelt_out))


def _leave_out(sheets: Iterable[str], log: Log, *, chosen: str = "") -> None:
    reason = _("it is not a list of games like the others")
    for name in sheets:
        where = _("Sheet %(name)s") % {"name": quoted(name)}
        log.leave_out(where, _("another sheet was chosen") if chosen else reason)


def _open(cells: dict[str, list[SheetRow]], log: Log) -> dict[str, Worksheet]:
    sheets, refusals = {}, []
    for name, lines in cells.items():
        try:
            sheets[name] = Worksheet.of(lines, log.limits)
            guess_roles.by_headings(sheets[name])
        except Unreadable as refusal:
            refusals.append(refusal)
    if not sheets:
        raise refusals[0]
    return sheets


def _with_roles(sheet: Worksheet, log: Log, *, alike: bool) -> tuple[Worksheet, Choice | None]:
    columns, headings = (log.reading.columns, log.reading.headings) if alike else ((), None)
    if headings is None and columns and could_be_headings(sheet.rows):
        headings = True
    if headings not in (None, sheet.has_headings):
        sheet = Worksheet.of(sheet.source, log.limits, headings)
        guess_roles.by_headings(sheet)
    doubt = None
    if len(columns) != len(sheet.columns):
        # Totals and notes would mislead a guess from the cells of a column that has no role yet.
        unknown = sheet.having("")
        games = sheet.only(list(rows.dated(sheet, Log(log.reading))[0])) if unknown else sheet
        games = _with_marks(games, log.reading.meanings)
        guess_roles.by_cells(games)
        doubt = doubts.about_roles(games)
        if headings is None and not sheet.has_headings and could_be_headings(sheet.rows):
            if not games.having(*guess_roles.RESULTS):
                return _with_roles(Worksheet.of(sheet.source, log.limits, True), log, alike=alike)
            if len(games.rows) > 4 and sheet.rows[0].number in (it.number for it in games.rows):
                doubt = doubt or doubts.about_columns(_("Is the first row a game?"), grave=False)
        if columns:
            message = _("The sheet has %(columns)s columns, but %(roles)s roles were given.")
            message %= {"columns": len(sheet.columns), "roles": len(columns)}
            doubt = doubts.about_columns(message)
        columns = tuple(column.role for column in games.columns)
    for column, role in zip(sheet.columns, columns, strict=True):
        column.role = role or "skip"
    return sheet, doubt


def _with_marks(sheet: Worksheet, meanings: dict[str, str]) -> Worksheet:
    """With a mark that the guesses know in place of each word whose meaning was given."""
    marks = {
        word: _AS_MARK.get(meaning, "-")
        for word, meaning in meanings.items()
        if word and not words.is_value(word)
    }
    if not marks:
        return sheet
    return sheet.only(
        [SheetRow(n, tuple(marks.get(key(it), it) for it in row)) for n, row in sheet.rows]
    )


def _read_sheet(sheet: Worksheet, name: str, log: Log, *, alike: bool) -> SheetGames:
    times, reasons = rows.dated(sheet, log)
    sheet, where = sheet.only(list(times)), _where(name)
    found = SheetGames(sheet, "", [])
    unread = 0
    for row, game in read_results(sheet, log, may_ask=alike) if times else ():
        if isinstance(game, Unreadable):
            reasons[row] = str(game)
            unread += not isinstance(game, NoResult)
        else:
            found.games.append((where(row), row, times[row], game))
            log.limits.check(games=len(found.games))
    many_unread = found.games and unread > 2 + len(found.games) / 3
    if many_unread and alike and not (log.reading.columns or log.asks("meanings")):
        message = _("%(count)s rows cannot be read this way. Check what is in each column.")
        log.note(doubts.about_columns(message % {"count": figure(unread)}))
    for row in sorted(reasons, key=lambda row: abs(row.number)):
        log.leave_out(where(row), reasons[row])
    return found


def _where(sheet: str) -> Callable[[SheetRow], str]:
    down, across, name = _("Row %(number)s"), _("Column %(number)s"), quoted(sheet)
    if sheet:
        down, across = _("%(sheet)s, row %(number)s"), _("%(sheet)s, column %(number)s")
    return lambda row: (down, across)[row.number < 0] % {"number": abs(row.number), "sheet": name}
