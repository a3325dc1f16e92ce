"""The one way into this package: picks the sheets to read, and gives their columns roles."""

from dataclasses import replace

from django.utils.translation import gettext as _

from snap.exchange.checks import quoted
from snap.exchange.keys import digest
from snap.exchange.log import Log, Unreadable
from snap.exchange.reading import EVERY_SHEET, Answer, Question, ReadColumn
from snap.exchange.spreadsheet import certainty, delimited, own_export, propose, workbook
from snap.exchange.spreadsheet.games import add_games
from snap.exchange.spreadsheet.grid import Collector, SheetRow
from snap.exchange.spreadsheet.names import key
from snap.exchange.spreadsheet.sheet_games import SheetGames, read_sheet
from snap.exchange.spreadsheet.totals import without_totals
from snap.exchange.spreadsheet.worksheet import Worksheet
from snap.rules.house import SLAPJACK, SNAP
from snap.text.names import listed

Sheets = dict[str, list[SheetRow]]


def read_text(text: bytes, log: Log) -> None:
    """Adds the games in UTF-8 CSV or TSV, read as `log.reading` says."""
    _read({"": Collector(log.limits).collect(delimited.rows(text))}, log)


def read_workbook(content: bytes, log: Log) -> None:
    _read(workbook.sheets(content, log.limits), log)


def _read(cells: Sheets, log: Log) -> None:
    if not (cells := {name: rows for name, rows in cells.items() if rows}):
        raise Unreadable(_("The file is empty."))
    chosen, several = _chosen(cells, log), len(cells) > 1
    for name in chosen or cells:
        if (start := own_export.heading_row(cells[name])) is not None:
            log.questions.pop(("sheet", ""), None)
            return own_export.read(cells[name][start:], log)
    if not chosen:
        return None

    def opened(headings: bool | None) -> list[Worksheet]:
        found = (Worksheet.of(it * several, cells[it], log.limits, headings) for it in chosen)
        return [sheet for sheet in found if sheet.rows]

    if sheets := opened(None):
        log.recall(max(sheets, key=lambda it: len(it.rows)).signature)
    if not (sheets := sheets if log.reading.headings is None else opened(log.reading.headings)):
        raise Unreadable(_("The file has no games: there are no rows below its headings."))
    found = _read_sheets(list(map(without_totals, sheets)), log)
    by_sheet = several and any(name.title() in (SNAP, SLAPJACK) for name in cells)
    add_games(found, log, named_by_sheet=by_sheet)
    if not (log.games or log.asks("meanings", "players")):
        log.ask(Question("columns", log.why_no_games))
    return None


def _chosen(cells: Sheets, log: Log) -> list[str]:
    """The names of the sheets to read. There are none until a person chooses among several."""
    wanted = log.reading.sheet or _remembered_sheet(cells, log)
    chosen = [name for name in cells if wanted == EVERY_SHEET or key(name) == key(wanted)]
    if wanted and not chosen:
        message = _("The file has no sheet named %(name)s.") % {"name": quoted(wanted)}
        others = _("Its sheets are %(sheets)s.") % {"sheets": listed(map(quoted, cells))}
        raise Unreadable(f"{message} {others}" if any(cells) else message)
    if len(cells) == 1:
        return list(cells)
    log.reading = replace(log.reading, sheet=wanted)
    options = [Answer(name, name, ", ".join(rows[0].filled)[:60]) for name, rows in cells.items()]
    options.append(Answer(EVERY_SHEET, _("Every sheet")))
    taken = chosen[0] if len(chosen) == 1 else wanted
    log.ask(Question("sheet", _("Which sheet holds the games?"), options, taken))
    return chosen


def _remembered_sheet(cells: Sheets, log: Log) -> str:
    for name, rows in cells.items() if log.remembered and len(cells) > 1 else ():
        sheet = Worksheet.of(name, rows, log.limits, None)
        earlier = log.remembered.get(digest(*sheet.signature), {}) if sheet.rows else {}
        if key(earlier.get("sheet", "")) in (key(name), EVERY_SHEET):
            return str(earlier["sheet"])
    return ""


def _read_sheets(sheets: list[Worksheet], log: Log) -> list[SheetGames]:
    """A person sees one sheet's columns. Their roles hold for the same headings in the others."""
    told = log.reading.columns
    shown = max(sheets, key=lambda it: (len(it.columns) == len(told), len(it.rows)))
    fits = len(told) == len(shown.columns)
    roles = list(told) if fits else propose.roles(shown, log.reading.meanings)
    log.has_headings = shown.has_headings
    log.columns = [
        ReadColumn(it.heading, it.examples, role)
        for it, role in zip(shown.columns, roles, strict=True)
    ]
    if told and not fits:
        message = _("The sheet has %(columns)s columns, but %(roles)s roles were given.")
        log.ask(Question("columns", message % {"columns": len(roles), "roles": len(told)}))
    by_heading = dict(zip(shown.headings, roles, strict=True))
    found = []
    for sheet in sheets:
        same = sheet.headings == shown.headings
        alike = same or (sheet.has_headings and by_heading.keys() >= set(sheet.headings))
        if alike:
            sheet.give_roles(roles if same else map(by_heading.__getitem__, sheet.headings))
        else:
            sheet.give_roles(propose.roles(sheet, log.reading.meanings))
        # A sheet of another shape must be sure as it stands, so it raises no question.
        trial = log if alike else Log(replace(log.reading, columns=()), log.limits)
        try:
            layout, games = read_sheet(sheet, trial)
            sure = (alike and fits) or certainty.is_sure(layout, games, log.reading)
        except Unreadable as refusal:
            if sheet is shown:
                log.ask(Question("columns", str(refusal)))
                continue
            sure = False
        if not alike and (trial.unanswered or not sure):
            where = _("Sheet %(name)s") % {"name": quoted(sheet.name)}
            log.leave_out(where, _("it is not a list of games like the others"), (sheet.name,))
            continue
        found.append(games)
        if not sure and games.games:
            log.ask(Question("columns", _("Is this right?"), [Answer(log.roles, "")]))
        log.limits.check(games=sum(len(it.games) for it in found))
    return found
