"""What a phone is asked when its tap may be a game that another phone recorded."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from snap import queries
from snap.models import Asking, Game, Result, Table
from snap.names import listed

CLOSE_IF_UNSEEN = timedelta(seconds=60)


@dataclass(frozen=True)
class Question:
    """What a phone is asked about the taps with these keys.

    `rival` is the other phone's game and `theirs` its winners, unless that has been undone.
    """

    asking: str
    keys: list[str]
    mine: str
    theirs: str
    rival: int | None
    held: int
    at: datetime


def question(table: Table, device: str) -> Question | None:
    """One question covers a backlog, but who won is asked game by game."""
    if not (ids := queries.held_games(table, device)):
        return None
    held = list(Game.objects.filter(pk__in=ids).select_related("twin").order_by("played_at", "id"))
    if not held:
        return None
    asked = [game for game in held if game.asking == Asking.WHO][:1] or held
    rival = rival_of(table, asked[0])
    mine, theirs = _winners(asked[0]), _winners(rival) if rival else ""
    return Question(
        asking=asked[0].asking if rival and mine != theirs else Asking.SAME,
        keys=[game.key for game in asked],
        mine=mine,
        theirs=theirs,
        rival=rival.pk if rival else None,
        held=len(held),
        at=asked[-1].played_at,
    )


def unpaired_games(table: Table, device: str) -> QuerySet[Game]:
    """Other phones' games that count, and that none of this phone's taps is paired with."""
    paired = Game.objects.filter(twin=OuterRef("pk"), device=device)
    games = Game.objects.standing().filter(~Exists(paired), session__table=table)
    return games.exclude(device__in=["", device])


def rival_of(table: Table, tap: Game) -> Game | None:
    """The game that a held tap may repeat: its twin or, if that was undone, what took its place."""
    twin = tap.twin
    if twin and not twin.removed_at:
        return twin
    undone_at = twin and twin.removed_at
    replacements = unpaired_games(table, tap.device).filter(
        revision__gt=twin.revision if twin else tap.seen,
        played_at__gte=tap.played_at - CLOSE_IF_UNSEEN,
        played_at__lte=max(tap.played_at, undone_at or tap.played_at) + CLOSE_IF_UNSEEN,
    )
    return replacements.order_by("played_at", "id").first()


def _winners(game: Game) -> str:
    results = Result.objects.filter(game=game, won=True).order_by("player")
    # Translators: the answer to "Who won that game?" when it was a draw.
    return listed(results.values_list("player__name", flat=True)) or _("Nobody")
