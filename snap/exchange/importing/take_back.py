"""Removes what an import added, and keeps whatever has been played since.

The deletes are plain SQL, because the ORM loads every row to follow its cascades while the write
lock is held: 100,000 games took 0.9 s of CPU this way, and 4.6 s with the ORM.
"""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, Subquery, Sum

from snap import sql
from snap.changes import change
from snap.models import Game, Import, Player, Result, Seat, Session, Table


class TakenBack(NamedTuple):
    games: int
    carried_wins: int


def take_back(table: Table, *, batch: Import) -> TakenBack:
    """Its keys go too, so the file can be imported again."""
    with change(table):
        taken = TakenBack(batch.games.standing().count(), carried_wins(batch))
        remove_games(batch)
        batch.players.exclude(merged_into=None).delete()
        _remove_unseated(batch)
        heirs = Seat.objects.filter(player=OuterRef("pk"), session__imported__isnull=False)
        batch.players.update(imported=Subquery(heirs.values("session__imported")[:1]))
        batch.delete()
        return taken


def carried_wins(batch: Import) -> int:
    scores = batch.sessions.filter(carried=True, removed_at=None)
    return int(scores.aggregate(wins=Sum("seats__carried_wins", default=0))["wins"])


def combine(imports: list[Import]) -> Import:
    """Inside a change, make several imports one, so that removing them is one piece of work."""
    first, *rest = imports
    for model in (Game, Session, Player):
        model.objects.filter(imported__in=rest).update(imported=first)
    Result.objects.filter(assumed_by__in=rest).update(assumed_by=first)
    Import.objects.filter(pk__in=[batch.pk for batch in rest]).delete()
    return first


def remove_games(batch: Import) -> None:
    """Inside a change, remove all of an import but its players."""
    _unseat(batch)
    batch.assumed_results.all().delete()
    its_games = "(SELECT id FROM snap_game WHERE imported_id = %s)"
    sql.run(
        "DELETE FROM snap_receipt WHERE table_id = %s"
        " AND key IN (SELECT key FROM snap_game WHERE imported_id = %s)",
        *(batch.table_id, batch.pk),
    )
    empty = (
        "(SELECT id FROM snap_session s WHERE imported_id = %s"
        " AND NOT EXISTS (SELECT 1 FROM snap_game WHERE session_id = s.id))"
    )
    for statement in (
        f"UPDATE snap_receipt SET game_id = NULL WHERE game_id IN {its_games}",
        f"UPDATE snap_game SET twin_id = NULL WHERE twin_id IN {its_games}",
        f"DELETE FROM snap_result WHERE game_id IN {its_games}",
        "DELETE FROM snap_game WHERE imported_id = %s",
        f"DELETE FROM snap_seat WHERE session_id IN {empty}",
        f"DELETE FROM snap_session WHERE id IN {empty}",
    ):
        sql.run(statement, batch.pk)
    # What stays passes to the next import that uses it, so that it can still go with that one.
    heirs = Game.objects.filter(session=OuterRef("pk"), imported__isnull=False).order_by("imported")
    batch.sessions.update(imported=Subquery(heirs.values("imported")[:1]))


def hand_over(batch: Import, *, to: Import) -> None:
    """Finish replacing an import. Its players who play on keep their names, looks and merges."""
    # Games with one time go by their ids, so those added from History would now come first.
    theirs = to.games.filter(session=OuterRef("session")).order_by("-played_at")
    last = Subquery(theirs.values("played_at")[:1])
    added = Game.objects.filter(session__in=to.games.values("session"), imported=None, device="")
    added.filter(played_at__lte=last).update(played_at=last + timedelta(microseconds=1))
    _remove_unseated(batch)
    batch.players.update(imported=to)
    Import.objects.filter(pk=batch.pk).delete()


def _unseat(batch: Import) -> None:
    """Free the seats of those who were in a shared session only through this import."""
    results = Result.objects.filter(game__session=OuterRef("session"), player=OuterRef("player"))
    its_own = Q(game__imported=batch) | Q(assumed_by=batch)
    shared = Game.objects.filter(session=OuterRef("session")).exclude(imported=batch)
    Seat.objects.filter(session__table=batch.table).filter(
        Exists(shared), Exists(results.filter(its_own)), ~Exists(results.exclude(its_own))
    ).delete()


def _remove_unseated(batch: Import) -> None:
    batch.players.filter(merged_into=None, seats=None).delete()
