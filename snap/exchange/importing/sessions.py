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

from snap.exchange.importing import bulk
from snap.exchange.importing.preview import Preview
from snap.exchange.log import MOST_WINS, Place, Play, Sitting, digest
from snap.models import Import, Seat, Session, Table
from snap.names import name_key
from snap.rules.house import SLAPJACK, SNAP, HouseRules
from snap.writes.sessions import MOST_PLAYERS, Plan

MOST_GAMES_A_SESSION = 200

# A session that gains something, with its new games in order. Its key is that of the table's
# session which it joins, or else one that the table has not used.
Group = tuple[Sitting, list[Play]]


def store_sessions(
    batch: Import, added: Preview, players: dict[str, int], *, again: bool
) -> dict[str, int]:
    """Returns the id of each game's session, by the game's key."""
    here = _Sessions(batch.table)
    plays = sorted(added.plays, key=attrgetter("at"))
    groups = [*here.as_exported(added, plays, again=again), *here.by_day(plays)]
    for sitting, games in groups:
        if sitting.key in here.ids:
            _seat_newcomers(here.ids[sitting.key], games, players)
    new = [group for group in groups if group[0].key not in here.ids]
    ids = here.ids | _create(batch, new, players)
    return {play.key: ids[sitting.key] for sitting, games in groups for play in games}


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

    def as_exported(self, added: Preview, plays: list[Play], *, again: bool) -> Iterator[Group]:
        waiting: dict[str, list[Play]] = {sitting.key: [] for sitting in added.sittings}
        for play in plays:
            waiting.setdefault(play.session, []).append(play)
        for sitting in added.log.sittings:
            if (games := waiting.pop(sitting.key, None)) is not None:
                apart = sitting.key in (self.ids if again else self.closed)
                key = digest(sitting.key, self.table.revision) if apart else sitting.key
                plan = replace(sitting.plan, kind=self.spell(sitting.plan.kind))
                yield replace(sitting, key=key, plan=plan), games

    def by_day(self, plays: list[Play]) -> Iterator[Group]:
        """A longer log's new games fill the sessions that its earlier games made."""
        zone = self.table.tzinfo
        days: dict[tuple[date, str], list[Play]] = defaultdict(list)
        for play in plays:
            if not play.session:
                days[play.at.astimezone(zone).date(), self.spell(play.kind)].append(play)
        for (day, kind), games in days.items():
            keys, start = (digest(day, name_key(kind), part) for part in count(1)), 0
            while start < len(games):
                key = next(keys)
                room = MOST_GAMES_A_SESSION - self.sizes.get(key, 0)
                if room > 0 and key not in self.closed:
                    yield Sitting(key, games[start].at, Plan(kind)), games[start : start + room]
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
        (session, player, position, place.sitting_out, place.carried_wins)
        for session, group in zip(ids, groups, strict=True)
        for position, (player, place) in enumerate(_places(*group, players).items(), start=1)
    )
    bulk.insert(Seat, ("session_id", "player_id", "position", "sitting_out", "carried_wins"), seats)
    return {sitting.key: pk for (sitting, _), pk in zip(groups, ids, strict=True)}


def _places(sitting: Sitting, plays: list[Play], players: dict[str, int]) -> dict[int, Place]:
    """Seats by player id. The next tap may carry on from here, so only the latest sit in."""
    places: dict[int, Place] = {}
    for place in sitting.places:
        if other := places.get(players[place.name]):  # Two names, since merged.
            wins = min(other.carried_wins + place.carried_wins, MOST_WINS)
            place = place._replace(carried_wins=wins)
        places[players[place.name]] = place
    for parts in dict.fromkeys(play.parts for play in plays):
        for part in parts:
            places.setdefault(players[part.name], Place(part.name))
    if len(places) <= MOST_PLAYERS or sitting.carried:
        return places
    latest = dict.fromkeys(players[part.name] for play in reversed(plays) for part in play.parts)
    playing = [pk for pk in latest | places if not places[pk].sitting_out][:MOST_PLAYERS]
    return {pk: place._replace(sitting_out=pk not in playing) for pk, place in places.items()}


def _seat_newcomers(session: int, plays: list[Play], players: dict[str, int]) -> None:
    seats = Seat.objects.filter(session=session)
    seated = dict(seats.values_list("player", "sitting_out"))
    everyone = dict.fromkeys(players[part.name] for play in plays for part in play.parts)
    if newcomers := [player for player in everyone if player not in seated]:
        last = seats.aggregate(last=Max("position", default=0))["last"]
        room = MOST_PLAYERS - Counter(seated.values())[False]
        Seat.objects.bulk_create(
            Seat(session_id=session, player_id=player, position=last + n, sitting_out=n > room)
            for n, player in enumerate(newcomers, start=1)
        )
