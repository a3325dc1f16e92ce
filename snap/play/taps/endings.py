"""How a session ends, and how that is taken back: Finish, Carry on, Rematch and Go back.

A phone may send each of them twice, or long after it was pressed. Each counts once, and does
nothing if the table has moved on. Each returns whether it did anything.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import QuerySet

from snap import clock
from snap.changes import change
from snap.models import Game, GameState, Session, Table
from snap.play.sessions import sessions
from snap.play.taps import placement
from snap.play.taps.placement import SAME_MOMENT
from snap.sheets import latest_sessions, score_sheet
from snap.sheets.sides import members_of


@dataclass(frozen=True)
class Press:
    """A button that was pressed `age` ago, and counts once for its `key`.

    It is about the session with the id `session` or, if the phone had begun rematches with no
    network, the one that is `ahead` of that by so many.
    """

    key: str
    session: int
    ahead: int = 0
    age: timedelta = timedelta()


def finish(table: Table, press: Press, *, last: str = "") -> bool:
    """End a session whose last game on the phone had the key `last`, unless more have followed."""
    with change(table):
        session, at = _receive(table, press)
        if session is None or _overruled(at, session.resumed_at):
            return False
        shown = Game.objects.with_keys(table, [last]).first()
        if _played_after(session, shown, at).exists():
            return False
        table.sessions.filter(pk=session.pk, finished_at=None).update(finished_at=at)
        return True


def carry_on(table: Table, press: Press) -> bool:
    """Reopen a session that was finished or left, and remove the empty sessions begun since.

    It then takes taps for another six hours. Nothing happens if a later session has a game.
    """
    with change(table):
        session, at = _receive(table, press)
        if session is None or _overruled(at, session.finished_at):
            return False
        if sessions.activity_of(session).is_future(clock.now(table)):
            return False
        later = sessions.started_after(table, session)
        if _has_games(later) or later.filter(started_at__gt=at + SAME_MOMENT).exists():
            return False
        later.update(removed_at=clock.now(table))
        resumed_at = max(at, session.resumed_at or at)
        table.sessions.filter(pk=session.pk).update(finished_at=None, resumed_at=resumed_at)
        return True


def rematch(table: Table, press: Press) -> bool:
    """Start the session after one that has ended, unless somebody already has."""
    with change(table):
        session, at = _receive(table, press)
        if session is None or _overruled(at, session.resumed_at):
            return False
        if session != latest_sessions.current_session(table) or not score_sheet.read(session).ended:
            return False
        # Side by side, so that the cards keep their places if a team's first seat is left empty.
        playing = members_of(score_sheet.read(session).playing)
        placement.start_rematch(table, session, [member.id for member in playing], at)
        return True


def go_back(table: Table, press: Press) -> bool:
    """Take back a session begun by mistake, and any empty ones before it, to show last time's."""
    with change(table):
        session = _receive(table, press)[0]
        if session is None or _has_games(table.sessions.filter(pk=session.pk)):
            return False
        sessions.remove_session(table, session=session)
        if last_time := latest_sessions.last_played_session(table):
            between = sessions.started_after(table, last_time).filter(pk__lt=session.pk)
            if not _has_games(between):
                between.update(removed_at=clock.now(table))
        return True


def _receive(table: Table, press: Press) -> tuple[Session | None, datetime]:
    """Store a press's receipt, and return the session that it is about and when it was made.

    The session is None if the press has arrived before, or its session does not exist.
    """
    at = clock.pressed_at(table, press.age)
    _receipt, is_new = table.receipts.get_or_create(key=press.key)
    if not is_new:
        return None, at
    return placement.session_on_screen(table, session=press.session, ahead=press.ahead, at=at), at


def _overruled(at: datetime, opposite_at: datetime | None) -> bool:
    """Whether the opposite button was pressed over a minute after a press made `at` this time.

    Presses closer together than that take effect in the order that they arrive.
    """
    return opposite_at is not None and opposite_at > at + SAME_MOMENT


def _played_after(session: Session, shown: Game | None, at: datetime) -> QuerySet[Game]:
    """The games that count after the last one `shown` on a phone or, with none, after `at`."""
    games = Game.objects.counting().filter(session=session)
    if shown is None:
        return games.filter(played_at__gt=at)
    later = games.filter(played_at__gte=shown.played_at)
    later = later.exclude(played_at=shown.played_at, id__lte=shown.pk)
    # Another phone's record of that very game is not a later game.
    if shown.twin_id and shown.state in (GameState.HELD, GameState.DUPLICATE):
        return later.exclude(pk=shown.twin_id)
    return later


def _has_games(candidates: QuerySet[Session]) -> bool:
    """Whether any of these sessions has a game that counts, or is held and so may yet count."""
    return Game.objects.counting_or_held().filter(session__in=candidates).exists()
