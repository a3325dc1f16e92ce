"""What importing a log would add to a table. Read only."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import count
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from snap.exchange.importing.players import PlayerFinder
from snap.exchange.limits import figure
from snap.exchange.log import (
    LeftOut,
    Log,
    LoggedGame,
    LoggedPlayer,
    LoggedResult,
    LoggedSession,
    Results,
)
from snap.models import Game, Import, Player, Result, Table
from snap.score.game import GameOutcome, PlayerResult
from snap.score.records import Record, Records
from snap.text.names import listed, name_key


class PlayerTotals(NamedTuple):
    player: Player
    won: int
    played: int
    carried: int


class Latecomer(NamedTuple):
    """A longer log's new winner, taken to have played in a game that is already here."""

    game: int
    session: int
    name: str


@dataclass
class Preview:
    log: Log
    finder: PlayerFinder
    # The file's games, with the table's own spelling of each name. Then those of them that would
    # be added, and those that the table already has.
    in_file: list[LoggedGame] = field(default_factory=list)
    games: list[LoggedGame] = field(default_factory=list)
    known: list[LoggedGame] = field(default_factory=list)
    # Sessions that come without games: scores carried over, and sessions never played.
    sessions: list[LoggedSession] = field(default_factory=list)
    latecomers: list[Latecomer] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    # Those of them that clash with another row or with the table, and that nobody chose to omit.
    clashes: list[LeftOut] = field(default_factory=list)
    already_here: int = 0

    @cached_property
    def lineups(self) -> Counter[Results]:
        return Counter(game.results for game in self.games)

    @cached_property
    def totals(self) -> list[PlayerTotals]:
        """Each player's part in what would be added, by name."""
        records, carried = records_of(self.lineups), Counter[str]()
        for session in self.sessions:
            for seat in session.seats if session.carried else ():
                carried[self.finder[seat.name].name] += seat.carried_wins
        return [
            PlayerTotals(self.finder[name], records[name].won, records[name].played, carried[name])
            for name in sorted({*records, *carried}, key=name_key)
        ]

    @property
    def carried(self) -> int:
        return sum(it.carried for it in self.totals)

    @property
    def adds_something(self) -> bool:
        newcomers = any(not self.finder[player.name].pk for player in self.log.players)
        return bool(self.games or self.sessions or self.latecomers or newcomers)

    @cached_property
    def remarks(self) -> list[str]:
        remarks = list(self.log.remarks)[:50]
        if carried := [f"{it.player} {figure(it.carried)}" for it in self.totals if it.carried]:
            remarks.append(_("Wins carried over: %(wins)s.") % {"wins": listed(carried)})
        if games := len({it.game for it in self.latecomers}):
            message = ngettext(
                "%(count)s earlier game is taken to have included %(names)s too.",
                "%(count)s earlier games are taken to have included %(names)s too.",
                games,
            )
            names = listed(dict.fromkeys(it.name for it in self.latecomers))
            remarks.append(message % {"count": figure(games), "names": names})
        return remarks


def records_of(lineups: Counter[Results]) -> defaultdict[str, Record]:
    """Each player's record by name, from how many games went each way."""
    numbers = defaultdict[str, int](count().__next__)
    outcome = cache(lambda game: GameOutcome(PlayerResult(numbers[it.name], it.won) for it in game))
    records = Records(map(outcome, lineups.elements()))
    return defaultdict(Record, {name: records[number] for name, number in numbers.items()})


def preview(
    log: Log, table: Table | None, *, again: bool = False, replacing: Sequence[Import] = ()
) -> Preview:
    """`again` adds what the table already has a second time. `replacing` counts as gone."""
    log = _with_names_matched(log) if log.is_an_export else log
    added = Preview(log, PlayerFinder(log, table), left_out=list(log.left_out))
    used, sessions = set[str](), set[str]()
    if table:
        used = set(table.receipts.values_list("key", flat=True))
        used -= set(Game.objects.filter(imported__in=replacing).values_list("key", flat=True))
        sessions = set(table.sessions.exclude(imported__in=replacing).values_list("key", flat=True))
    matched = cache(lambda results: _matched(results, log.reading.names, added.finder))
    seen = set()
    for game in log.games:
        results = (
            _("it has the id of an earlier game") if game.key in seen else matched(game.results)
        )
        seen.add(game.key)
        if isinstance(results, str):
            added.left_out.append(LeftOut(game.where, results))
            if all(log.reading.names.get(name_key(it.name)) != "" for it in game.results):
                added.clashes.append(added.left_out[-1])
            continue
        key = game.key if game.key in used else next(filter(used.__contains__, game.older_keys), "")
        if key or results is not game.results:
            game = replace(game, key=key or game.key, results=results)
        added.in_file.append(game)
        added.already_here += bool(key)
        if key:
            added.known.append(game)
        if again or not key:
            added.games.append(game)

    played = {game.session for game in log.games}
    for session in log.sessions:
        if session.key not in played:
            played.add(session.key)
            added.already_here += session.carried and session.key in sessions
            if session.key not in sessions or (again and session.carried):
                added.sessions.append(session)
    if table and not log.is_an_export and not again:
        added.latecomers = _latecomers(added, table)
    return added


def _with_names_matched(log: Log) -> Log:
    """An export, with each name that a person matched to a player as another name for that one."""
    if not (names := {key: name for key, name in log.reading.names.items() if name}):
        return log
    seats = (LoggedPlayer(seat.name) for session in log.sessions for seat in session.seats)
    everyone = log.players or list(dict.fromkeys(seats))
    players = [it for it in everyone if name_key(it.name) not in names] + [
        LoggedPlayer(names[name_key(it.name)], merged_names=(it.name, *it.merged_names))
        for it in everyone
        if name_key(it.name) in names
    ]
    seated = cache(lambda seat: seat._replace(name=names.get(name_key(seat.name), seat.name)))
    sessions = [replace(it, seats=tuple(map(seated, it.seats))) for it in log.sessions]
    return replace(log, players=players, sessions=sessions)


def _matched(results: Results, names: dict[str, str], finder: PlayerFinder) -> Results | str:
    """The results of the players whom the names stand for, or why there can be none."""
    kept: dict[str, LoggedResult] = {}
    for result in results:
        if name := names.get(name_key(result.name), result.name):
            name = finder[name].name
            if name in kept and result.side and result.side == kept[name].side:
                continue  # A doubles log may name someone who played alone in both seats.
            if name in kept and not (kept[name].assumed or result.assumed):
                return _("two of its players are both %(name)s") % {"name": name}
            if name not in kept or not result.assumed:
                kept[name] = result._replace(name=name)
    if any(it.won for it in results) and not any(it.won for it in kept.values()):
        return _("its winner is left out")
    if len(kept) < min(2, sum(not it.assumed for it in results)) or not kept:
        return _("too many of its players are left out")
    return results if tuple(kept.values()) == results else tuple(kept.values())


def _latecomers(added: Preview, table: Table) -> list[Latecomer]:
    """A log imported in parts ends as it would have in one go."""
    assumed = cache(lambda results: [it.name for it in results if it.assumed])
    wanted = {game.key: assumed(game.results) for game in added.known if assumed(game.results)}
    if not wanted:
        return []
    # Someone who is in any of an import's games, and not in one of them, was taken out of it.
    took_part = defaultdict(set)
    results = Result.objects.filter(game__imported__table=table)
    for batch, name in results.values_list("game__imported", "player__name").distinct():
        took_part[batch].add(name)
    games = Game.objects.filter(imported__table=table, corrected_at=None)
    return [
        Latecomer(game, session, name)
        for key, game, session, batch in games.values_list("key", "id", "session", "imported")
        for name in wanted.get(key, ())
        if name not in took_part[batch]
    ]
