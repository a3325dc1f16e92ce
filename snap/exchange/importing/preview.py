"""What importing a log would add to a table. Read only."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from functools import cache, cached_property
from typing import NamedTuple
from zoneinfo import ZoneInfo

from snap.exchange.importing.players import PlayerFinder
from snap.exchange.log import LeftOut, Log, LoggedGame, LoggedResult, LoggedSession
from snap.models import Player, Receipt, Session, Table
from snap.names import listed


class Standing(NamedTuple):
    player: Player
    won: int
    played: int
    carried: int


@dataclass
class Preview:
    log: Log
    finder: PlayerFinder
    games: list[LoggedGame] = field(default_factory=list)
    # Sessions that come without games: scores carried over, and sessions never played.
    sessions: list[LoggedSession] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    already_here: int = 0

    @cached_property
    def lineups(self) -> Counter[tuple[LoggedResult, ...]]:
        return Counter(game.results for game in self.games)

    @cached_property
    def standings(self) -> list[Standing]:
        """Each player's part in what would be added, by name."""
        won, played, carried = Counter[str](), Counter[str](), Counter[str]()
        for results, games in self.lineups.items():
            for result in results:
                played[self.finder[result.name].name_key] += games
                won[self.finder[result.name].name_key] += games * result.won
        for session in self.sessions:
            for seat in session.seats if session.carried else ():
                carried[self.finder[seat.name].name_key] += seat.carried_wins
        keys = sorted({*played, *carried})
        return [Standing(self.finder[key], won[key], played[key], carried[key]) for key in keys]

    @property
    def kinds(self) -> list[tuple[str, int]]:
        """A template would take a game called `items` for the method of that name."""
        return list(self.log.kinds.items())

    def days(self, zone: ZoneInfo) -> list[date]:
        """The first day and the last, or the only one, or none."""
        times = [game.at for game in self.games]
        return sorted({end(times).astimezone(zone).date() for end in (min, max) if times})

    @property
    def adds_something(self) -> bool:
        newcomers = any(not self.finder[player.name].pk for player in self.log.players)
        return bool(self.games or self.sessions or newcomers)

    @cached_property
    def reasons(self) -> dict[str, list[str]]:
        """The places left out, under each reason."""
        rows: dict[str, list[str]] = {}
        for where, reason in self.left_out:
            rows.setdefault(reason, []).append(where)
        return rows

    @cached_property
    def remarks(self) -> list[str]:
        remarks = list(self.log.remarks)
        if drawn := sum(
            n for results, n in self.lineups.items() if not any(p.won for p in results)
        ):
            remarks.append(f"Nobody won {drawn:,} of the games.")
        if carried := [f"{it.player} {it.carried:,}" for it in self.standings if it.carried]:
            remarks.append(f"Wins carried over: {listed(carried)}.")
        return remarks


def preview(log: Log, table: Table | None, *, again: bool = False) -> Preview:
    """`again` adds what the table already has a second time."""
    added = Preview(log, PlayerFinder(log, table), left_out=list(log.left_out))
    used, sessions = keys_in_use(table, Receipt), keys_in_use(table, Session)

    @cache
    def seated_twice(results: tuple[LoggedResult, ...]) -> str:
        seats = Counter(added.finder[result.name].name for result in results)
        return next((name for name, count in seats.items() if count > 1), "")

    seen = set()
    for game in log.games:
        if game.key in seen:
            added.left_out.append(LeftOut(game.where, "it has the id of an earlier game"))
        elif name := seated_twice(game.results):
            added.left_out.append(LeftOut(game.where, f"two of its players are both {name}"))
        else:
            added.already_here += game.key in used
            if again or game.key not in used:
                added.games.append(game)
        seen.add(game.key)

    played = {game.session for game in log.games}
    for session in log.sessions:
        if session.key not in played:
            played.add(session.key)
            added.already_here += session.carried and session.key in sessions
            if session.key not in sessions or (again and session.carried):
                added.sessions.append(session)
    return added


def keys_in_use(table: Table | None, model: type[Receipt | Session]) -> set[str]:
    return set(model.objects.filter(table=table).values_list("key", flat=True)) if table else set()
