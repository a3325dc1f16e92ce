"""Which of a table's sessions is in play, and which was played last."""

from django.db.models import OuterRef, QuerySet

from snap.models import Game, Session, Table

# Built once, like the querysets in `score_sheet`.
NEWEST_FIRST = Session.objects.started_here().reverse()


def current_session(table: Table) -> Session | None:
    """The session on the play page: the last begun.

    An import never displaces a table's own, and a session added later is never there.
    """
    for session in NEWEST_FIRST.filter(table=table)[:1]:
        session.table = table
        return session
    return table.sessions.playable().order_by("started_at", "id").last()


def last_played_session(table: Table) -> Session | None:
    """Of the sessions that the play page can return to, the latest with a game that counts.

    As there, imports come before the table's own.
    """
    played = played_sessions(table).filter(added_later=False)
    own = played.filter(imported=None).order_by("era", "started_at", "id")
    return own.last() or played.order_by("started_at", "id").last()


def last_added_session(table: Table) -> Session | None:
    """Of the sessions added later, the latest by date with a game that counts."""
    return played_sessions(table).filter(added_later=True).order_by("started_at", "id").last()


def played_sessions(table: Table) -> QuerySet[Session]:
    """The table's sessions that have a game that counts."""
    # Given EXISTS, PostgreSQL may read every game in the database first.
    games = Game.objects.counting().filter(session=OuterRef("pk")).order_by("played_at")
    return table.sessions.alias(first_game=games.values("id")[:1]).filter(
        first_game__isnull=False, removed_at=None
    )
