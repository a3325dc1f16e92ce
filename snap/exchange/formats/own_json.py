"""Reads our JSON export. `docs/formats.md` is its definition."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from snap.exchange import dates
from snap.exchange.checks import (
    MOST_CARDS,
    MOST_WINS,
    check_head_starts,
    checked_kind,
    checked_name,
    checked_results,
    quoted,
)
from snap.exchange.formats import json_stream
from snap.exchange.keys import own_key
from snap.exchange.log import (
    Log,
    LoggedGame,
    LoggedPlayer,
    LoggedSeat,
    LoggedSession,
    Results,
    Unreadable,
)
from snap.models import LONGEST_TITLE
from snap.play.sessions.sessions import Plan
from snap.rules.house import LEVEL_SHOUTS, WRONG_CALL, HouseRules
from snap.text.names import name_key, tidy

VERSIONS = (1, 2, "1", "2")
_SECTIONS = ("version", "table", "players", "sessions", "games")
ENDINGS = ("finished_at", "resumed_at")
MARKS = ("superseded", "added_later")

T = TypeVar("T")


def is_ours(content: bytes) -> bool:
    return bool(re.search(rb'"format"\s*:\s*"squarescores"', content))


def read(content: bytes, log: Log) -> None:
    """A program wrote this file, so one wrong entry casts doubt on it all, and it is refused."""
    log.limits.check(games=content.count(b'"played_at":'))
    version = None
    lineups: dict[str, Results] = {}
    # Translators: places in an export, as in "Game 7 in this export is damaged".
    places = {
        "players": _("Player %(number)s"),
        "sessions": _("Session %(number)s"),
        "games": _("Game %(number)s"),
    }
    numbers = Counter[str]()
    for section, item in json_stream.items(content, _SECTIONS, log.limits):
        numbers[section] += 1
        where = places[section] % {"number": numbers[section]} if section in places else section
        if section == "version" and (version := item) not in VERSIONS:
            message = _(
                "This export has format version %(version)s. Upgrade SquareScores to read it."
            )
            raise Unreadable(message % {"version": quoted(item)})
        try:
            if section == "table":
                log.name = tidy(_get(item, "name", str, ""))[:LONGEST_TITLE]
                log.zone = _get(item, "zone", str, "UTC")
                log.example = _get(item, "example", bool, False)
            elif section == "players":
                log.players.append(_read_player(item))
            elif section == "sessions":
                log.sessions.append(_read_session(item))
            elif section == "games":
                log.add(_read_game(where, item, lineups))
        except Unreadable as reason:
            raise _damaged(where, reason) from None
    if version is None:
        raise Unreadable(_("This export is damaged: “version” is missing."))
    kinds = {session.key: session.plan.kind for session in log.sessions if not session.carried}
    for game in log.games:
        if game.session not in kinds:
            raise _damaged(game.where, _("its session is missing"))
        game.kind = kinds[game.session]
    _check_names(log, lineups.values())


def _damaged(where: str, reason: object) -> Unreadable:
    message = _("%(where)s in this export is damaged: %(reason)s.")
    return Unreadable(message % {"where": where, "reason": reason})


def _wrong(name: str, value: object) -> Unreadable:
    message = _("%(field)s is missing") if value is None else _("%(field)s is %(value)s")
    return Unreadable(message % {"field": quoted(name), "value": quoted(value)})


def _check_names(log: Log, lineups: Iterable[Results]) -> None:
    """A name that was mistyped in editing must not become a player."""
    known = {name_key(name) for it in log.players for name in (it.name, *it.merged_names)}
    used = {result.name for results in lineups for result in results}
    used |= {seat.name for session in log.sessions for seat in session.seats}
    if strangers := sorted(name for name in used if name_key(name) not in known):
        message = _("This export is damaged: %(name)s is not in “players”.")
        raise Unreadable(message % {"name": quoted(strangers[0])})


def _read_player(item: object) -> LoggedPlayer:
    return LoggedPlayer(
        checked_name(_get(item, "name", str)),
        _get(item, "animal", str, ""),
        _get(item, "colour", str, ""),
        _get(item, "retired", bool, False),
        tuple(map(checked_name, _names(item, "merged_names"))),
    )


def _read_session(item: object) -> LoggedSession:
    agreed, usual = _get(item, "house_rules", dict, {}), HouseRules()
    rules = HouseRules(
        wrong_call=_get(agreed, "wrong_call", str, usual.wrong_call),
        level_shouts=_get(agreed, "level_shouts", str, usual.level_shouts),
        turner_calls=_get(agreed, "turner_calls", bool, usual.turner_calls),
        speed=_get(agreed, "speed", bool, usual.speed),
        pack=_number(agreed.get("pack"), "pack", least=1) or usual.pack,
    )
    if rules.wrong_call not in WRONG_CALL or rules.level_shouts not in LEVEL_SHOUTS:
        raise Unreadable(_("it has a house rule that this version does not know"))
    seats = tuple(
        LoggedSeat(
            checked_name(_get(seat, "name", str)),
            _get(seat, "sitting_out", bool, False),
            _number(seat.get("carried_wins"), "carried_wins", most=MOST_WINS) or 0,
            _number(seat.get("side"), "side"),
            _number(seat.get("head_start"), "head_start") or 0,
        )
        for seat in _get(item, "seats", list)
    )
    target = _number(_get(item, "target", object, None), "target", least=1)
    check_head_starts(seats, target)
    plan = Plan(checked_kind(_get(item, "game", str)), target, rules)
    key, carried = own_key(_get(item, "key", str)), _get(item, "carried", bool, False)
    started, marks = _moment(item, "started_at"), (_get(item, it, bool, False) for it in MARKS)
    finished, resumed = (_moment(item, it) if _get(item, it, str, "") else None for it in ENDINGS)
    return LoggedSession(key, started, plan, seats, carried, finished, resumed, *marks)


def _read_game(where: str, item: Any, lineups: dict[str, Results]) -> LoggedGame:
    key, session = own_key(_get(item, "key", str)), own_key(_get(item, "session", str))
    # A family has few line-ups, so each is checked and kept once.
    lineup = repr([item.get(it) for it in ("players", "winners", "cards", "sides", "assumed")])
    if lineup not in lineups:
        cards, sides = (
            [_number(n, it) for n in _get(item, it, list, [])] for it in ("cards", "sides")
        )
        players, winners, assumed = (_names(item, it) for it in ("players", "winners", "assumed"))
        lineups[lineup] = checked_results(players, winners, cards, sides, assumed)
    pack, pool = _number(item.get("pack"), "pack", least=1), _number(item.get("pool"), "pool")
    return LoggedGame(
        where, key, _moment(item, "played_at"), "", lineups[lineup], session, pack, pool
    )


def _get(item: object, name: str, kind: type[T], *default: T) -> T:
    value = item.get(name) if isinstance(item, dict) else None
    if value is None and default:
        return default[0]
    if not isinstance(value, kind):
        raise _wrong(name, value)
    return value


def _names(item: object, name: str) -> list[str]:
    return [_get({name: value}, name, str) for value in _get(item, name, list, [])]


def _number(value: object, name: str, *, least: int = 0, most: int = MOST_CARDS) -> int | None:
    if value is None:
        return None
    whole = re.fullmatch(r"(\d{1,10})(\.0)?", str(value))
    if not whole or not least <= int(whole[1]) <= most:
        raise _wrong(name, value)
    return int(whole[1])


def _moment(item: object, name: str) -> datetime:
    text = _get(item, name, str)
    moment = dates.exact(text)
    if not moment:
        message = _("%(field)s is %(value)s, not a time like 2026-03-14T18:00:00+00:00")
        raise Unreadable(message % {"field": quoted(name), "value": quoted(text)})
    return moment.astimezone(UTC)
