"""What importing a log would add to a table. Read only."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from functools import cache, cached_property
from typing import NamedTuple
from zoneinfo import ZoneInfo

from snap import sql
from snap.exchange.importing.players import Cast
from snap.exchange.log import LeftOut, Log, Part, Play, Sitting
from snap.models import Player, Table
from snap.names import listed


class Standing(NamedTuple):
    player: Player
    won: int
    played: int
    carried: int


@dataclass
class Preview:
    log: Log
    cast: Cast
    plays: list[Play] = field(default_factory=list)
    # Sessions that come without games: scores carried over, and sessions never played.
    sittings: list[Sitting] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    already_here: int = 0

    @cached_property
    def lineups(self) -> Counter[tuple[Part, ...]]:
        return Counter(play.parts for play in self.plays)

    @cached_property
    def standings(self) -> list[Standing]:
        """Each player's part in what would be added, by name."""
        won, played, carried = Counter[str](), Counter[str](), Counter[str]()
        for parts, games in self.lineups.items():
            for part in parts:
                played[self.cast[part.name].name_key] += games
                won[self.cast[part.name].name_key] += games * part.won
        for sitting in self.sittings:
            for place in sitting.places if sitting.carried else ():
                carried[self.cast[place.name].name_key] += place.carried_wins
        keys = sorted({*played, *carried})
        return [Standing(self.cast[key], won[key], played[key], carried[key]) for key in keys]

    @property
    def kinds(self) -> list[tuple[str, int]]:
        """A template would take a game called `items` for the method of that name."""
        return list(self.log.kinds.items())

    def days(self, zone: ZoneInfo) -> list[date]:
        """The first day and the last, or the only one, or none."""
        times = [play.at for play in self.plays]
        return sorted({end(times).astimezone(zone).date() for end in (min, max) if times})

    @property
    def adds_something(self) -> bool:
        newcomers = any(not self.cast[person.name].pk for person in self.log.people)
        return bool(self.plays or self.sittings or newcomers)

    @cached_property
    def reasons(self) -> dict[str, list[str]]:
        """The places left out, under each reason."""
        places: dict[str, list[str]] = {}
        for where, reason in self.left_out:
            places.setdefault(reason, []).append(where)
        return places

    @cached_property
    def remarks(self) -> list[str]:
        remarks = list(self.log.remarks)
        if drawn := sum(n for parts, n in self.lineups.items() if not any(p.won for p in parts)):
            remarks.append(f"Nobody won {drawn:,} of the games.")
        if carried := [f"{it.player} {it.carried:,}" for it in self.standings if it.carried]:
            remarks.append(f"Wins carried over: {listed(carried)}.")
        return remarks


def preview(log: Log, table: Table | None, *, again: bool = False) -> Preview:
    """`again` adds what the table already has a second time."""
    result = Preview(log, Cast(log, table), left_out=list(log.left_out))
    used, sessions = keys_in_use(table, "receipt"), keys_in_use(table, "session")

    @cache
    def seated_twice(parts: tuple[Part, ...]) -> str:
        seats = Counter(result.cast[part.name].name for part in parts)
        return next((name for name, count in seats.items() if count > 1), "")

    seen = set()
    for play in log.plays:
        if play.key in seen:
            result.left_out.append(LeftOut(play.where, "it has the id of an earlier game"))
        elif name := seated_twice(play.parts):
            result.left_out.append(LeftOut(play.where, f"two of its players are both {name}"))
        else:
            result.already_here += play.key in used
            if again or play.key not in used:
                result.plays.append(play)
        seen.add(play.key)

    played = {play.session for play in log.plays}
    for sitting in log.sittings:
        if sitting.key not in played:
            played.add(sitting.key)
            result.already_here += sitting.carried and sitting.key in sessions
            if sitting.key not in sessions or (again and sitting.carried):
                result.sittings.append(sitting)
    return result


def keys_in_use(table: Table | None, model: str) -> set[str]:
    rows = sql.run(f"SELECT key FROM snap_{model} WHERE table_id = %s", table.pk) if table else []
    return {key for (key,) in rows}
