"""Recording a game and taking it back. A phone may send either late, or twice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto

from snap import queries
from snap.changes import change
from snap.models import Game, Table
from snap.reads.score_sheet import PlayerResult
from snap.writes import clock, placement, sessions, two_phones
from snap.writes.placement import Place

# For taps made without script. The script judges its own, so that a backlog never bounces.
BOUNCE = timedelta(seconds=0.5)


@dataclass(frozen=True)
class Tap:
    """A result as a phone sends it: a winner, a draw, or a card count with its `pack`.

    It was made `age` ago, on a screen that showed the revision `seen`. A count had by then been
    open for `open_for`. See `placement` for `ahead`.
    """

    key: str
    session: int
    results: Sequence[PlayerResult]
    device: str
    seen: int
    age: timedelta = timedelta()
    open_for: timedelta = timedelta()
    ahead: int = 0
    may_bounce: bool = False
    pack: int | None = None
    pool: int | None = None


class Outcome(Enum):
    DONE = auto()
    REPEATED = auto()
    BOUNCED = auto()


def record(table: Table, tap: Tap) -> Outcome:
    """Store one game, once. It may be held back for a question: see `two_phones`."""
    with change(table):
        if queries.has_receipt(table, tap.key):
            return Outcome.REPEATED
        results = sessions.after_merges(table, tap.results)
        place = placement.place(
            table,
            session=tap.session,
            ahead=tap.ahead,
            players=[result.player for result in results],
            device=tap.device,
            seen=tap.seen,
            at=clock.pressed_at(table, tap.age + tap.open_for, tap.seen),
        )
        results = _by_side(results, place.sides)
        if tap.may_bounce and _bounces(place, tap.device, results):
            queries.add_receipt(table, tap.key)
            return Outcome.BOUNCED
        game = queries.add_game(
            session=place.session,
            key=tap.key,
            played_at=place.played_at,
            pack=tap.pack,
            pool=tap.pool,
            device=tap.device,
            # People go on to count a game that they can see has been tapped.
            seen=0 if tap.pack else tap.seen,
            revision=table.revision,
        )
        queries.add_results(game, results)
        queries.add_receipt(table, tap.key, game)
        two_phones.compare(table, place.session, tap.device, place.played_at)
        return Outcome.DONE


def undo(
    table: Table,
    *,
    key: str,
    games: Sequence[str],
    seen: int | None = None,
    may_bounce: bool = False,
) -> Outcome:
    """Remove the games with these keys, once. They can be put back."""
    with change(table):
        if not queries.add_receipt(table, key):
            return Outcome.REPEATED
        named = list(Game.objects.with_keys(table, games))
        now = clock.now(table)
        just_undone = Game.objects.filter(
            session__in={game.session_id for game in named},
            removed_at__range=(now - BOUNCE, now),
            twin=None,
        )
        if may_bounce and just_undone.exists():
            return Outcome.BOUNCED
        two_phones.withdraw(table, *named, seen=seen)
        # An Undo that overtook its tap must still cancel it.
        for early in set(games) - {game.key for game in named}:
            queries.add_receipt(table, early)
        return Outcome.DONE


def _by_side(
    results: Sequence[PlayerResult], sides: Mapping[int, int | None]
) -> list[PlayerResult]:
    """A win for one member of a team is a win for all who played."""
    winning = {sides.get(result.player) for result in results if result.won} - {None}
    return [
        result._replace(side=(side := sides.get(result.player)), won=result.won or side in winning)
        for result in results
    ]


def _bounces(place: Place, device: str, results: Sequence[PlayerResult]) -> bool:
    """Whether this phone has only just recorded the same winners."""
    winners = {result.player for result in results if result.won}
    just_now = Game.objects.filter(
        session=place.session, device=device, played_at__gt=place.played_at - BOUNCE
    )
    return any(two_phones.winners(game) == winners for game in just_now)
