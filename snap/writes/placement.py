"""Which session a tap joins, and when its game was played."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from django.utils import timezone

from snap import queries
from snap.models import Session, Table
from snap.reads import score_sheet
from snap.reads.score_sheet import IDLE_AFTER
from snap.writes import sessions

# Phones at one table press Rematch at slightly different times.
SAME_REMATCH = timedelta(seconds=60)


def place(
    table: Table,
    *,
    session: int,
    ahead: int,
    players: Sequence[int],
    device: str,
    seen: int,
    age: timedelta,
) -> tuple[int, datetime]:
    """The session that a tap joins, with its players seated, and when the game was played."""
    # A revision is also the time of its change, so no tap is older than the one it saw.
    # That bounds the harm when a phone's clock is corrected while the tap waits.
    now = timezone.now()
    at = max(now - age, datetime.fromtimestamp(min(seen / 1000, now.timestamp()), UTC))

    meant = _session_meant(table, session, ahead, players, at)
    found = queries.named_session(table, meant, device)
    if not found or at - found.active_at > IDLE_AFTER:
        # An imported session takes taps only while it is the one on the play page.
        found = queries.last_session_begun(table, at + IDLE_AFTER, device)
    if found and at - found.active_at <= IDLE_AFTER:
        if not found.seated.issuperset(players):
            sessions.add_seats(found.id, players)
        return found.id, min(max(at, found.own_last_game or at), now)

    model = table.sessions.filter(pk=session).first() or score_sheet.current_session(table)
    plan = sessions.Plan.of(model) if model else sessions.Plan()
    return sessions.start_session(table, players=players, plan=plan, at=at).pk, at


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


def follow(table: Table, last: Session, players: Sequence[int], at: datetime) -> Session:
    """Start a copy of a session, after it."""
    plan = sessions.Plan.of(last)
    return sessions.start_session(table, players=players, plan=plan, at=max(at, last.started_at))


def _session_meant(
    table: Table, session: int, ahead: int, players: Sequence[int], at: datetime
) -> int:
    """The id of the session on the phone's screen, which is started if nobody else has."""
    if not ahead:
        return session
    run = run_of_sessions(table, first=session, ahead=ahead, at=at)
    if len(run) == ahead:
        return follow(table, run[-1], players, at).pk
    return run[-1].pk if run else session
