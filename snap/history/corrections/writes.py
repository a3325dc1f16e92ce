"""Changing a game after it was stored: remove it, put it back, or correct its result."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from snap.changes import Refused, change
from snap.models import Game, Table
from snap.play.sessions import sessions
from snap.play.taps import two_phones
from snap.score.game import PlayerResult
from snap.sheets.game import GameResult, result_of


class Overtaken(Refused):
    """Somebody else changed the game while its correction was being made."""


def remove(table: Table, *, game: Game) -> None:
    """Stop a game from counting, as Undo does. It can be put back."""
    with change(table):
        two_phones.withdraw(table, game)


def put_back(table: Table, *, games: Sequence[str]) -> None:
    """Make the games with these keys count again, each in its own place in the order."""
    with change(table):
        removed = Game.objects.with_keys(table, games).exclude(removed_at=None)
        removed.put_back(revision=table.revision)


def correct(
    table: Table,
    *,
    game: Game,
    results: Sequence[PlayerResult],
    pack: int | None = None,
    pool: int | None = None,
    was: GameResult | None = None,
) -> None:
    """Give a game these results and this card count. Doing so twice changes nothing more.

    `was` is the result that the person was looking at. Raises `Overtaken` if the game has since
    been given another, or taken back.
    """
    with change(table):
        stored = Game.objects.counting().filter(pk=game.pk).first()
        if not stored:
            raise Overtaken(_("Nothing was changed: this game has been taken back meanwhile."))
        current = result_of(stored)
        if current == (sorted(results), pack, pool):
            return
        if was not in (None, current):
            raise Overtaken(
                _("Nothing was changed: this game was corrected meanwhile. This is how it is.")
            )
        sessions.replace_result(game, sessions.after_merges(table, results), pack=pack, pool=pool)
