"""Recording a game and taking it back. A phone may send either late, or twice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto

from snap import clock
from snap.changes import change
from snap.models import CARD_COUNT_SEEN, Game, Receipt, Table
from snap.play.sessions import sessions
from snap.play.taps import placement, two_phones
from snap.play.taps.placement import Place
from snap.score.game import PlayerResult

# With no script, a press that repeats another within this time is a finger's bounce, and is
# ignored. The script judges its own presses, so that a backlog sent all at once never bounces.
BOUNCE = timedelta(seconds=0.5)
# How many of a phone's latest games such a press is compared with.
MOST_BOUNCES = 12


@dataclass(frozen=True)
class Tap:
    """A result as a phone sends it: a winner, a draw, or a card count with its `pack`.

    It was made `age` ago on the phone `device`, whose screen showed the table's revision `seen`. A
    card count had by then been open for `open_for`, and is dated by its opening. `ahead` is how
    many rematches the phone had begun since `session` with no network. `may_bounce` is set when no
    script has checked for a double tap.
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
    """What became of a press: it took effect, its key had been used, or it was a double tap."""

    DONE = auto()
    REPEATED = auto()
    BOUNCED = auto()


def record(table: Table, tap: Tap) -> Outcome:
    """Store a tap as a game, unless its key has been used.

    `placement` chooses its session. `two_phones` then holds it for a question if another phone
    seems to have recorded the same game.
    """
    with change(table):
        if table.receipts.filter(key=tap.key).exists():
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
        if tap.may_bounce and _is_double_tap(place, tap.device, results):
            table.receipts.create(key=tap.key)
            return Outcome.BOUNCED
        game = Game.objects.create(
            session_id=place.session,
            key=tap.key,
            played_at=place.played_at,
            pack=tap.pack,
            pool=tap.pool,
            device=tap.device,
            seen=CARD_COUNT_SEEN if tap.pack else tap.seen,
            revision=table.revision,
        )
        sessions.add_results(game, results)
        table.receipts.create(key=tap.key, game=game)
        two_phones.match_around(table, place.session, tap.device, place.played_at)
        return Outcome.DONE


def undo(
    table: Table,
    *,
    key: str,
    games: Sequence[str],
    seen: int | None = None,
    may_bounce: bool = False,
) -> Outcome:
    """Take back the games with the keys `games`, unless this Undo's own `key` has been used.

    `seen` is the table's revision on the screen where it was pressed. The games can be put back.
    """
    with change(table):
        _receipt, is_new = table.receipts.get_or_create(key=key)
        if not is_new:
            return Outcome.REPEATED
        named = list(Game.objects.with_keys(table, games))
        now = clock.now(table)
        just_undone = Game.objects.undone().filter(
            session__in={game.session_id for game in named},
            removed_at__range=(now - BOUNCE, now),
        )
        if may_bounce and just_undone.exists():
            return Outcome.BOUNCED
        two_phones.withdraw(table, *named, seen=seen)
        # An Undo that overtook its tap must still cancel it.
        still_to_come = set(games) - {game.key for game in named}
        receipts = (Receipt(table=table, key=early) for early in still_to_come)
        Receipt.objects.bulk_create(receipts, ignore_conflicts=True)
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


def _is_double_tap(place: Place, device: str, results: Sequence[PlayerResult]) -> bool:
    """Whether this phone recorded the same winners less than `BOUNCE` ago."""
    winners = {result.player for result in results if result.won}
    just_now = Game.objects.filter(
        session=place.session, device=device, played_at__gt=place.played_at - BOUNCE
    )
    latest = just_now.order_by("-played_at", "-id")[:MOST_BOUNCES]
    return any(two_phones.winners(game) == winners for game in latest)
