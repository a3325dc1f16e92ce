"""The sessions and seats of an import. Called inside its change."""

from collections import Counter
from dataclasses import astuple, fields, replace
from functools import cache
from itertools import count
from operator import attrgetter

from django.db import connection
from django.db.models import Count, Max, Q

from snap.exchange import bulk
from snap.exchange.log import Place, Play, Sitting, digest
from snap.exchange.preview import Preview
from snap.models import Import, Seat, Session
from snap.names import name_key
from snap.rules.house import SLAPJACK, SNAP, HouseRules
from snap.seating import MOST_PLAYERS, Plan

MOST_GAMES_A_SESSION = 200


def store_sessions(
    batch: Import, added: Preview, players: dict[str, int], *, again: bool
) -> dict[str, int]:
    """Returns the id of each game's session, by the game's key."""
    groups = _groups(batch, added, again=again)
    ids = _store(batch, groups, players)
    return {play.key: ids[sitting.key] for sitting, plays in groups for play in plays}


def _groups(batch: Import, added: Preview, *, again: bool) -> list[tuple[Sitting, list[Play]]]:
    """Each session that gains something, with its new games in order.

    A session's key is that of the table's session which it joins, or else a key not yet used.
    """
    table, zone = batch.table, batch.table.tzinfo
    here = table.sessions.annotate(size=Count("games", filter=Q(games__removed_at=None)))
    sizes = dict(here.values_list("key", "size"))
    closed = table.sessions.filter(Q(carried=True) | ~Q(removed_at=None))
    closed_keys = set(closed.values_list("key", flat=True))
    spelt = {name_key(kind): kind for kind in table.sessions.values_list("kind", flat=True)}
    spelt |= {name_key(kind): kind for kind in (SNAP, SLAPJACK)}
    spell = cache(lambda kind: spelt.setdefault(name_key(kind), kind))

    by_session: dict[str, list[Play]] = {sitting.key: [] for sitting in added.sittings}
    by_day: dict[tuple[object, str], list[Play]] = {}
    for play in sorted(added.plays, key=attrgetter("at")):
        if play.session:
            by_session.setdefault(play.session, []).append(play)
        else:
            by_day.setdefault((play.at.astimezone(zone).date(), spell(play.kind)), []).append(play)

    groups = []
    for sitting in added.log.sittings:
        if (plays := by_session.pop(sitting.key, None)) is not None:
            apart = sitting.key in closed_keys or (again and sitting.key in sizes)
            key = digest(sitting.key, batch.pk) if apart else sitting.key
            plan = replace(sitting.plan, kind=spell(sitting.plan.kind))
            groups.append((replace(sitting, key=key, plan=plan), plays))
    for (day, kind), plays in by_day.items():
        start = 0
        for key in (digest(day, name_key(kind), part) for part in count(1)):
            room = 0 if key in closed_keys else max(MOST_GAMES_A_SESSION - sizes.get(key, 0), 0)
            if share := plays[start : start + room]:
                groups.append((Sitting(key, share[0].at, Plan(kind)), share))
            if (start := start + room) >= len(plays):
                break
    return groups


def _store(
    batch: Import, groups: list[tuple[Sitting, list[Play]]], players: dict[str, int]
) -> dict[str, int]:
    """Make the new sessions, seat everyone, and return the sessions' ids by key."""
    table, stored = batch.table, connection.ops.adapt_datetimefield_value
    ids = dict(table.sessions.values_list("key", "id"))
    new = [sitting for sitting, _ in groups if sitting.key not in ids]
    rules = cache(astuple)
    columns = (
        "key",
        "started_at",
        "carried",
        "kind",
        "target",
        *(f.name for f in fields(HouseRules)),
    )
    rows = (
        (
            it.key,
            stored(it.started_at),
            it.carried,
            it.plan.kind,
            it.plan.target,
            *rules(it.plan.rules),
        )
        for it in new
    )
    made = bulk.insert(Session, columns, rows, table=table, imported=batch)
    seats = []
    for sitting, plays in groups:
        if sitting.key in ids:
            _seat_newcomers(ids[sitting.key], plays, players)
    ids |= {sitting.key: pk for sitting, pk in zip(new, made, strict=True)}
    fresh = set(made)
    for sitting, plays in groups:
        if ids[sitting.key] in fresh:
            places = enumerate(_places(sitting, plays, players).items(), start=1)
            seats += [
                (ids[sitting.key], pk, position, *place[1:]) for position, (pk, place) in places
            ]
    bulk.insert(Seat, ("session_id", "player_id", "position", "sitting_out", "carried_wins"), seats)
    return ids


def _places(sitting: Sitting, plays: list[Play], players: dict[str, int]) -> dict[int, Place]:
    """Seats by player id. The next tap may carry on from here, so only the latest sit in."""
    places: dict[int, Place] = {}
    for place in sitting.places:
        if other := places.get(players[place.name]):  # Two names, since merged.
            place = place._replace(
                carried_wins=min(other.carried_wins + place.carried_wins, 2**31 - 1)
            )
        places[players[place.name]] = place
    for parts in dict.fromkeys(play.parts for play in plays):
        for part in parts:
            places.setdefault(players[part.name], Place(part.name))
    if len(places) <= MOST_PLAYERS or sitting.carried:
        return places
    latest = dict.fromkeys([players[p.name] for play in reversed(plays) for p in play.parts])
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
