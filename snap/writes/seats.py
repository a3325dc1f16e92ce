"""What `New session` and `Join or sit out` do with the players who were ticked."""

from collections.abc import Sequence

from snap.changes import change
from snap.models import Table
from snap.reads import score_sheet
from snap.writes import sessions
from snap.writes.players import enrol
from snap.writes.sessions import Plan


def next_session(
    table: Table, *, after: int, players: Sequence[int], newcomer: str, plan: Plan
) -> bool:
    """Start the session after the named one, unless somebody already has."""
    with change(table):
        players = _with_newcomer(table, players, newcomer)
        return sessions.follow_session(table, after=after, players=players, plan=plan)


def change_seats(table: Table, *, players: Sequence[int], newcomer: str) -> None:
    """From now on just these players play."""
    with change(table):
        players = _with_newcomer(table, players, newcomer)
        sheet = score_sheet.current(table)
        if sheet and not sheet.idle:
            sessions.seat(table, session=sheet.session, players=players)
        else:  # Last week's session keeps last week's seats.
            plan = Plan.of(sheet.session) if sheet else Plan()
            sessions.start_session(table, players=players, plan=plan)


def _with_newcomer(table: Table, players: Sequence[int], name: str) -> Sequence[int]:
    return [*players, enrol(table, name=name).pk] if name else players
