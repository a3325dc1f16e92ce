"""Changing a game after it was stored: remove it, put it back, or correct its result."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from snap import queries
from snap.changes import Refused, change
from snap.models import Game, Result, Table
from snap.reads.game import GameResult, result_of
from snap.reads.score_sheet import PlayerResult
from snap.writes import sessions, two_phones


class Overtaken(Refused):
    """Somebody else changed the game while its correction was being made."""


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
    was: GameResult | None = None,
) -> None:
    """Change a game, unless it is no longer what it `was`. A second time changes nothing."""
    with change(table):
        standing = Game.objects.filter(pk=game.pk, removed_at=None).first()
        if not standing:
            raise Overtaken(_("Nothing was changed: this game has been taken back meanwhile."))
        now = result_of(standing)
        if now == (sorted(results), pack, pool):
            return
        if was not in (None, now):
            raise Overtaken(
                _("Nothing was changed: this game was corrected meanwhile. This is how it is.")
            )
        results = sessions.after_merges(table, results)
        sessions.add_seats(game.session_id, [each.player for each in results])
        Game.objects.filter(pk=game.pk).update(pack=pack, pool=pool, corrected_at=timezone.now())
        Result.objects.filter(game=game).delete()
        queries.add_results(game.pk, results)
