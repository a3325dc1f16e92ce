"""Which session a tap joins, and where in its order. Everything here runs inside a change.

A phone cannot name a session that it began with no network. It names the last that it knows, and
says how many `ahead` of that it is.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from snap import queries
from snap.models import Session, Table
from snap.reads import score_sheet
from snap.reads.score_sheet import IDLE_AFTER, in_future
from snap.writes import clock, sessions
from snap.writes.sessions import Plan

# Two phones at one table press the same button up to about this far apart.
SAME_MOMENT = timedelta(seconds=60)
MOST_TRIED = 5


class Place(NamedTuple):
    session: int
    played_at: datetime
    sides: dict[int, int | None]  # By player id.


def place(
    table: Table,
    *,
    session: int,
    ahead: int,
    players: Sequence[int],
    device: str,
    seen: int,
    at: datetime,
) -> Place:
    """Seat a tap's players, and put it after every game that its phone had shown or tapped."""
    found = None if ahead else _takes_taps(table, session, at, device, seen)
    if found is None:
        session = _session_instead(table, session, ahead, players, at).pk
        found = queries.session_for_tap(table, session, at, device, seen)
        assert found
    if not found.sides.keys() >= set(players):
        sessions.add_seats(session, players)
    return Place(session, found.later_known_game or at, found.sides)


def on_screen(table: Table, *, session: int, ahead: int, at: datetime) -> Session | None:
    """The session that a phone meant, if it has been started and not removed."""
    run = _run_of_sessions(table, session, ahead, at)
    return run[ahead] if len(run) > ahead and not run[ahead].removed_at else None


def follow(table: Table, last: Session, players: Sequence[int], at: datetime) -> Session:
    """Start a copy of a session, after it."""
    at = min(max(at, last.started_at), clock.now(table))
    return sessions.start_session(table, players=players, plan=Plan.of(last), at=at)


def _takes_taps(
    table: Table, session: int, at: datetime, device: str = "", seen: int = 0
) -> queries.SessionForTap | None:
    """The session, unless it had gone idle by then or is dated in the future."""
    found = queries.session_for_tap(table, session, at, device, seen)
    if not found or in_future(found.active_at, clock.now(table), imported=found.imported):
        return None
    return found if at - found.active_at <= IDLE_AFTER else None


def _session_instead(
    table: Table, session: int, ahead: int, players: Sequence[int], at: datetime
) -> Session:
    """The session that was being played then, in the same teams. It is started if need be."""
    run = _run_of_sessions(table, session, ahead, at)
    if ahead and len(run) == ahead:
        return follow(table, run[-1], players, at)
    model = run[0] if run else score_sheet.current_session(table)
    plan = Plan.of(model) if model else Plan()
    teams = plan.teams_among(players)

    begun = sessions.begun(table).filter(era=sessions.present_era(table))
    by_then = begun.filter(started_at__lte=at + SAME_MOMENT).reverse()
    # This phone may have recorded the evening's first games before another phone began it.
    soon_after = begun.filter(started_at__range=(at, at + IDLE_AFTER))
    for choices in (run[1:][-1:], by_then[:MOST_TRIED], soon_after[:MOST_TRIED]):
        choice = next((one for one in choices if Plan.of(one).teams_among(players) == teams), None)
        if choice and _takes_taps(table, choice.pk, at):
            # A tap in a rematch that was taken back must not change the result before it.
            if run and run[0].removed_at and choice.pk < session and score_sheet.has_ended(choice):
                break
            return choice
    return sessions.start_session(table, players=players, plan=plan, at=at)


def _run_of_sessions(table: Table, first: int, ahead: int, at: datetime) -> list[Session]:
    """A session and up to `ahead` more of the same game, as they had followed it by that time."""
    named = table.sessions.filter(pk=first, carried=False).first()
    if named is None:
        return []
    later = sessions.begun_after(table, named)
    return [named, *later.filter(kind=named.kind, started_at__lte=at + SAME_MOMENT)[:ahead]]
