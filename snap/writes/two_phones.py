"""One game tapped on two phones.

A tap that may be another phone's game is stored but does not count, and its phone is asked.
Because the question lives here, it outlasts a reload and needs no script.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from snap import queries
from snap.changes import change
from snap.models import Asking, Game, Result, Table
from snap.reads.question import CLOSE_IF_UNSEEN, Question, question, rival_of, unpaired_games  # noqa: F401
from snap.writes import sessions

CLOSE = timedelta(seconds=10)
LONGEST_COUNT = timedelta(minutes=15)


def pair(table: Table, session: int, device: str, at: datetime) -> None:
    """Inside a change, pair other phones' games with this phone's nearest taps around a time.

    A backlog arrives a tap at a time, so a nearer tap may take over a question from an earlier
    one, which then counts.
    """
    reach = CLOSE_IF_UNSEEN
    if not queries.another_phone_recorded(table, session, device, at - reach, at + reach):
        return
    games = Game.objects.filter(
        session__table=table,
        session__removed_at=None,
        played_at__range=(at - 4 * reach, at + 4 * reach),
    )
    unsettled = Q(asking=Asking.SAME) | Q(removed_at=None, twin=None)
    taps = games.filter(unsettled, device=device, played_at__range=(at - 2 * reach, at + 2 * reach))
    settled = games.filter(device=device, twin__isnull=False).exclude(pk__in=taps).values("twin")
    rivals = games.filter(removed_at=None, played_at__range=(at - 3 * reach, at + 3 * reach))
    rivals = rivals.exclude(device__in=["", device]).exclude(pk__in=settled)

    pairs = _nearest_pairs(list(taps), list(rivals))
    for tap in taps:
        twin = pairs.get(tap.pk)
        if twin != tap.twin_id:
            Game.objects.filter(pk=tap.pk).update(
                twin=twin,
                asking=Asking.SAME if twin else "",
                removed_at=timezone.now() if twin else None,
            )


def withdraw(table: Table, game: Game) -> None:
    """Inside a change, stop a game from counting. A question about it passes to a tap nearby."""
    row = Game.objects.filter(pk=game.pk)
    row.filter(removed_at=None).update(removed_at=timezone.now(), twin=None)
    if row.exclude(asking="").update(asking="", twin=None):
        pair(table, game.session_id, game.device, game.played_at)


def answer(table: Table, *, keys: Sequence[str], reply: str) -> None:
    """Settle held taps: `another` or `same` game, and if the winners differ `mine` or `theirs`."""
    with change(table):
        held = Game.objects.with_keys(table, keys).exclude(asking="")
        for game in held.select_related("twin").order_by("played_at", "id"):
            twin = rival_of(table, game)
            game.twin, game.asking = twin or game.twin, ""
            # If the other phone has undone its game, this tap is all that is left of it.
            if reply == "another" or twin is None:
                game.removed_at = None
            elif reply == "same" and _winners(game) != _winners(twin):
                game.asking = Asking.WHO
            elif reply == "mine" or (reply == "same" and game.pack and not twin.pack):
                _copy_result(game, twin)
            game.save(update_fields=["asking", "removed_at", "twin"])


def age_of_count(table: Table, *, device: str, seen: int) -> timedelta:
    """How far to date a card count back, so that it meets a game recorded during the counting."""
    now = timezone.now()
    meanwhile = unpaired_games(table, device).filter(
        revision__gt=seen, played_at__gt=now - LONGEST_COUNT
    )
    game = meanwhile.order_by("played_at").last()
    return now - game.played_at if game else timedelta()


def _nearest_pairs(taps: list[Game], rivals: list[Game]) -> dict[int, int]:
    candidates = sorted(
        (gap, tap.pk, rival.pk)
        for tap in taps
        for rival in rivals
        if rival.revision < tap.revision
        and (gap := abs(tap.played_at - rival.played_at))
        <= (CLOSE_IF_UNSEEN if rival.revision > tap.seen else CLOSE)
    )
    pairs: dict[int, int] = {}
    taken: set[int] = set()
    for _, tap_id, rival_id in candidates:
        if tap_id not in pairs and rival_id not in taken:
            pairs[tap_id] = rival_id
            taken.add(rival_id)
    return pairs


def _winners(game: Game) -> set[int]:
    return set(game.results.filter(won=True).values_list("player", flat=True))


def _copy_result(source: Game, target: Game) -> None:
    sessions.add_seats(target.session_id, [*source.results.values_list("player", flat=True)])
    target.results.all().delete()
    Result.objects.bulk_create(
        Result(game=target, **values)
        for values in source.results.values("player_id", "won", "cards")
    )
    Game.objects.filter(pk=target.pk).update(pack=source.pack, pool=source.pool)
