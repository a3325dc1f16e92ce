"""Changing a game after it was stored: remove it, put it back, or correct its result."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from snap.changes import Refused, change
from snap.models import Game, Table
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
        removed = Game.objects.with_keys(table, games).exclude(removed_at=None)
        removed.update(removed_at=None, asking="", revision=table.revision)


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
        sessions.replace_result(game, sessions.after_merges(table, results), pack=pack, pool=pool)
