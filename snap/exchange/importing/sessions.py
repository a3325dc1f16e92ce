"""The sessions and seats of an import. Called inside its change."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import astuple, fields, replace
from datetime import date
from functools import cache, cached_property
from itertools import count
from operator import attrgetter

from django.db import connection
from django.db.models import Count, Q

from snap import sql
from snap.exchange.checks import MOST_WINS
from snap.exchange.importing.preview import Preview
from snap.exchange.keys import digest
from snap.exchange.limits import MOST_IN_A_GAME
from snap.exchange.log import LoggedGame, LoggedSeat, LoggedSession
from snap.models import Import, Seat, Session, Table
from snap.play.sessions.sessions import MOST_PLAYERS, Plan
from snap.rules.house import SLAPJACK, SNAP, HouseRules
from snap.text.names import name_key

MOST_GAMES_A_SESSION = 200

# A session that gains something, with its new games in order. Its key is that of the table's
# session which it joins, or else one that the table has not used.
Group = tuple[LoggedSession, list[LoggedGame]]


def key_of_day(day: date, kind: str, part: int = 1) -> str:
    """The key of a session that is made for a spreadsheet's games of one day."""
    return digest(day, name_key(kind), part)


def store_sessions(
    batch: Import, added: Preview, players: dict[str, int], *, again: bool
) -> dict[str, int]:
    """Returns the id of each game's session, by the game's key."""
    here = _Sessions(batch.table, players)
    games = sorted(added.games, key=attrgetter("at"))
    groups = [*here.as_exported(added, games, again=again), *here.by_day(games)]
    joining = [(it.session, it.name) for it in added.latecomers]
    for session, its_games in groups:
        if session.key in here.ids:
            joining += [(here.ids[session.key], name) for name in _names(its_games)]
    new = [group for group in groups if group[0].key not in here.ids]
    new += _successor(new, batch.table)
    ids = here.ids | _create(batch, new)
    seats = [
        (ids[session.key], player, position, *seat[1:])
        for session, its_games in new
        for position, (player, seat) in enumerate(_seats(session, its_games, players).items(), 1)
    ]
    columns = "session_id", "player_id", "position", "sitting_out", "carried_wins", "side"
    sql.insert(Seat, (*columns, "head_start"), [*seats, *here.seats_for(dict.fromkeys(joining))])
    return {game.key: ids[session.key] for session, its_games in groups for game in its_games}


class _Sessions:
    """The table's sessions, which a file's games join where they can."""

    def __init__(self, table: Table, players: dict[str, int]) -> None:
        self.table, self.players = table, players
        self.ids: dict[str, int] = {}
        self.sizes: dict[str, int] = {}
        self.begun: dict[str, tuple[date, str]] = {}
        self.closed: set[str] = set()
        sessions = table.sessions.annotate(size=Count("games", filter=Q(games__removed_at=None)))
        kinds = dict.fromkeys([SNAP, SLAPJACK])
        columns = "id", "key", "size", "kind", "started_at", "carried", "removed_at"
        for pk, key, size, kind, started_at, carried, removed in sessions.values_list(*columns):
            self.ids[key], self.sizes[key], kinds[kind] = pk, size, None
            self.begun[key] = started_at.astimezone(table.tzinfo).date(), kind
            if carried or removed:
                self.closed.add(key)
        spelt = {name_key(kind): kind for kind in reversed(kinds)}
        self.spell = cache(lambda kind: spelt.setdefault(name_key(kind), kind))

    def as_exported(
        self, added: Preview, games: list[LoggedGame], *, again: bool
    ) -> Iterator[Group]:
        waiting: dict[str, list[LoggedGame]] = {session.key: [] for session in added.sessions}
        for game in games:
            waiting.setdefault(game.session, []).append(game)
        for session in added.log.sessions:
            if (its_games := waiting.pop(session.key, None)) is not None:
                apart = session.key in (self.ids if again else self.closed)
                key = digest(session.key, self.table.revision) if apart else session.key
                plan = replace(session.plan, kind=self.spell(session.plan.kind))
                yield replace(session, key=key, plan=plan), its_games

    def by_day(self, games: list[LoggedGame]) -> Iterator[Group]:
        """A longer log's new games fill the sessions that it made, unless moved or renamed."""
        zone = self.table.tzinfo
        days: dict[tuple[date, str], list[LoggedGame]] = defaultdict(list)
        for game in games:
            if not game.session:
                days[game.at.astimezone(zone).date(), self.spell(game.kind)].append(game)
        plan_of = cache(Plan)
        for (day, kind), left in days.items():
            keys, start = (key_of_day(day, kind, part) for part in count(1)), 0
            while start < len(left):
                key = next(keys)
                closed = key in self.closed or self.begun.get(key, (day, kind)) != (day, kind)
                room = 0 if closed else MOST_GAMES_A_SESSION - self.sizes.get(key, 0)
                if fitting := self._fitting(key, left[start : start + max(room, 0)]):
                    yield LoggedSession(key, fitting[0].at, plan_of(kind)), fitting
                    start += len(fitting)

    def _fitting(self, key: str, games: list[LoggedGame]) -> list[LoggedGame]:
        """As many of the games as leave the session few enough seats to show."""
        seated = set(self.seats[self.ids[key]]) if key in self.ids else set()
        for number, game in enumerate(games):
            seated.update(self.players[result.name] for result in game.results)
            if len(seated) > MOST_IN_A_GAME:
                return games[:number]
        return games

    @cached_property
    def seats(self) -> dict[int, dict[int, tuple[int, bool]]]:
        """Each seat's position and whether it sits out, by session and then by player."""
        seats: dict[int, dict[int, tuple[int, bool]]] = defaultdict(dict)
        stored = Seat.objects.filter(session__table=self.table)
        rows = stored.values_list("session", "player", "position", "sitting_out")
        for session, player, position, sitting_out in rows:
            seats[session][player] = position, sitting_out
        return seats

    def seats_for(self, joining: Iterable[tuple[int, str]]) -> Iterator[tuple[object, ...]]:
        """New seats in the table's sessions, for those who have none there."""
        for session, name in joining:
            seats, player = self.seats[session], self.players[name]
            if player not in seats:
                full = sum(not out for _position, out in seats.values()) >= MOST_PLAYERS
                seats[player] = max(seats.values(), default=(0,))[0] + 1, full
                yield session, player, *seats[player], 0, None, 0


def _successor(new: list[Group], table: Table) -> list[Group]:
    """An empty session to follow the newest of these, if that one was over at its own table.

    Without it the newest would be in play again, and would lose its crown.
    """
    played_or_empty = [group for group in reversed(new) if not group[0].carried]
    if not played_or_empty:
        return []
    newest, games = max(played_or_empty, key=lambda it: (not it[0].added_later, it[0].started_at))
    if not newest.superseded:
        return []
    key = digest("after", newest.key, table.revision)
    started_at = max([newest.started_at, *(game.at for game in games)])
    return [(LoggedSession(key, started_at, newest.plan, newest.seats), [])]


def _names(games: Iterable[LoggedGame]) -> dict[str, None]:
    return dict.fromkeys(result.name for game in games for result in game.results)


def _create(batch: Import, groups: list[Group]) -> dict[str, int]:
    stored, rules = connection.ops.adapt_datetimefield_value, cache(astuple)
    columns = ["key", "carried", "kind", "target", "started_at", "finished_at", "resumed_at"]
    columns += ["added_later", *(rule.name for rule in fields(HouseRules))]
    rows = (
        (
            *(it.key, it.carried, it.plan.kind, it.plan.target),
            *map(stored, (it.started_at, it.finished_at, it.resumed_at)),
            it.added_later,
            *rules(it.plan.rules),
        )
        for it, _games in groups
    )
    ids = sql.insert(Session, columns, rows, table=batch.table, imported=batch)
    return {session.key: pk for (session, _games), pk in zip(groups, ids, strict=True)}


def _seats(
    session: LoggedSession, games: list[LoggedGame], players: dict[str, int]
) -> dict[int, LoggedSeat]:
    """Seats by player id. The next tap may carry on from here, so only the latest sit in."""
    seats: dict[int, LoggedSeat] = {}
    for seat in session.seats:
        if other := seats.get(players[seat.name]):  # Two names, since merged.
            wins = min(other.carried_wins + seat.carried_wins, MOST_WINS)
            seat = seat._replace(carried_wins=wins)
        seats[players[seat.name]] = seat
    for name in _names(games):
        seats.setdefault(players[name], LoggedSeat(name))
    if len(seats) <= MOST_PLAYERS or session.carried:
        return seats
    latest = dict.fromkeys(players[name] for name in _names(reversed(games)))
    playing = [pk for pk in latest | seats if not seats[pk].sitting_out][:MOST_PLAYERS]
    return {pk: seat._replace(sitting_out=pk not in playing) for pk, seat in seats.items()}
