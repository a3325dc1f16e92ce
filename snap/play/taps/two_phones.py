"""One game recorded on two phones. docs/promise.md states the rule, and a simulation holds it.

Taps that different phones made at about one time are taken for one game. The first to arrive
counts. Each of the others is held, with that one as its `twin`, until its phone answers. An answer
lasts as long as the game that it was about. All this is stored, so a question outlasts a reload:
`snap.models.GameState` names the states that a game passes through.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import combinations
from operator import attrgetter

from django.db.models import Q

from snap import clock
from snap.changes import change
from snap.models import Asking, Game, GameState, Table
from snap.play.sessions import sessions
from snap.play.taps.question import CLOSE_IF_UNSEEN, MOST_ASKED
from snap.score.game import PlayerResult
from snap.sheets.latest_sessions import NEWEST_FIRST

# A tap may repeat a game this close that its phone was showing, or CLOSE_IF_UNSEEN if it was not.
CLOSE = timedelta(seconds=10)
# Every other table waits while taps are matched, so one request looks around only so many moments,
# and stops sooner once it has weighed so many pairs. Taps that it does not reach stay as they are.
MOST_MOMENTS = MOST_ASKED
MOST_PAIRS = 4000
# However fast taps come, only so many are searched, and each is compared with only so many.
MOST_SEARCHED, MOST_COMPARED = 500, 100
# A phone that missed a rematch records in another session than the rest, so look in those too.
RECENT_SESSIONS = 12
_SESSION_IDS = NEWEST_FIRST.values_list("id", flat=True)


def match_around(table: Table, session: int, device: str, at: datetime) -> int:
    """Inside a change, hold or release the taps near one that `device` has added or withdrawn.

    Returns how many pairs of taps there were to weigh.
    """
    reach = CLOSE_IF_UNSEEN
    # A change touches its neighbours and theirs, who are judged among their own.
    earliest, latest = at - 3 * reach, at + 3 * reach
    begun = _SESSION_IDS.filter(table=table, started_at__lte=latest)
    searched = [session, *begun[:RECENT_SESSIONS]]
    nearby = Game.objects.filter(session__in=searched, played_at__range=(earliest, latest))
    found = list(nearby.values_list("id", "device")[:MOST_SEARCHED])
    if {phone for _game, phone in found} <= {"", device}:
        return 0
    recorded = Game.objects.filter(pk__in=[game for game, phone in found if phone])
    not_undone = recorded.filter(Q(removed_at=None) | Q(twin__isnull=False))
    games = list(not_undone.order_by("-id")[:MOST_COMPARED])[::-1]
    if all(game.device == device or abs(game.played_at - at) > reach for game in games):
        return 0
    twins = _find_twins(games)
    for game in games:
        twin = twins.get(game.id)
        if not game.answered and twin != game.twin_id and abs(game.played_at - at) <= 2 * reach:
            row = Game.objects.filter(pk=game.id)
            if twin:
                row.hold(twin=twin, at=clock.now(table), revision=table.revision)
            else:
                row.release(revision=table.revision)
    return len(games) * (len(games) - 1) // 2


def withdraw(table: Table, *games: Game, seen: int | None = None) -> None:
    """Inside a change, undo games, and settle afresh the taps that had one of them as their twin.

    A tap that was agreed to be the same game goes with it, unless that was agreed after the
    revision `seen` by whoever pressed Undo. Any other counts, or is asked about another game.
    """
    named = Game.objects.filter(pk__in=[game.pk for game in games])
    if not named.counting_or_held().undo(at=clock.now(table)):
        return
    paired = Game.objects.filter(twin__in=games)
    survivors = paired.counting_or_held()
    if seen is not None:
        survivors |= paired.duplicates().filter(revision__gt=seen)
    survivors.release(revision=table.revision)
    _match_around_each(table, games)


def answer(table: Table, *, keys: Sequence[str], reply: str, seen: int | None = None) -> None:
    """Settle the held taps with these keys, as answered on a screen showing the revision `seen`.

    `reply` is `another` or `same` game. If it is the same but the winners differ, the tap stays
    held until a second reply says whose are right: `mine` or `theirs`.
    """
    with change(table):
        held = Game.objects.with_keys(table, keys).held()
        if seen is not None and reply != "same":
            # These answers are about one particular game, and the question may have moved on.
            held = held.filter(revision__lte=seen)
        released = []
        for game in held.order_by("played_at", "id")[:MOST_ASKED]:
            if twin := Game.objects.standing().filter(pk=game.twin_id or 0).first():
                _apply_reply(table, game, twin, reply)
            else:  # The twin went with its session or its player, and this tap is all that is left.
                Game.objects.filter(pk=game.pk).release(revision=table.revision)
                released.append(game)
        _match_around_each(table, released)


def winners(game: Game) -> set[int]:
    """The ids of the players who won a game."""
    return set(game.results.filter(won=True).values_list("player", flat=True))


def _match_around_each(table: Table, games: Sequence[Game]) -> None:
    """`match_around` these games, within one request's allowance, and once for a burst of taps."""
    bursts = {(game.device, game.played_at.timestamp() // CLOSE.seconds): game for game in games}
    pairs = 0
    for game in list(bursts.values())[:MOST_MOMENTS]:
        pairs += match_around(table, game.session_id, game.device, game.played_at)
        if pairs >= MOST_PAIRS:
            return


def _find_twins(games: Sequence[Game]) -> dict[int, int]:
    """For each tap that seems to repeat another phone's game, its id and that game's.

    Taps are put in groups, the nearest in time first, with at most one from each phone. The first
    of a group to have arrived is the twin of the rest.
    """
    settled = {(game.device, game.twin_id) for game in games if game.answered}

    def may_repeat(tap: Game, first: Game) -> bool:
        close = CLOSE if first.revision <= tap.seen else CLOSE_IF_UNSEEN
        open_to_question = not tap.answered and (tap.device, first.id) not in settled
        in_reach = abs(tap.played_at - first.played_at) <= close
        return first.state is GameState.COUNTS and open_to_question and in_reach

    taps = [game for game in games if game.state in (GameState.COUNTS, GameState.HELD)]
    groups = {tap.id: [tap] for tap in taps}
    pairs = [(one, other) for one, other in combinations(taps, 2) if one.device != other.device]
    for one, other in sorted(pairs, key=lambda pair: abs(pair[0].played_at - pair[1].played_at)):
        if groups[one.id] is groups[other.id]:
            continue
        first, *later = group = sorted(groups[one.id] + groups[other.id], key=attrgetter("id"))
        one_for_each_phone = len({tap.device for tap in group}) == len(group)
        if one_for_each_phone and all(may_repeat(tap, first) for tap in later):
            groups.update({tap.id: group for tap in group})
    return {tap: first.id for tap, (first, *_) in groups.items() if tap != first.id}


def _apply_reply(table: Table, game: Game, twin: Game, reply: str) -> None:
    """Make a held tap count, or a duplicate of its twin, or the subject of "Who won?"."""
    row = Game.objects.filter(pk=game.pk)
    if reply == "another":
        row.put_back(revision=table.revision)
        return
    same_winners = winners(game) == winners(twin)
    if reply == "same" and not same_winners:
        row.update(asking=Asking.WHO, revision=table.revision)
        return
    row.mark_duplicate(revision=table.revision)
    # Where the winners agree, all that this tap can add is a card count.
    if reply != "theirs" and (not same_winners or (game.pack and not twin.pack)):
        rows = game.results.order_by("id").values_list("player", "won", "cards", "side")
        results = [PlayerResult(*row) for row in rows]
        sessions.replace_result(twin, results, pack=game.pack, pool=game.pool)
