"""Reads our CSV export. `docs/formats.md` is its definition.

It may come back from a spreadsheet with its dates respelt, rows edited and rows added.
"""

import csv
from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from itertools import zip_longest

from django.utils.translation import gettext as _

from snap.exchange import dates
from snap.exchange.calendar import Calendar, When
from snap.exchange.checks import (
    MOST_CARDS,
    MOST_WINS,
    check_head_starts,
    checked_kind,
    checked_results,
    quoted,
)
from snap.exchange.formats.csv_writer import HEADINGS
from snap.exchange.keys import Keys, digest, own_key
from snap.exchange.log import Log, LoggedGame, LoggedSeat, LoggedSession, Results, Unreadable
from snap.exchange.spreadsheet import words
from snap.exchange.spreadsheet.grid import SheetRow
from snap.play.sessions.sessions import Plan

_ONLY_OURS = {"carried wins", "played at", "session started", "session id", "game id"}

Cells = dict[str, str]


def _unguarded(text: str) -> str:
    return text.removeprefix("'").replace(";'", ";").replace("; '", "; ")


def _split(cell: str) -> list[str]:
    try:
        [items] = csv.reader([" ".join(cell.split())], delimiter=";", skipinitialspace=True)
    except csv.Error:
        raise Unreadable(_("%(cell)s is not a list") % {"cell": quoted(cell)}) from None
    return [_unguarded(item.strip()) for item in items]


def heading_row(rows: list[SheetRow]) -> int | None:
    """Where our headings are, if this is our export."""
    for index, row in enumerate(rows[:30]):
        headings = {cell.lower() for cell in row.cells}
        if len(_ONLY_OURS & headings) >= 4:
            return index
    return None


def read(rows: list[SheetRow], log: Log) -> None:
    """`rows` start with the headings."""
    found = {cell.lower(): column for column, cell in enumerate(rows[0].cells)}
    for needed in ("Winner", "Players"):
        if needed.lower() not in found:
            message = _("This SquareScores export has lost its %(heading)s column.")
            raise Unreadable(message % {"heading": needed})
    columns = {heading: found.get(heading.lower()) for heading in HEADINGS}
    body = rows[1:]
    log.zone = next(filter(None, (row.cell(columns["Time zone"]) for row in body)), "")
    times = [
        _unedited(*(row.cell(columns[name]) for name in ("Played at", "Date", "Time")))
        for row in body
    ]
    edited = (row.cell(columns["Date"]) for row, at in zip(body, times, strict=True) if not at)
    reader, place = _Rows(log, Calendar(edited, log)), _("Row %(number)s")
    for row, at in zip(body, times, strict=True):
        where = place % {"number": row.number}
        try:
            reader.add(where, {heading: row.cell(it) for heading, it in columns.items()}, at)
        except Unreadable as reason:
            if not any(map(words.is_total, row.cells)):
                log.leave_out(where, reason, row.cells)
    log.sessions = [
        replace(it, seats=tuple(reader.seats[it.key].values())) for it in reader.sessions.values()
    ]


def _unedited(exact: str, day: str, time: str) -> datetime | None:
    """The exact time, unless the date or time beside it has been changed to another."""
    at = dates.exact(exact)
    if not at or not day or (day, time) == (exact[:10], exact[11:19]):
        return at
    for day_first in (True, False):
        shown = dates.parse(f"{day} {time}" if time else day, day_first=day_first)
        if shown and shown.date() == at.date() and (not time or f"{shown:%H%M}" == f"{at:%H%M}"):
            return at
    return at if day.isdigit() and f"{dates.parse(day)}"[:10] == exact[:10] else None


class _Rows:
    def __init__(self, log: Log, calendar: Calendar) -> None:
        self.log, self.calendar, self.keys = log, calendar, Keys()
        self.sessions: dict[str, LoggedSession] = {}
        self.seats: dict[str, dict[str, LoggedSeat]] = defaultdict(dict)

    def add(self, where: str, cells: Cells, at: datetime | None) -> None:
        results = _results(cells["Players"], cells["Winner"], cells["Cards"], cells["Teams"])
        written = f"{cells['Date']} {cells['Time']}".strip()
        when = When(at, cells["Played at"]) if at else self.calendar.read(written)
        kind = checked_kind(_unguarded(cells["Game"]))
        session, key = (_unguarded(cells[name]) for name in ("Session ID", "Game ID"))
        session, key = session and own_key(session), key and own_key(key)
        wins, sides = _numbers(cells["Carried wins"], MOST_WINS), _numbers(cells["Session teams"])
        if any(each and len(each) != len(results) for each in (wins, sides)):
            raise Unreadable(_("its carried wins or teams and its players differ in number"))
        stars = _numbers(cells["Head start"])
        if stars and len(stars) != len(results):
            raise Unreadable(_("its head starts and its players differ in number"))
        seats = [
            LoggedSeat(it.name, False, won or 0, side, head_start or 0)
            for it, won, side, head_start in zip_longest(results, wins, sides, stars)
        ]
        if wins:
            session = session or self.keys.next(when.stamp, kind, *seats)
            if session in self.sessions:
                raise Unreadable(_("its Session ID is on an earlier row"))
            self.sessions[session] = LoggedSession(session, when.at, Plan(kind), carried=True)
        else:
            pack, pool = _number(cells["Pack"]) or None, _number(cells["Pool"])
            session = session and self._session(session, kind, cells, when.at)
            if session:
                check_head_starts(seats, self.sessions[session].plan.target)
            key = key or self.keys.next(when.stamp, kind, *results)
            self.log.add(LoggedGame(where, key, when.at, kind, results, session, pack, pool))
        self.seats[session].update((seat.name, seat) for seat in seats)

    def _session(self, key: str, kind: str, cells: Cells, at: datetime) -> str:
        """Rows whose date has been changed take their session with them."""
        exact = dates.exact(cells["Played at"]) or at
        if days := (at.astimezone(exact.tzinfo).date() - exact.date()).days:
            key = digest(key, days)
        if key not in self.sessions:
            times = (dates.exact(cells[it]) for it in ("Session started", "Finished", "Carried on"))
            started, finished, resumed = (it and it + (at - exact) for it in times)
            plan = Plan(kind, _number(cells["First to"]) or None)
            marks = bool(cells["Superseded"]), bool(cells["Added later"])
            self.sessions[key] = LoggedSession(
                key, started or at, plan, (), False, finished, resumed, *marks
            )
        session = self.sessions[key]
        return "" if session.carried or session.plan.kind != kind else key


@lru_cache(maxsize=256)
def _results(players: str, winners: str, cards: str, teams: str) -> Results:
    return checked_results(_split(players), _split(winners), _numbers(cards), _numbers(teams))


def _numbers(cell: str, most: int = MOST_CARDS) -> list[int | None]:
    return [_number(text, most) for text in _split(cell)] if cell else []


def _number(text: str, most: int = MOST_CARDS) -> int | None:
    if not text:
        return None
    number = words.number(text)
    if number is None or number % 1 or not 0 <= number <= most:
        raise Unreadable(_("%(cell)s is not a count") % {"cell": quoted(text)})
    return int(number)
