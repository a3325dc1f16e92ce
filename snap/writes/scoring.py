"""Writes that a phone may send late or twice: record, undo and rematch."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto

from django.utils import timezone

from snap import queries
from snap.changes import change
from snap.models import Game, Result, Table
from snap.reads import score_sheet
from snap.reads.score_sheet import PlayerResult
from snap.writes import placement, sessions, two_phones

# For taps made without script. The script judges its own, so that a backlog never bounces.
BOUNCE = timedelta(seconds=0.5)


@dataclass(frozen=True)
class Tap:
    """A result as a phone sends it, perhaps long after, perhaps many times.

    A phone cannot name a session that it began with no server. It names the last that it knows,
    and says how many `ahead` of that it is.
    """

    key: str
    session: int
    results: Sequence[PlayerResult]
    device: str
    seen: int
    age: timedelta = timedelta()
    ahead: int = 0
    may_bounce: bool = False
    pack: int | None = None
    pool: int | None = None


class Outcome(Enum):
    DONE = auto()
    REPEATED = auto()
    BOUNCED = auto()


def record(table: Table, tap: Tap) -> Outcome:
    """Store one game, once. It may be held back for a question: see `snap.writes.two_phones`."""
    with change(table):
        if queries.has_receipt(table, tap.key):
            return Outcome.REPEATED
        results = sessions.after_merges(table, tap.results)
        session, played_at = placement.place(
            table,
            session=tap.session,
            ahead=tap.ahead,
            players=[result.player for result in results],
            device=tap.device,
            seen=tap.seen,
            age=tap.age,
        )
        if tap.may_bounce and _bounces(session, tap.device, results, played_at):
            queries.add_receipt(table, tap.key)
            return Outcome.BOUNCED
        game = queries.add_game(
            session=session,
            key=tap.key,
            played_at=played_at,
            pack=tap.pack,
            pool=tap.pool,
            device=tap.device,
            seen=tap.seen,
            revision=table.revision,
        )
        queries.add_results(game, results)
        queries.add_receipt(table, tap.key, game)
        two_phones.pair(table, session, tap.device, played_at)
        return Outcome.DONE


def undo(table: Table, *, key: str, games: Sequence[str], may_bounce: bool = False) -> Outcome:
    """Remove the games with these keys, once. They can be put back."""
    with change(table):
        if not queries.add_receipt(table, key):
            return Outcome.REPEATED
        now = timezone.now()
        named = list(Game.objects.with_keys(table, games))
        just_undone = Game.objects.filter(
            session__in={game.session_id for game in named}, removed_at__gt=now - BOUNCE
        )
        if may_bounce and just_undone.exists():
            return Outcome.BOUNCED
        for game in named:
            two_phones.withdraw(table, game)
        # An Undo that overtook its tap must still cancel it.
        for early in set(games) - {game.key for game in named}:
            queries.add_receipt(table, early)
        return Outcome.DONE


def rematch(
    table: Table, *, key: str, session: int, ahead: int = 0, age: timedelta = timedelta()
) -> None:
    """Start the session after one that has been won, once, unless somebody already has."""
    with change(table):
        if not queries.add_receipt(table, key):
            return
        at = timezone.now() - age
        run = placement.run_of_sessions(table, first=session, ahead=ahead, at=at)
        sheet = score_sheet.current(table)
        if sheet and sheet.champions and run[ahead:] == [sheet.session]:
            placement.follow(table, sheet.session, [seat.id for seat in sheet.playing], at)


def _bounces(session: int, device: str, results: Sequence[PlayerResult], at: datetime) -> bool:
    return Result.objects.filter(
        game__session=session,
        game__device=device,
        game__played_at__gt=at - BOUNCE,
        player__in=[result.player for result in results if result.won],
        won=True,
    ).exists()
