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
    Options,
    Part,
    Place,
    Play,
    Sitting,
    Unreadable,
    checked_kind,
    checked_parts,
    own_key,
    quoted,
)
from snap.exchange.spreadsheet import words
from snap.exchange.spreadsheet.grid import Row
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
    sittings = {sitting.key: sitting for sitting in log.sittings}

    def row(at: datetime, sitting: Sitting, result: Iterable[object], wins: str, key: str) -> str:
        local, plan = at.astimezone(zone).isoformat(), sitting.plan
        session = sitting.started_at.isoformat(), _guarded(sitting.key)
        first = local[:10], local[11:19], _guarded(plan.kind)
        return str(line((*first, *result, plan.target, wins, zone, local, *session, _guarded(key))))

    # Without the byte-order mark, Excel does not read the file as UTF-8.
    yield "\ufeff" + line(HEADINGS)
    for sitting in log.sittings:
        if sitting.carried:
            names = _joined(place.name for place in sitting.places)
            wins = "; ".join(str(place.carried_wins) for place in sitting.places)
            yield row(sitting.started_at, sitting, ("", names, "", "", ""), wins, "")
    for play in log.plays:
        result = *_lineup(play.parts), play.pool, play.pack
        yield row(play.at, sittings[play.session], result, "", play.key)


@lru_cache(maxsize=256)
def _lineup(parts: tuple[Part, ...]) -> tuple[str, str, str]:
    cards = ["" if part.cards is None else str(part.cards) for part in parts]
    winners = _joined(part.name for part in parts if part.won)
    return winners, _joined(part.name for part in parts), "; ".join(cards) if any(cards) else ""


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


def heading_row(rows: list[Row]) -> int | None:
    """Where our headings are, if this is our export."""
    for index, row in enumerate(rows[:30]):
        headings = {cell.lower() for cell in row.cells}
        if len(_ONLY_OURS & headings) >= 4:
            return index
    return None


def read(rows: list[Row], options: Options) -> Log:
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
    log.sittings = list(reader.sittings.values())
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
        self.sittings: dict[str, Sitting] = {}

    def add(self, where: str, cells: Cells, at: datetime | None) -> None:
        parts = _parts(cells["Players"], cells["Winner"], cells["Cards"])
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
            if len(wins) != len(parts):
                raise Unreadable("the carried wins and the players differ in number")
            places = tuple(Place(p.name, False, won) for p, won in zip(parts, wins, strict=True))
            session = session or self.keys.next(when.stamp, kind, *places)
            if session in self.sittings:
                raise Unreadable("its Session ID is on an earlier row")
            self.sittings[session] = Sitting(session, when.at, Plan(kind), places, carried=True)
            return
        pack, pool = _number(cells["Pack"]) or None, _number(cells["Pool"])
        if session and session not in self.sittings:
            plan = Plan(kind, _number(cells["First to"]) or None)
            started = dates.exact(cells["Session started"]) or when.at
            self.sittings[session] = Sitting(session, started, plan)
        if session and (self.sittings[session].carried or self.sittings[session].plan.kind != kind):
            session = ""
        key = key or self.keys.next(when.stamp, kind, *parts)
        self.log.plays.append(Play(where, key, when.at, kind, parts, session, pack, pool))


@lru_cache(maxsize=256)
def _parts(players: str, winners: str, cards: str) -> tuple[Part, ...]:
    return checked_parts(_split(players), _split(winners), list(map(_number, _split(cards))))


def _number(text: str, most: int = MOST_CARDS) -> int | None:
    if not text:
        return None
    number = words.number(text)
    if number is None or number % 1 or not 0 <= number <= most:
        raise Unreadable(f"{quoted(text)} is not a count")
    return int(number)
