"""Correcting a past session as a whole."""

from snap.changes import change
from snap.history.earlier_games.writes import refuse_unless_past
from snap.models import Session, Table
from snap.play.sessions.sessions import spell_kind


def rename_game(table: Table, *, session: Session, kind: str) -> None:
    """Say that a session which is over was of another game. Its results stay as they are."""
    with change(table):
        session.refresh_from_db()
        refuse_unless_past(session)
        table.sessions.filter(pk=session.pk).update(kind=spell_kind(table, kind))
