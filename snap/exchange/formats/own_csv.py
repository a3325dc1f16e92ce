"""Our CSV export, written and read. `docs/formats.md` is its definition.

It may come back from a spreadsheet with its dates respelt, rows edited and rows added.
"""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

from snap.exchange import dates
from snap.exchange.log import (
    MOST_CARDS,
    MOST_WINS,
    Keys,
    Log,
    LoggedGame,
    LoggedResult,
    LoggedSeat,
    LoggedSession,
    Options,
    Unreadable,
    checked_kind,
    checked_results,
    own_key,
    quoted,
)
from snap.exchange.spreadsheet import words
from snap.exchange.spreadsheet.grid import SheetRow
from snap.writes.sessions import Plan
from snap.zones import zone_or_utc

HEADINGS = (
    *("Date", "Time", "Game", "Winner", "Players", "Cards", "Pool", "Pack", "First to"),
    *("Carried wins", "Time zone", "Played at", "Session started", "Session ID", "Game ID"),
)
_ONLY_OURS = {"carried wins", "played at", "session started", "session id", "game id"}
# What a spreadsheet would run as a formula or turn into a number, and the guard itself.
# Where the decimal sign is a comma, a cell may also start after any semicolon.
_NEEDS_GUARD = re.compile(r"""(^|; ?)(?=[=+\-@＝＋－＠'".\d])""")

Cells = dict[str, str]


class _Echo:
    """Lets `csv.writer` hand back each line instead of storing it."""

    def write(self, line: str) -> str:
        return line


def write(log: Log) -> Iterator[str]:
    zone, line = ZoneInfo(log.zone), csv.writer(_Echo()).writerow
    sessions = {session.key: session for session in log.sessions}

    def row(
        at: datetime, session: LoggedSession, result: Iterable[object], wins: str, key: str
    ) -> str:
        local, plan = at.astimezone(zone).isoformat(), session.plan
        started = session.started_at.isoformat(), _guarded(session.key)
        first = local[:10], local[11:19], _guarded(plan.kind)
        return str(line((*first, *result, plan.target, wins, zone, local, *started, _guarded(key))))

    # Without the byte-order mark, Excel does not read the file as UTF-8.
    yield "\ufeff" + line(HEADINGS)
    for session in log.sessions:
        if session.carried:
            names = _joined(seat.name for seat in session.seats)
            wins = "; ".join(str(seat.carried_wins) for seat in session.seats)
            yield row(session.started_at, session, ("", names, "", "", ""), wins, "")
    for game in log.games:
        result = *_lineup(game.results), game.pool, game.pack
        yield row(game.at, sessions[game.session], result, "", game.key)


@lru_cache(maxsize=256)
def _lineup(results: tuple[LoggedResult, ...]) -> tuple[str, str, str]:
    cards = ["" if result.cards is None else str(result.cards) for result in results]
    winners = _joined(result.name for result in results if result.won)
    return (
        winners,
        _joined(result.name for result in results),
        "; ".join(cards) if any(cards) else "",
    )


def _guarded(text: str) -> str:
    if ";" not in text:  # Several times quicker, and nearly every cell.
        return f"'{text}" if _NEEDS_GUARD.match(text) else text
    return _NEEDS_GUARD.sub(r"\1'", text)


def _unguarded(text: str) -> str:
    return text.removeprefix("'").replace(";'", ";").replace("; '", "; ")


def _joined(names: Iterable[str]) -> str:
    return "; ".join(
        '"' + name.replace('"', '""') + '"' if ";" in name else name
        for name in map(_guarded, names)
    )


def _split(cell: str) -> list[str]:
    try:
        [items] = csv.reader([" ".join(cell.split())], delimiter=";", skipinitialspace=True)
    except csv.Error:
        raise Unreadable(f"{quoted(cell)} is not a list") from None
    return [_unguarded(item.strip()) for item in items]


def heading_row(rows: list[SheetRow]) -> int | None:
    """Where our headings are, if this is our export."""
    for index, row in enumerate(rows[:30]):
        headings = {cell.lower() for cell in row.cells}
        if len(_ONLY_OURS & headings) >= 4:
            return index
    return None


def read(rows: list[SheetRow], options: Options) -> Log:
    """`rows` start with the headings."""
    found = {cell.lower(): column for column, cell in enumerate(rows[0].cells)}
    for needed in ("Winner", "Players"):
        if needed.lower() not in found:
            raise Unreadable(f"This SquareScores export has lost its {needed} column.")
    columns = {heading: found.get(heading.lower()) for heading in HEADINGS}
    body = rows[1:]
    log = Log(zone=next(filter(None, (row.cell(columns["Time zone"]) for row in body)), ""))
    if log.zone:
        options = replace(options, zone=ZoneInfo(zone_or_utc(log.zone)))

    times = [
        _unedited(*(row.cell(columns[name]) for name in ("Played at", "Date", "Time")))
        for row in body
    ]
    edited = (row.cell(columns["Date"]) for row, at in zip(body, times, strict=True) if not at)
    reader = _Reader(log, dates.Calendar(edited, options))
    for row, at in zip(body, times, strict=True):
        try:
            cells = {heading: row.cell(column) for heading, column in columns.items()}
            reader.add(f"Row {row.number}", cells, at)
        except Unreadable as reason:
            total = any(map(words.is_total, row.cells))
            log.leave_out(f"Row {row.number}", "it is a total" if total else reason)
    log.sessions = list(reader.sessions.values())
    log.remark("This is a SquareScores export.", *reader.calendar.remarks)
    return log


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


class _Reader:
    def __init__(self, log: Log, calendar: dates.Calendar) -> None:
        self.log, self.calendar, self.keys = log, calendar, Keys()
        self.sessions: dict[str, LoggedSession] = {}

    def add(self, where: str, cells: Cells, at: datetime | None) -> None:
        results = _results(cells["Players"], cells["Winner"], cells["Cards"])
        written = f"{cells['Date']} {cells['Time']}".strip()
        if at:
            when = dates.When(at, cells["Played at"])
        else:
            when = self.calendar.read(written) if written else self.calendar.undated()
        kind = checked_kind(_unguarded(cells["Game"]))
        session, key = (_unguarded(cells[name]) for name in ("Session ID", "Game ID"))
        session, key = session and own_key(session), key and own_key(key)
        if cells["Carried wins"]:
            wins = [_number(text, most=MOST_WINS) or 0 for text in _split(cells["Carried wins"])]
            if len(wins) != len(results):
                raise Unreadable("the carried wins and the players differ in number")
            seats = tuple(
                LoggedSeat(p.name, False, won) for p, won in zip(results, wins, strict=True)
            )
            session = session or self.keys.next(when.stamp, kind, *seats)
            if session in self.sessions:
                raise Unreadable("its Session ID is on an earlier row")
            self.sessions[session] = LoggedSession(
                session, when.at, Plan(kind), seats, carried=True
            )
            return
        pack, pool = _number(cells["Pack"]) or None, _number(cells["Pool"])
        if session and session not in self.sessions:
            plan = Plan(kind, _number(cells["First to"]) or None)
            started = dates.exact(cells["Session started"]) or when.at
            self.sessions[session] = LoggedSession(session, started, plan)
        if session and (self.sessions[session].carried or self.sessions[session].plan.kind != kind):
            session = ""
        key = key or self.keys.next(when.stamp, kind, *results)
        self.log.games.append(LoggedGame(where, key, when.at, kind, results, session, pack, pool))


@lru_cache(maxsize=256)
def _results(players: str, winners: str, cards: str) -> tuple[LoggedResult, ...]:
    return checked_results(_split(players), _split(winners), list(map(_number, _split(cards))))


def _number(text: str, most: int = MOST_CARDS) -> int | None:
    if not text:
        return None
    number = words.number(text)
    if number is None or number % 1 or not 0 <= number <= most:
        raise Unreadable(f"{quoted(text)} is not a count")
    return int(number)
