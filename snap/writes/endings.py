"""How a session ends, and how that is taken back: Finish, Carry on, Rematch and Go back.

A phone may send each of them twice, or long after it was pressed. Each counts once, and does
nothing if the table has moved on. Each returns whether it did anything.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from snap import queries
from snap.changes import Refused, change
from snap.models import Game, Session, Table
from snap.reads import score_sheet
from snap.writes import clock, placement, sessions
from snap.writes.placement import SAME_MOMENT


@dataclass(frozen=True)
class Press:
    """A button pressed `age` ago, about the session that is `ahead` of the one named."""

    key: str
    session: int
    ahead: int = 0
    age: timedelta = timedelta()


def finish(table: Table, press: Press, *, last: str = "") -> bool:
    """End a session at the game with the key `last`, unless another phone has played on."""
    with change(table):
        session, at = _meant(table, press)
        if session is None or _since(at, session.resumed_at):
            return False
        shown = Game.objects.with_keys(table, [last]).first()
        if _played_after(session, shown, at).exists():
            return False
        table.sessions.filter(pk=session.pk, finished_at=None).update(finished_at=at)
        return True


def carry_on(table: Table, press: Press) -> bool:
    """Take back a Finish, or any new session with no game, and restart the six hours."""
    with change(table):
        session, at = _meant(table, press)
        if session is None or _since(at, session.finished_at) or _in_future(table, session):
            return False
        later = sessions.begun_after(table, session)
        if _has_games(later) or later.filter(started_at__gt=at + SAME_MOMENT).exists():
            return False
        later.update(removed_at=clock.now(table))
        resumed_at = max(at, session.resumed_at or at)
        table.sessions.filter(pk=session.pk).update(finished_at=None, resumed_at=resumed_at)
        return True


def rematch(table: Table, press: Press) -> bool:
    """Start the session after one that has ended, unless somebody already has."""
    with change(table):
        session, at = _meant(table, press)
        if session is None or _since(at, session.resumed_at):
            return False
        if session != score_sheet.current_session(table) or not score_sheet.has_ended(session):
            return False
        playing = session.seats.filter(sitting_out=False).order_by("position")
        placement.follow(table, session, list(playing.values_list("player", flat=True)), at)
        return True


def go_back(table: Table, press: Press) -> bool:
    """Take back a session that was begun by mistake, so that the one before it shows again."""
    with change(table):
        session = _meant(table, press)[0]
        if session is None or _has_games(table.sessions.filter(pk=session.pk)):
            return False
        sessions.remove_session(table, session=session)
        return True


def leave(table: Table, *, session: Session) -> None:
    """Go back, for a page that expects a refusal if it is too late."""
    with change(table):
        if _has_games(table.sessions.filter(pk=session.pk)):
            raise Refused(_("A game has already been played in the new session."))
        sessions.remove_session(table, session=session)


def _meant(table: Table, press: Press) -> tuple[Session | None, datetime]:
    """The session and the time of a press. One that has come before has no session."""
    at = clock.pressed_at(table, press.age)
    if not queries.add_receipt(table, press.key):
        return None, at
    return placement.on_screen(table, session=press.session, ahead=press.ahead, at=at), at


def _since(at: datetime, other_press: datetime | None) -> bool:
    """Whether the opposite button was pressed later. Close presses count as they arrive."""
    return other_press is not None and other_press > at + SAME_MOMENT


def _in_future(table: Table, session: Session) -> bool:
    last = session.games.order_by("played_at").last()
    active_at = last.played_at if last else session.started_at
    return score_sheet.in_future(active_at, clock.now(table), imported=bool(session.imported_id))


def _played_after(session: Session, shown: Game | None, at: datetime) -> QuerySet[Game]:
    games = session.games.filter(removed_at=None)
    if shown is None:
        return games.filter(played_at__gt=at)
    later = games.filter(played_at__gte=shown.played_at)
    later = later.exclude(played_at=shown.played_at, id__lte=shown.pk)
    # Another phone's record of that very game is not a later game.
    return later.exclude(pk=shown.twin_id) if shown.twin_id and shown.removed_at else later


def _has_games(some: QuerySet[Session]) -> bool:
    """A tap that is still in question may yet count."""
    return Game.objects.filter(Q(removed_at=None) | Q(asking__gt=""), session__in=some).exists()
