"""The sessions and seats of an import. Called inside its change."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import astuple, fields, replace
from datetime import date
from functools import cache
from itertools import count
from operator import attrgetter

from django.db import connection
from django.db.models import Count, Max, Q

from snap.exchange.importing.preview import Preview
from snap.exchange.log import MOST_WINS, LoggedGame, LoggedSeat, LoggedSession, digest
from snap.models import Import, Seat, Session, Table
from snap.names import name_key
from snap.rules.house import SLAPJACK, SNAP, HouseRules
from snap.writes import bulk
from snap.writes.sessions import MOST_PLAYERS, Plan

MOST_GAMES_A_SESSION = 200

# A session that gains something, with its new games in order. Its key is that of the table's
# session which it joins, or else one that the table has not used.
Group = tuple[LoggedSession, list[LoggedGame]]


def store_sessions(
    batch: Import, added: Preview, players: dict[str, int], *, again: bool
) -> dict[str, int]:
    """Returns the id of each game's session, by the game's key."""
    here = _Sessions(batch.table)
    games = sorted(added.games, key=attrgetter("at"))
    groups = [*here.as_exported(added, games, again=again), *here.by_day(games)]
    for session, its_games in groups:
        if session.key in here.ids:
            _seat_newcomers(here.ids[session.key], its_games, players)
    new = [group for group in groups if group[0].key not in here.ids]
    ids = here.ids | _create(batch, new, players)
    return {game.key: ids[session.key] for session, its_games in groups for game in its_games}


class _Sessions:
    """The table's sessions, which a file's games join where they can."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.ids: dict[str, int] = {}
        self.sizes: dict[str, int] = {}
        self.closed: set[str] = set()
        sessions = table.sessions.annotate(size=Count("games", filter=Q(games__removed_at=None)))
        kinds = dict.fromkeys([SNAP, SLAPJACK])
        for pk, key, size, kind, carried, removed in sessions.values_list(
            "id", "key", "size", "kind", "carried", "removed_at"
        ):
            self.ids[key], self.sizes[key], kinds[kind] = pk, size, None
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
        """A longer log's new games fill the sessions that its earlier games made."""
        zone = self.table.tzinfo
        days: dict[tuple[date, str], list[LoggedGame]] = defaultdict(list)
        for game in games:
            if not game.session:
                days[game.at.astimezone(zone).date(), self.spell(game.kind)].append(game)
        for (day, kind), left in days.items():
            keys, start = (digest(day, name_key(kind), result) for result in count(1)), 0
            while start < len(left):
                key = next(keys)
                room = MOST_GAMES_A_SESSION - self.sizes.get(key, 0)
                if room > 0 and key not in self.closed:
                    yield LoggedSession(key, left[start].at, Plan(kind)), left[start : start + room]
                    start += room


def _create(batch: Import, groups: list[Group], players: dict[str, int]) -> dict[str, int]:
    stored, rules = connection.ops.adapt_datetimefield_value, cache(astuple)
    columns = ["key", "started_at", "carried", "kind", "target"]
    columns += [rule.name for rule in fields(HouseRules)]
    rows = (
        (s.key, stored(s.started_at), s.carried, s.plan.kind, s.plan.target, *rules(s.plan.rules))
        for s, _ in groups
    )
    ids = bulk.insert(Session, columns, rows, table=batch.table, imported=batch)
    seats = (
        (pk, player, position, seat.sitting_out, seat.carried_wins)
        for pk, group in zip(ids, groups, strict=True)
        for position, (player, seat) in enumerate(_seats(*group, players).items(), start=1)
    )
    bulk.insert(Seat, ("session_id", "player_id", "position", "sitting_out", "carried_wins"), seats)
    return {session.key: pk for (session, _), pk in zip(groups, ids, strict=True)}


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
    for results in dict.fromkeys(game.results for game in games):
        for result in results:
            seats.setdefault(players[result.name], LoggedSeat(result.name))
    if len(seats) <= MOST_PLAYERS or session.carried:
        return seats
    latest = dict.fromkeys(
        players[result.name] for game in reversed(games) for result in game.results
    )
    playing = [pk for pk in latest | seats if not seats[pk].sitting_out][:MOST_PLAYERS]
    return {pk: seat._replace(sitting_out=pk not in playing) for pk, seat in seats.items()}


def _seat_newcomers(session: int, games: list[LoggedGame], players: dict[str, int]) -> None:
    seats = Seat.objects.filter(session=session)
    seated = dict(seats.values_list("player", "sitting_out"))
    everyone = dict.fromkeys(players[result.name] for game in games for result in game.results)
    if newcomers := [player for player in everyone if player not in seated]:
        last = seats.aggregate(last=Max("position", default=0))["last"]
        room = MOST_PLAYERS - Counter(seated.values())[False]
        Seat.objects.bulk_create(
            Seat(session_id=session, player_id=player, position=last + n, sitting_out=n > room)
            for n, player in enumerate(newcomers, start=1)
        )
