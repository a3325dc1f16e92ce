"""One game recorded on two phones. docs/promise.md states the rule, and a simulation holds it.

Taps that different phones made at about one time are taken for one game. The first to arrive
counts. Each of the others is held, with that one as its `twin`, until its phone answers. An answer
lasts as long as the game that it was about. All this is stored, so a question outlasts a reload.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import combinations

from django.db.models import Q

from snap import queries
from snap.changes import change
from snap.models import Asking, Game, Table
from snap.queries import NearbyGame
from snap.reads.question import CLOSE_IF_UNSEEN, MOST_ASKED
from snap.reads.score_sheet import PlayerResult
from snap.writes import clock, sessions

CLOSE = timedelta(seconds=10)


def compare(table: Table, session: int, device: str, at: datetime) -> None:
    """Inside a change, work out afresh which taps are held, around one that has come or gone."""
    reach = CLOSE_IF_UNSEEN
    if not queries.another_phone_recorded(table, session, device, at - reach, at + reach):
        return
    # A change touches its neighbours and theirs, who are judged among their own.
    games = queries.games_between(table, session, at - 3 * reach, at + 3 * reach)
    repeats = _repeats(games)
    for game in games:
        twin = repeats.get(game.id)
        if not game.answered and twin != game.twin and abs(game.played_at - at) <= 2 * reach:
            Game.objects.filter(pk=game.id).update(
                twin=twin,
                asking=Asking.SAME if twin else "",
                removed_at=clock.now(table) if twin else None,
                revision=table.revision,
            )


def withdraw(table: Table, *games: Game, seen: int | None = None) -> None:
    """Inside a change, stop games from counting, on a screen that showed the revision `seen`."""
    counts_or_held = Q(removed_at=None) | Q(asking__gt="")
    rows = Game.objects.filter(counts_or_held, pk__in=[game.pk for game in games])
    if not rows.update(removed_at=clock.now(table), asking="", twin=None):
        return
    # A tap agreed to be the same game goes with it, unless whoever pressed Undo could not know.
    unseen = Q() if seen is None else Q(revision__gt=seen)
    Game.objects.filter(counts_or_held | unseen, twin__in=games).update(
        twin=None, asking="", removed_at=None, revision=table.revision
    )
    # One look serves a whole burst of taps.
    bursts = {(game.device, game.played_at.timestamp() // CLOSE.seconds): game for game in games}
    for game in bursts.values():
        compare(table, game.session_id, game.device, game.played_at)


def answer(table: Table, *, keys: Sequence[str], reply: str, seen: int | None = None) -> None:
    """Settle held taps: `another` or `same` game, and if the winners differ `mine` or `theirs`."""
    with change(table):
        held = Game.objects.with_keys(table, keys).exclude(asking="")
        if seen is not None and reply != "same":
            # These answers are about one particular game, and the question may have moved on.
            held = held.filter(revision__lte=seen)
        for game in held.order_by("played_at", "id")[:MOST_ASKED]:
            _answer(table, game, reply)


def winners(game: Game) -> set[int]:
    return set(game.results.filter(won=True).values_list("player", flat=True))


def _repeats(games: Sequence[NearbyGame]) -> dict[int, int]:
    """Group taps, nearest first and one for each phone. Returns the game that each repeats."""
    settled = {(game.device, game.twin) for game in games if game.answered}

    def may_repeat(tap: NearbyGame, first: NearbyGame) -> bool:
        close = CLOSE if first.revision <= tap.seen else CLOSE_IF_UNSEEN
        open_to_question = not tap.answered and (tap.device, first.id) not in settled
        return first.counts and open_to_question and abs(tap.played_at - first.played_at) <= close

    taps = [game for game in games if game.counts or game.held]
    groups = {tap: [tap] for tap in taps}
    pairs = [(one, other) for one, other in combinations(taps, 2) if one.device != other.device]
    for one, other in sorted(pairs, key=lambda pair: abs(pair[0].played_at - pair[1].played_at)):
        first, *later = group = sorted(groups[one] + groups[other])
        if len({tap.device for tap in group}) == len(group) and all(
            may_repeat(tap, first) for tap in later
        ):
            groups.update(dict.fromkeys(group, group))
    return {tap.id: group[0].id for tap, group in groups.items() if tap != group[0]}


def _answer(table: Table, game: Game, reply: str) -> None:
    row = Game.objects.filter(pk=game.pk)
    twin = Game.objects.standing().filter(pk=game.twin_id or 0).first()
    row.update(asking="", revision=table.revision)
    if twin is None:  # It went with its session or its player, and this tap is all that is left.
        row.update(removed_at=None, twin=None)
        compare(table, game.session_id, game.device, game.played_at)
    elif reply == "another":
        row.update(removed_at=None)
    elif reply == "same" and winners(game) != winners(twin):
        row.update(asking=Asking.WHO)
    elif reply == "mine" or (reply == "same" and game.pack and not twin.pack):
        rows = game.results.order_by("id").values_list("player", "won", "cards", "side")
        results = [PlayerResult(*row) for row in rows]
        sessions.replace_result(twin, results, pack=game.pack, pool=game.pool)
