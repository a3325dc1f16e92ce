"""Writes our CSV export. `docs/formats.md` is its definition."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from zoneinfo import ZoneInfo

from snap.exchange.log import Log, LoggedGame, LoggedResult, LoggedSeat, LoggedSession, Results

HEADINGS = (
    *("Date", "Time", "Game", "Winner", "Players", "Cards", "Pool", "Pack", "First to"),
    *("Carried wins", "Time zone", "Played at", "Session started", "Session ID", "Game ID"),
    # Only a table that has had teams or a Finish gets these.
    *("Teams", "Session teams", "Finished", "Carried on"),
    # Only a table whose play page has moved on from its newest games gets this as well.
    "Superseded",
    # Only a table with games that were put on their day from History gets this too.
    "Added later",
    # Only a table that has had a head start gets this too.
    "Head start",
)
# What a spreadsheet would run as a formula or turn into a number, and the guard itself.
# Where the decimal sign is a comma, a cell may also start after any semicolon.
_NEEDS_GUARD = re.compile(r"""(^|; ?)(?=[=+\-@＝＋－＠'".\d])""")


class _Echo:
    """Lets `csv.writer` hand back each line instead of storing it."""

    def write(self, line: str) -> str:
        return line


def write(log: Log) -> Iterator[str]:
    zone, line = ZoneInfo(log.zone), csv.writer(_Echo()).writerow
    sessions = {session.key: session for session in log.sessions}
    width = _columns_needed(log)

    def row(session: LoggedSession, game: LoggedGame, wins: str = "") -> str:
        local, plan = game.at.astimezone(zone).isoformat(), session.plan
        winners, players, cards, *sides, stars = _lineup(game.results, session.seats)
        cells = [local[:10], local[11:19], _guarded(plan.kind), winners, players, cards, game.pool]
        cells += [game.pack, plan.target, wins, log.zone, local, session.started_at.isoformat()]
        cells += [_guarded(session.key), _guarded(game.key), *sides]
        cells += [at.isoformat() if at else "" for at in (session.finished_at, session.resumed_at)]
        cells += ["yes" if mark else "" for mark in (session.superseded, session.added_later)]
        return str(line([*cells, stars][:width]))

    # Without the byte-order mark, Excel does not read the file as UTF-8.
    yield "\ufeff" + line(HEADINGS[:width])
    for session in log.sessions:
        if session.carried:
            seated = tuple(LoggedResult(seat.name, False) for seat in session.seats)
            wins = _counts(seat.carried_wins for seat in session.seats)
            yield row(session, LoggedGame("", "", session.started_at, "", seated), wins)
    for game in log.games:
        yield row(sessions[game.session], game)


def _columns_needed(log: Log) -> int:
    """How many of the headings to write. The last ones are left off while they would be empty."""
    if log.has_head_starts:
        return len(HEADINGS)
    if any(session.added_later for session in log.sessions):
        return HEADINGS.index("Head start")
    if any(session.superseded for session in log.sessions):
        return HEADINGS.index("Added later")
    ended = any(session.finished_at or session.resumed_at for session in log.sessions)
    teams = any(it.side is not None for session in log.sessions for it in session.seats)
    teams = teams or any(it.side is not None for game in log.games for it in game.results)
    return HEADINGS.index("Superseded" if ended or teams else "Teams")


@lru_cache(maxsize=256)
def _lineup(results: Results, seats: tuple[LoggedSeat, ...]) -> tuple[str, ...]:
    seated = {seat.name: seat.side for seat in seats}
    stars = {seat.name: seat.head_start for seat in seats if any(it.head_start for it in seats)}
    return (
        _joined(it.name for it in results if it.won),
        _joined(it.name for it in results),
        _counts(it.cards for it in results),
        _counts(it.side for it in results),
        _counts(seated.get(it.name) for it in results),
        _counts(stars.get(it.name) for it in results),
    )


def _counts(numbers: Iterable[int | None]) -> str:
    texts = ["" if number is None else str(number) for number in numbers]
    return "; ".join(texts) if any(texts) else ""


def _guarded(text: str) -> str:
    if ";" not in text:  # Several times quicker, and nearly every cell.
        return f"'{text}" if _NEEDS_GUARD.match(text) else text
    return _NEEDS_GUARD.sub(r"\1'", text)


def _joined(names: Iterable[str]) -> str:
    return "; ".join(
        '"' + name.replace('"', '""') + '"' if ";" in name else name
        for name in map(_guarded, names)
    )
