"""Writes that decide who plays what: sessions and seats."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta

from django.utils import timezone

from snap import sql
from snap.changes import Refused, change
from snap.models import Seat, Session, Table
from snap.names import name_key, tidy
from snap.reads import score_sheet
from snap.rules.house import SLAPJACK, SNAP, HouseRules

MOST_PLAYERS = 12
# Phones at one table press Rematch at slightly different times.
SAME_REMATCH = timedelta(seconds=60)


@dataclass(frozen=True)
class Plan:
    """What a session plays, and to what end."""

    kind: str = SNAP
    target: int | None = None
    rules: HouseRules = field(default_factory=HouseRules)

    @classmethod
    def of(cls, session: Session) -> "Plan":
        return cls(session.kind, session.target, session.house_rules)


def spell_kind(table: Table, kind: str) -> str:
    """A game's name as the table already spells it, so that its records stay together."""
    known = [SNAP, SLAPJACK, *table.sessions.values_list("kind", flat=True).distinct()]
    return next((name for name in known if name_key(name) == name_key(kind)), tidy(kind))


def start_session(
    table: Table, *, players: Sequence[int], plan: Plan, at: datetime | None = None
) -> Session:
    with change(table):
        session = table.sessions.create(
            kind=spell_kind(table, plan.kind),
            target=plan.target,
            started_at=at or timezone.now(),
            **asdict(plan.rules),
        )
        seat(table, session=session, players=players)
        return session


def follow_session(table: Table, *, after: int | None, players: Sequence[int], plan: Plan) -> bool:
    """Start the session after the named one, unless somebody already has."""
    with change(table):
        latest = score_sheet.current_session(table)
        if latest and latest.pk != after:
            return False
        start_session(table, players=players, plan=plan)
        return True


def run_of_sessions(table: Table, *, first: int, ahead: int, at: datetime) -> list[Session]:
    """A session and up to `ahead` more of the same game, as they had followed it by that time."""
    named = table.sessions.filter(pk=first).first()
    if named is None:
        return []
    later = table.sessions.filter(
        kind=named.kind,
        started_at__range=(named.started_at, at + SAME_REMATCH),
        imported=None,
        carried=False,
        removed_at=None,
    ).exclude(started_at=named.started_at, id__lte=first)
    return [named, *later.order_by("started_at", "id")[:ahead]]


def seat(table: Table, *, session: Session, players: Sequence[int]) -> None:
    """From now on just these players play. The others keep their seats and their wins."""
    with change(table):
        add_seats(session.pk, players)
        session.seats.filter(player__in=players).update(sitting_out=False)
        session.seats.exclude(player__in=players).update(sitting_out=True)
        table.players.filter(pk__in=players).update(retired=False)


def add_seats(session: int, players: Sequence[int]) -> None:
    """Inside a change, seat those of the players who have no seat yet."""
    seated = dict(sql.run("SELECT player_id, position FROM snap_seat WHERE session_id=%s", session))
    if newcomers := [player for player in dict.fromkeys(players) if player not in seated]:
        Seat.objects.bulk_create(
            Seat(session_id=session, player_id=player, position=position)
            for position, player in enumerate(newcomers, max(seated.values(), default=0) + 1)
        )


def abandon_session(table: Table, *, session: Session) -> None:
    """Take back a session that was started by mistake, so that the one before carries on."""
    with change(table):
        if session.games.exists():
            raise Refused("A game has already been played in the new session.")
        remove_session(table, session=session)


def remove_session(table: Table, *, session: Session) -> None:
    with change(table):
        table.sessions.filter(pk=session.pk, removed_at=None).update(removed_at=timezone.now())


def restore_session(table: Table, *, session: Session) -> None:
    with change(table):
        table.sessions.filter(pk=session.pk).update(removed_at=None)
