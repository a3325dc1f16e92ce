"""What importing a log would add to a table. Read only."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

from snap import sql
from snap.exchange.log import LeftOut, Log, Part, Play, Sitting, TooBig
from snap.models import Player, Table
from snap.names import listed, name_key

MOST_PLAYERS_IN_A_FILE = 5000


class Standing(NamedTuple):
    name: str
    won: int
    played: int
    carried: int
    new: bool


class Roster:
    """Who each name in a file is: one of the table's players, perhaps by a merge, or a new one."""

    def __init__(self, log: Log, table: Table | None) -> None:
        players = table.players.select_related("merged_into") if table else []
        self.known: dict[str, Player] = {p.name_key: p.merged_into or p for p in players}
        self._names = {key: player.name for key, player in self.known.items()}
        self.name = cache(self._name)
        for person in log.people:
            self.name(person.name)
        for person in log.people:
            for alias in person.merged_names:
                self._names.setdefault(name_key(alias), self.name(person.name))

    def _name(self, written: str) -> str:
        if len(self._names) > len(self.known) + MOST_PLAYERS_IN_A_FILE:
            raise TooBig(f"The file names more than {MOST_PLAYERS_IN_A_FILE:,} players.")
        return self._names.setdefault(name_key(written), written)


@dataclass
class Preview:
    log: Log
    roster: Roster
    plays: list[Play] = field(default_factory=list)
    # Sessions that come without games: scores carried over, and sessions never played.
    sittings: list[Sitting] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    already_here: int = 0

    @cached_property
    def standings(self) -> list[Standing]:
        """Each player's part in what would be added, by name."""
        won, played, carried = Counter[str](), Counter[str](), Counter[str]()
        for parts, games in Counter(play.parts for play in self.plays).items():
            for part in parts:
                played[self.roster.name(part.name)] += games
                won[self.roster.name(part.name)] += games * part.won
        for sitting in self.sittings:
            for place in sitting.places if sitting.carried else ():
                carried[self.roster.name(place.name)] += place.carried_wins
        return [
            Standing(n, won[n], played[n], carried[n], name_key(n) not in self.roster.known)
            for n in sorted({*played, *carried}, key=name_key)
        ]

    @property
    def adds_nothing(self) -> bool:
        known = all(name_key(person.name) in self.roster.known for person in self.log.people)
        return known and not self.plays and not self.sittings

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
        if drawn := sum(not any(part.won for part in play.parts) for play in self.plays):
            remarks.append(f"Nobody won {drawn:,} of the games.")
        if carried := [f"{it.name} {it.carried:,}" for it in self.standings if it.carried]:
            remarks.append(f"Wins carried over: {listed(carried)}.")
        return remarks


def preview(log: Log, table: Table | None, *, again: bool = False) -> Preview:
    """`again` adds what the table already has a second time."""
    result = Preview(log, Roster(log, table), left_out=list(log.left_out))
    used, sessions = _keys(table, "receipt"), _keys(table, "session")

    @cache
    def clash(parts: tuple[Part, ...]) -> str:
        seats = Counter(result.roster.name(part.name) for part in parts)
        return next((name for name, count in seats.items() if count > 1), "")

    seen = set()
    for play in log.plays:
        if play.key in seen:
            result.left_out.append(LeftOut(play.where, "it has the id of an earlier game"))
        elif twice := clash(play.parts):
            result.left_out.append(LeftOut(play.where, f"two of its players are both {twice}"))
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


def _keys(table: Table | None, model: str) -> set[str]:
    rows = sql.run(f"SELECT key FROM snap_{model} WHERE table_id = %s", table.pk) if table else []
    return {key for (key,) in rows}
