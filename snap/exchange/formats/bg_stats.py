"""The JSON that the BG Stats app exports, as a whole backup or as a few shared plays."""

import re
from collections import Counter
from typing import Any, NamedTuple

from snap.exchange.dates import Calendar
from snap.exchange.formats import json_stream
from snap.exchange.log import (
    MOST_IN_A_GAME,
    Keys,
    Log,
    LoggedGame,
    LoggedResult,
    Options,
    Unreadable,
    card_counts,
    checked_kind,
    digest,
    quoted,
    unused_name,
)
from snap.exchange.spreadsheet.grid import cleaned
from snap.names import LONGEST_NAME, name_key, tidy
from snap.rules.house import HouseRules

_MOST_PLAYERS = 20_000


class _Score(NamedTuple):
    player: str
    won: bool
    points: int | None


class _Entry(NamedTuple):
    """A play, before the lists of players and games that it points to have been read."""

    uuid: str
    date: str
    game: str
    ignored: bool
    scores: tuple[_Score, ...]


def read(content: bytes, options: Options) -> Log:
    options.limits.check_games(content.count(b'"playerScores"'))
    entries, players, kinds = [], {}, {}
    for section, item in json_stream.items(content, ("plays", "players", "games"), options.limits):
        item = item if isinstance(item, dict) else {}
        if section == "plays":
            entries.append(_entry(item))
        elif section == "players":
            players[_text(item.get("id"))] = tidy(_text(item.get("name")))[:LONGEST_NAME].strip()
        else:
            kinds[_text(item.get("id"))] = checked_kind(_text(item.get("name")) or "Unnamed game")
    if not entries:
        raise Unreadable("This JSON file has no plays. Choose a SquareScores or BG Stats export.")

    log, keys, names = Log(), Keys(), _Names(players)
    calendar = Calendar((entry.date for entry in entries), options)
    for number, entry in enumerate(entries, start=1):
        where = f"Play {number}"
        try:
            if entry.ignored:
                raise Unreadable("it is marked as ignored in BG Stats")
            if entry.game not in kinds:
                raise Unreadable("its game is not in the file’s list of games")
            kind = kinds[entry.game]
            when = calendar.read(entry.date) if entry.date else calendar.undated()
            results = _results(entry.scores, names, kind)
        except Unreadable as reason:
            log.leave_out(where, reason)
            continue
        key = digest(entry.uuid.lower()) if entry.uuid else keys.next(when.stamp, kind, *results)
        pack = None if results[0].cards is None else HouseRules.pack
        log.games.append(LoggedGame(where, key, when.at, kind, results, pack=pack))
    log.remark("This is a BG Stats export.", *calendar.remarks, *names.remarks)
    return log


def _entry(item: dict[str, Any]) -> _Entry:
    listed = item.get("playerScores")
    scores = tuple(
        _Score(_text(it.get("playerRefId")), _is_set(it.get("winner")), _points(it.get("score")))
        for it in (listed if isinstance(listed, list) else [])
        if isinstance(it, dict)
    )
    uuid, date, game = (_text(item.get(name)) for name in ("uuid", "playDate", "gameRefId"))
    return _Entry(uuid, date, game, _is_set(item.get("ignored")), scores)


def _results(scores: tuple[_Score, ...], names: "_Names", kind: str) -> tuple[LoggedResult, ...]:
    if not 0 < len(scores) <= MOST_IN_A_GAME:
        raise Unreadable("it has too many players" if scores else "it has no players")
    cards = card_counts(kind, [score.points for score in scores])
    seated = [score.player for score in scores]
    return tuple(
        LoggedResult(
            names.of(player, seated[:seat].count(player)), won, cards[seat] if cards else None
        )
        for seat, (player, won, _) in enumerate(scores)
    )


class _Names:
    """A name of their own for each player, and for each seat that an anonymous player fills."""

    def __init__(self, players: dict[str, str]) -> None:
        if len(players) > _MOST_PLAYERS:
            raise Unreadable(f"The file lists more than {_MOST_PLAYERS:,} players.")
        self.remarks: dict[str, None] = {}
        self._written = {id: name if name_key(name) else "Unnamed" for id, name in players.items()}
        self._given: dict[tuple[str, int], str] = {}
        self._taken = Counter[str]()
        # Ids only grow, so in their order a later export gives everyone the same name again.
        namesakes = []
        for player in sorted(players, key=lambda id: (len(id), id)):
            if name_key(self._written[player]) in self._taken:
                namesakes.append(player)
            else:
                self._give(player, 0)
        for player in namesakes:
            self._give(player, 0)

    def of(self, player: str, seat: int) -> str:
        if player not in self._written:
            raise Unreadable("one of its players is not in the file’s list of players")
        name = self._given.get((player, seat)) or self._give(player, seat)
        if name != self._written[player]:
            self.remarks[f"Another {quoted(self._written[player])} becomes {quoted(name)}."] = None
        return name

    def _give(self, player: str, seat: int) -> str:
        self._given[player, seat] = unused_name(self._written[player], self._taken)
        return self._given[player, seat]


def _text(value: object) -> str:
    if isinstance(value, str):
        return cleaned(value[:200])
    return f"{value:.15g}" if isinstance(value, int | float) else ""


def _is_set(value: object) -> bool:
    return _text(value).lower() in ("1", "true", "yes")


def _points(score: object) -> int | None:
    """A score may be a sum, such as `20+20`."""
    text = _text(score).replace(" ", "")
    return sum(map(int, text.split("+"))) if re.fullmatch(r"\d+(\+\d+)*", text) else None
