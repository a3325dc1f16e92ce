"""One game tapped on two phones.

A tap that may be another phone's game is stored but does not count, and its phone is asked.
Because the question lives here, it outlasts a reload and needs no script.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from snap import sql
from snap.changes import change
from snap.models import Asking, Game, Result, Table
from snap.names import listed
from snap.writes import sessions

CLOSE = timedelta(seconds=10)
CLOSE_IF_UNSEEN = timedelta(seconds=60)
LONGEST_COUNT = timedelta(minutes=15)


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
        "SELECT g.asking, g.key, g.id, g.played_at"
        " FROM snap_game g JOIN snap_session s ON s.id = g.session_id"
        " WHERE g.device = %s AND g.asking > '' AND s.table_id = %s AND s.removed_at IS NULL"
        " ORDER BY g.played_at, g.id",
        *(device, table.pk),
    )
    if not held:
        return None
    asked = [row for row in held if row[0] == Asking.WHO][:1] or held
    asking, _, game, _ = asked[0]
    tap = Game.objects.select_related("twin").filter(pk=game).first()
    rival = _rival(table, tap) if tap else None
    mine, theirs = _winners(game), _winners(rival.pk) if rival else ""
    return Question(
        asking=asking if rival and mine != theirs else Asking.SAME,
        keys=[key for _, key, *_ in asked],
        mine=mine,
        theirs=theirs,
        rival=rival.pk if rival else None,
        held=len(held),
        at=sql.aware(asked[-1][-1]),
    )


def answer(table: Table, *, keys: Sequence[str], reply: str) -> None:
    """Settle held taps: `another` or `same` game, and if the winners differ `mine` or `theirs`."""
    with change(table):
        held = Game.objects.with_keys(table, keys).exclude(asking="")
        for game in held.select_related("twin").order_by("played_at", "id"):
            twin = _rival(table, game)
            game.twin, game.asking = twin or game.twin, ""
            # If the other phone has undone its game, this tap is all that is left of it.
            if reply == "another" or twin is None:
                game.removed_at = None
            elif reply == "same" and _winners(game.pk) != _winners(twin.pk):
                game.asking = Asking.WHO
            elif reply == "mine" or (reply == "same" and game.pack and not twin.pack):
                _copy_result(game, twin)
            game.save(update_fields=["asking", "removed_at", "twin"])


def age_of_count(table: Table, *, device: str, seen: int) -> timedelta:
    """How far to date a card count back, so that it meets a game recorded during the counting."""
    now = timezone.now()
    meanwhile = _others(table, device).filter(revision__gt=seen, played_at__gt=now - LONGEST_COUNT)
    game = meanwhile.order_by("played_at").last()
    return now - game.played_at if game else timedelta()


def _others(table: Table, device: str) -> QuerySet[Game]:
    """Other phones' games that count, and that none of this phone's taps is paired with."""
    paired = Game.objects.filter(twin=OuterRef("pk"), device=device)
    games = Game.objects.standing().filter(~Exists(paired), session__table=table)
    return games.exclude(device__in=["", device])


def _rival(table: Table, tap: Game) -> Game | None:
    """The game that a held tap may repeat: its twin or, if that was undone, what took its place."""
    twin = tap.twin
    if twin and not twin.removed_at:
        return twin
    undone_at = twin and twin.removed_at
    replacements = _others(table, tap.device).filter(
        revision__gt=twin.revision if twin else tap.seen,
        played_at__gte=tap.played_at - CLOSE_IF_UNSEEN,
        played_at__lte=max(tap.played_at, undone_at or tap.played_at) + CLOSE_IF_UNSEEN,
    )
    return replacements.order_by("played_at", "id").first()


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


def _winners(game: int) -> str:
    results = Result.objects.filter(game=game, won=True).order_by("player")
    return listed(results.values_list("player__name", flat=True)) or "Nobody"


def _copy_result(source: Game, target: Game) -> None:
    sessions.add_seats(target.session_id, [*source.results.values_list("player", flat=True)])
    target.results.all().delete()
    Result.objects.bulk_create(
        Result(game=target, **values)
        for values in source.results.values("player_id", "won", "cards")
    )
    Game.objects.filter(pk=target.pk).update(pack=source.pack, pool=source.pool)
