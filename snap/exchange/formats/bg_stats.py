"""The JSON that the BG Stats app exports, as a whole backup or as a few shared plays."""

import re
from collections import Counter
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from snap.exchange.calendar import Calendar
from snap.exchange.checks import card_counts, check_size, checked_kind, cleaned, quoted, unused_name
from snap.exchange.formats import json_stream
from snap.exchange.keys import Keys, digest
from snap.exchange.log import Log, LoggedGame, LoggedResult, Results, Unreadable
from snap.rules.house import HouseRules
from snap.text.names import LONGEST_NAME, name_key, tidy


class _Score(NamedTuple):
    player: str
    won: bool
    points: int | None
    team: str
    # The name that an anonymous player was given for this game.
    guest: str


class _Entry(NamedTuple):
    """A play, before the lists of players and games that it points to have been read."""

    uuid: str
    date: str
    game: str
    ignored: bool
    scores: tuple[_Score, ...]


def read(content: bytes, log: Log) -> None:
    log.limits.check(games=content.count(b'"playerScores"'))
    entries, players, kinds = [], {}, {}
    for section, item in json_stream.items(content, ("plays", "players", "games"), log.limits):
        item = item if isinstance(item, dict) else {}
        if section == "plays":
            entries.append(_entry(item))
        elif section == "players":
            players[_text(item.get("id"))] = _name(item.get("name"))
        else:
            kinds[_text(item.get("id"))] = checked_kind(_text(item.get("name")) or "Unnamed game")
    if not entries:
        raise Unreadable(
            _("This JSON file has no plays. Choose a SquareScores or BG Stats export.")
        )

    log.recall(["BG Stats"])
    guests = {it.player: it.guest for entry in entries for it in entry.scores if it.guest}
    keys, names = Keys(), _Names(players | guests, log)
    calendar = Calendar((entry.date for entry in entries), log)
    # Translators: BG Stats calls each game that was played a play.
    place = _("Play %(number)s")
    for number, entry in enumerate(entries, start=1):
        where = place % {"number": number}
        try:
            if entry.ignored:
                raise Unreadable(_("it is marked as ignored in BG Stats"))
            if entry.game not in kinds:
                raise Unreadable(_("its game is not in the file’s list of games"))
            kind = kinds[entry.game]
            when = calendar.read(entry.date)
            results = _results(entry.scores, names, kind)
        except Unreadable as reason:
            log.leave_out(where, reason)
            continue
        key = digest(entry.uuid.lower()) if entry.uuid else keys.next(when.stamp, kind, *results)
        pack = None if results[0].cards is None else HouseRules.pack
        log.add(LoggedGame(where, key, when.at, kind, results, pack=pack, dated=bool(entry.date)))


def _entry(item: dict[str, Any]) -> _Entry:
    listed = item.get("playerScores")
    scores = tuple(
        _score(it) for it in (listed if type(listed) is list else []) if type(it) is dict
    )
    uuid, date, game = (_text(item.get(name)) for name in ("uuid", "playDate", "gameRefId"))
    return _Entry(uuid, date, game, _is_set(item.get("ignored")), scores)


def _score(item: dict[str, Any]) -> _Score:
    guest = _name(item.get("anonymousName"))
    player = f"anonymous {name_key(guest)}" if guest else _text(item.get("playerRefId"))
    won, points = _is_set(item.get("winner")), _points(item.get("score"))
    return _Score(player, won, points, _text(item.get("team")), guest)


def _results(scores: tuple[_Score, ...], names: "_Names", kind: str) -> Results:
    check_size(scores)
    cards = card_counts(kind, [score.points for score in scores])
    seated, teams = [it.player for it in scores], [(it.team, it.won) for it in scores]
    return tuple(
        LoggedResult(
            names.of(it.player, seated[:seat].count(it.player)),
            it.won,
            cards[seat] if cards else None,
            teams.index(team) + 1 if it.team and 1 < teams.count(team) < len(teams) else None,
        )
        for seat, (it, team) in enumerate(zip(scores, teams, strict=True))
    )


class _Names:
    """A name of their own for each player, and for each seat that an anonymous player fills."""

    def __init__(self, players: dict[str, str], log: Log) -> None:
        self.log = log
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
            raise Unreadable(_("one of its players is not in the file’s list of players"))
        name = self._given.get((player, seat)) or self._give(player, seat)
        if name != self._written[player]:
            both = {"written": quoted(self._written[player]), "name": quoted(name)}
            self.log.remark(_("Another %(written)s becomes %(name)s.") % both)
        return name

    def _give(self, player: str, seat: int) -> str:
        self._given[player, seat] = unused_name(self._written[player], self._taken)
        return self._given[player, seat]


def _text(value: object) -> str:
    if isinstance(value, str):
        return cleaned(value[:200])
    return f"{value:.15g}" if isinstance(value, int | float) else ""


def _name(value: object) -> str:
    return tidy(_text(value))[:LONGEST_NAME].strip()


def _is_set(value: object) -> bool:
    return _text(value).lower() in ("1", "true", "yes")


def _points(score: object) -> int | None:
    """A score may be a sum, such as `20+20`."""
    text = _text(score).replace(" ", "")
    return sum(map(int, text.split("+"))) if re.fullmatch(r"\d+(\+\d+)*", text) else None
