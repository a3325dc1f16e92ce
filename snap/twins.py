"""One game tapped on two phones.

A tap that may be another phone's game is stored but does not count, and its phone is asked.
Because the question lives here, it outlasts a reload and needs no script.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from snap import seating, sql
from snap.changes import change
from snap.models import Asking, Game, Result, Table
from snap.names import listed

CLOSE = timedelta(seconds=10)
CLOSE_IF_UNSEEN = timedelta(seconds=60)


@dataclass(frozen=True)
class Question:
    """What a phone is asked about the taps with these keys."""

    asking: str
    keys: list[str]
    mine: str
    theirs: str
    held: int
    at: datetime


def pair(table: Table, session: int, device: str, at: datetime) -> None:
    """Inside a change, pair other phones' games with this phone's nearest taps around a time.

    A backlog arrives a tap at a time, so a nearer tap may take over a question from an earlier
    one, which then counts.
    """
    reach = CLOSE_IF_UNSEEN
    # A phone that missed a rematch records in another session than the rest, so look nearby too.
    if not sql.run(
        "SELECT 1 FROM snap_game WHERE played_at BETWEEN %s AND %s AND removed_at IS NULL"
        " AND device NOT IN ('', %s) AND session_id IN (SELECT %s UNION ALL SELECT id FROM"
        "  (SELECT id FROM snap_session WHERE table_id = %s AND imported_id IS NULL"
        "   AND started_at <= %s ORDER BY started_at DESC, id DESC LIMIT 3) nearby) LIMIT 1",
        *(at - reach, at + reach, device, session, table.pk, at + reach),
    ):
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


def question(table: Table, device: str) -> Question | None:
    """One question covers a backlog, but who won is asked game by game."""
    held = sql.run(
        "SELECT g.asking, g.key, g.id, g.twin_id, g.played_at"
        " FROM snap_game g JOIN snap_session s ON s.id = g.session_id"
        " WHERE g.device = %s AND g.asking > '' AND s.table_id = %s AND s.removed_at IS NULL"
        " ORDER BY g.played_at, g.id",
        *(device, table.pk),
    )
    if not held:
        return None
    asked = [row for row in held if row[0] == Asking.WHO][:1] or held
    asking, _, game, twin, _ = asked[0]
    keys = [key for _, key, *_ in asked]
    return Question(
        asking, keys, _winners(game), _winners(twin), len(held), sql.aware(asked[-1][-1])
    )


def answer(table: Table, *, keys: Sequence[str], reply: str) -> None:
    """Settle held taps: `another` or `same` game, and if the winners differ `mine` or `theirs`."""
    with change(table):
        held = Game.objects.with_keys(table, keys).exclude(asking="")
        for game in held.select_related("twin"):
            twin, game.asking = game.twin, ""
            # If the other phone has undone its game, this tap is all that is left of it.
            if reply == "another" or twin is None or twin.removed_at:
                game.removed_at = None
            elif reply == "same" and _winners(game.pk) != _winners(twin.pk):
                game.asking = Asking.WHO
            elif reply == "mine" or (reply == "same" and game.pack and not twin.pack):
                _copy_result(game, twin)
            game.save(update_fields=["asking", "removed_at"])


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


def _winners(game: int | None) -> str:
    results = Result.objects.filter(game=game, won=True).order_by("player")
    return listed(results.values_list("player__name", flat=True)) or "Nobody"


def _copy_result(source: Game, target: Game) -> None:
    seating.add_seats(target.session_id, [*source.results.values_list("player", flat=True)])
    target.results.all().delete()
    Result.objects.bulk_create(
        Result(game=target, **values)
        for values in source.results.values("player_id", "won", "cards")
    )
    Game.objects.filter(pk=target.pk).update(pack=source.pack, pool=source.pool)
