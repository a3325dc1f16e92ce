"""Changing a game after it was stored: remove it, put it back, or correct its result."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from snap import queries
from snap.changes import Refused, change
from snap.models import Game, Result, Table
from snap.reads.score_sheet import PlayerResult
from snap.writes import sessions, two_phones


def remove(table: Table, *, game: Game) -> None:
    with change(table):
        two_phones.withdraw(table, game)


def put_back(table: Table, *, games: Sequence[str]) -> None:
    """The removed games with these keys return to their own places in the order."""
    with change(table):
        Game.objects.with_keys(table, games).update(removed_at=None, asking="")


def correct(
    table: Table,
    *,
    game: Game,
    results: Sequence[PlayerResult],
    pack: int | None = None,
    pool: int | None = None,
) -> None:
    with change(table):
        if not Game.objects.filter(pk=game.pk).update(pack=pack, pool=pool):
            raise Refused(_("That game is no longer here."))
        results = sessions.after_merges(table, results)
        sessions.add_seats(game.session_id, [result.player for result in results])
        Result.objects.filter(game=game).delete()
        queries.add_results(game.pk, results)
