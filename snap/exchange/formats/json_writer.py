"""Writes our JSON export. `docs/formats.md` is its definition."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from snap.exchange.formats.own_json import ENDINGS, MARKS
from snap.exchange.log import Log, LoggedGame, LoggedSeat, LoggedSession

_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def write(log: Log) -> Iterator[str]:
    """A line for each player, session and game."""
    table = {"name": log.name, "zone": log.zone, "example": log.example}
    # A reader of version 1 knows no head start, and would crown the wrong player.
    version = 2 if log.has_head_starts else 1
    yield f'{{"format":"squarescores","version":{version},\n"table":{_json(table)}'
    yield from _list("players", (player._asdict() for player in log.players))
    yield from _list("sessions", map(_session, log.sessions))
    yield from _list("games", map(_game, log.games))
    yield "}\n"


def _list(name: str, items: Iterable[dict[str, Any]]) -> Iterator[str]:
    yield f',\n"{name}":['
    for number, item in enumerate(items):
        yield f"{',' if number else ''}\n{_json(item)}"
    yield "\n]"


def _session(session: LoggedSession) -> dict[str, Any]:
    written = {
        "key": session.key,
        "game": session.plan.kind,
        "started_at": session.started_at.isoformat(),
        "target": session.plan.target,
        "house_rules": vars(session.plan.rules),
        "carried": session.carried,
        "seats": [_seat(seat) for seat in session.seats],
    }
    written |= {name: at.isoformat() for name in ENDINGS if (at := getattr(session, name))}
    return written | {name: True for name in MARKS if getattr(session, name)}


def _seat(seat: LoggedSeat) -> dict[str, Any]:
    return _given(seat._asdict() | {"head_start": seat.head_start or None})


def _game(game: LoggedGame) -> dict[str, Any]:
    cards, sides = [it.cards for it in game.results], [it.side for it in game.results]
    written = {
        "key": game.key,
        "session": game.session,
        "played_at": game.at.isoformat(),
        "players": [result.name for result in game.results],
        "winners": [result.name for result in game.results if result.won],
        "cards": None if cards.count(None) == len(cards) else cards,
        "pool": game.pool,
        "pack": game.pack,
        "sides": None if sides.count(None) == len(sides) else sides,
        "assumed": [result.name for result in game.results if result.assumed] or None,
    }
    return _given(written)


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}
