"""Games that were not tapped when they were played: adding them, and moving a session's day.

None of this changes the session in play, so none of it goes through `placement` or `two_phones`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from django.db.models import F, Max
from django.db.models.functions import Least
from django.utils import timezone
from django.utils.translation import gettext as _

from snap import clock
from snap.changes import Refused, change
from snap.history.earlier_games.reads import Batch, session_of
from snap.models import Seat, Session, Table
from snap.play.sessions import sessions
from snap.play.sessions.sessions import Plan
from snap.play.taps import scoring, two_phones
from snap.play.taps.scoring import BOUNCE, Outcome
from snap.score.game import PlayerResult
from snap.sheets import latest_sessions, score_sheet
from snap.sheets.sides import members_of

NOON = time(12)


@dataclass(frozen=True)
class EarlierGame:
    """One press of a card. `winner` is any member of the winning side, or None for a draw."""

    key: str
    winner: int | None
    may_bounce: bool = False


def add(table: Table, batch: Batch, game: EarlierGame) -> Outcome:
    """Store a game as the last of the batch's session, unless its key has been used.

    The first game of a batch that names no session makes one, already finished, on its day.
    """
    with change(table):
        key = batch.game_key(game.key)
        if table.receipts.filter(key=key).exists():
            return Outcome.REPEATED
        results = sessions.after_merges(table, _results(batch.sides, game.winner))
        session = session_of(table, batch) or _finished_session(table, batch, results)
        refuse_unless_past(session)
        if game.may_bounce and _is_double_tap(session, batch, results):
            table.receipts.create(key=key)
            return Outcome.BOUNCED
        if session.imported_id and session != latest_sessions.current_session(table):
            # This game would outlast the import, and its session then pass for one begun here.
            table.sessions.filter(pk=session.pk).update(added_later=True)
        sessions.add_seats(session.pk, [result.player for result in results])
        teams = dict(session.seats.values_list("player", "side"))
        # At one time, games go by their ids. So the session keeps its day, and stays idle.
        last = session.games.counting().aggregate(at=Max("played_at"))["at"]
        stored = session.games.create(
            key=key, played_at=last or session.started_at, revision=table.revision
        )
        sessions.add_results(stored, [it._replace(side=teams[it.player]) for it in results])
        table.receipts.create(key=key, game=stored)
        return Outcome.DONE


def undo(table: Table, batch: Batch, *, key: str, game: str, may_bounce: bool = False) -> Outcome:
    """Take back a game of the batch. A session that the batch made goes with its last game."""
    with change(table):
        games = [batch.game_key(game)]
        outcome = scoring.undo(table, key=key, games=games, may_bounce=may_bounce)
        made = table.sessions.filter(key=batch.key, added_later=True).first()
        if made and not made.games.counting().exists():
            made.delete()
        return outcome


def move(table: Table, *, session: Session, day: date) -> None:
    """Shift all of a session's times, so that it begins on `day`. None ends up in the future.

    It is marked as added later if it would otherwise come onto the play page, leave it, or be in
    play again. If it was on that page, an empty session like it takes its place.
    """
    with change(table):
        session.refresh_from_db()
        refuse_unless_past(session)
        if timezone.localdate(session.started_at, table.tzinfo) == day:
            return
        shift, now = _start_after_move(table, session, day) - session.started_at, clock.now(table)
        shown = latest_sessions.current_session(table)
        moved = table.sessions.filter(pk=session.pk)
        # Finish, Carry on and undone games may have come long after the last game that counts.
        times = {name: getattr(session, name) for name in Session.TIMES}
        moved.update(**{name: min(at + shift, now) for name, at in times.items() if at})
        session.games.update(played_at=Least(F("played_at") + shift, now))
        # So that importing their file again leaves them on this day.
        session.games.exclude(imported=None).update(corrected_at=timezone.now())
        now_shown = score_sheet.current(table)
        if now_shown is None:
            return
        if now_shown.session != shown or (
            shown == session and (now_shown.future or not now_shown.idle)
        ):
            moved.update(added_later=True)
            if shown == session:
                _leave_an_empty_copy(table, session)


def today(table: Table) -> date:
    return timezone.localdate(clock.now(table), table.tzinfo)


def refuse_unless_past(session: Session) -> None:
    """Raise `Refused` unless the session is over and counts."""
    if session.carried:
        raise Refused(_("A carried-over score has no games and no day."))
    if session.removed_at:
        raise Refused(_("That session has been removed. Put it back first."))
    if score_sheet.in_play(session.table) == session.pk:
        raise Refused(_("That session is still being played. Press Finish first."))


def _refuse_future(table: Table, day: date) -> None:
    if day > today(table):
        raise Refused(_("That day is in the future. Choose today or an earlier day."))


def _start_after_move(table: Table, session: Session, day: date) -> datetime:
    """Its own time of day, unless that is too late for today. Then it begins at midnight.

    Too late is to end in the future, or after the session in play began.
    """
    _refuse_future(table, day)
    began = timezone.localtime(session.started_at, table.tzinfo)
    lasted = max(score_sheet.read(session).played_at - session.started_at, timedelta())
    now, start = clock.now(table), datetime.combine(day, began.timetz()).astimezone(UTC)
    in_play = table.sessions.filter(pk=score_sheet.in_play(table) or 0).first()
    if day == today(table) and start + lasted > (in_play.started_at if in_play else now):
        start = _start_on(table, day)
    if start + lasted > now:
        raise Refused(_("Its last game would be in the future. Choose an earlier day."))
    return start


def _start_on(table: Table, day: date) -> datetime:
    """The time for a session that has only a day: noon, as in an import, or midnight for today.

    Each further session added to the day begins a second later, so that they keep their order.
    """
    hour = NOON if day < today(table) else time()
    at = datetime.combine(day, hour, table.tzinfo).astimezone(UTC)
    added = table.sessions.filter(added_later=True, started_at__range=(at, at + timedelta(hours=1)))
    latest: datetime | None = added.aggregate(at=Max("started_at"))["at"]
    return min(latest + timedelta(seconds=1), clock.now(table)) if latest else at


def _results(sides: Sequence[Sequence[int]], winner: int | None) -> list[PlayerResult]:
    """Each member of a team has the team's number as their side."""
    if winner is not None and not any(winner in side for side in sides):
        raise Refused(_("The winner was not among that game’s players."))
    return [
        PlayerResult(player, winner in side, side=number if len(side) > 1 else None)
        for number, side in enumerate(sides, start=1)
        for player in side
    ]


def _finished_session(table: Table, batch: Batch, results: Sequence[PlayerResult]) -> Session:
    if batch.session:
        raise Refused(_("That session is no longer at this table."))
    _refuse_future(table, batch.day)
    at = _start_on(table, batch.day)
    before = table.sessions.started_here().filter(started_at__lte=at).last()
    session = table.sessions.create(
        key=batch.key,
        kind=sessions.spell_kind(table, batch.kind),
        era=before.era if before else 0,
        started_at=at,
        finished_at=at,
        added_later=True,
    )
    Seat.objects.bulk_create(
        Seat(session=session, player_id=result.player, position=position, side=result.side)
        for position, result in enumerate(results, start=1)
    )
    return session


def _is_double_tap(session: Session, batch: Batch, results: Sequence[PlayerResult]) -> bool:
    """Whether the batch gained a game with the same winners less than `BOUNCE` ago."""
    since = session.table.revision - BOUNCE // timedelta(milliseconds=1)
    last = batch.games_in(session).filter(revision__gt=since).order_by("id").last()
    winners = {result.player for result in results if result.won}
    return last is not None and two_phones.winners(last) == winners


def _leave_an_empty_copy(table: Table, session: Session) -> None:
    """Keep a session's game and players on the play page, dated as the session was."""
    playing = members_of(score_sheet.read(session).playing)
    players = [member.id for member in playing]
    sessions.start_session(table, players=players, plan=Plan.of(session), at=session.started_at)
