"""Writes that a phone may send late or twice: record, undo and rematch; and corrections."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import Enum, auto

from django.utils import timezone

from snap import sql
from snap.changes import Refused, change
from snap.models import Game, Player, Result, Session, Table
from snap.reads import score_sheet
from snap.reads.score_sheet import IDLE_AFTER, PlayerResult
from snap.writes import sessions, two_phones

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
    parts: Sequence[PlayerResult]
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
        if _used(table, tap.key):
            return Outcome.REPEATED
        parts = _resolve(table, tap.parts)
        session, played_at = _place(table, tap, parts)
        if tap.may_bounce and _bounces(session, tap.device, parts, played_at):
            _spend(table, tap.key)
            return Outcome.BOUNCED
        [(game,)] = sql.run(
            "INSERT INTO snap_game"
            " (session_id, key, played_at, pack, pool, device, seen, revision, asking)"
            " VALUES (%s, %s, %s, %s, %s, %s, %s, %s, '') RETURNING id",
            *(session, tap.key, played_at, tap.pack, tap.pool),
            *(tap.device, tap.seen, table.revision),
        )
        _store_results(game, parts)
        _spend(table, tap.key, game)
        two_phones.pair(table, session, tap.device, played_at)
        return Outcome.DONE


def undo(table: Table, *, key: str, games: Sequence[str], may_bounce: bool = False) -> Outcome:
    """Remove the games with these keys, once. They can be put back."""
    with change(table):
        if _used(table, key):
            return Outcome.REPEATED
        _spend(table, key)
        now = timezone.now()
        named = list(Game.objects.with_keys(table, games))
        just_undone = Game.objects.filter(
            session__in={game.session_id for game in named}, removed_at__gt=now - BOUNCE
        )
        if may_bounce and just_undone.exists():
            return Outcome.BOUNCED
        for game in named:
            remove(table, game=game)
        # An Undo that overtook its tap must still cancel it.
        for early in set(games) - {game.key for game in named}:
            _spend(table, early)
        return Outcome.DONE


def rematch(table: Table, *, key: str, session: int, ahead: int, age: timedelta) -> None:
    """Start the session after one that has been won, once, unless somebody already has."""
    with change(table):
        if _used(table, key):
            return
        _spend(table, key)
        at = timezone.now() - age
        run = sessions.run_of_sessions(table, first=session, ahead=ahead, at=at)
        sheet = score_sheet.current(table)
        if sheet and sheet.champions and run[ahead:] == [sheet.session]:
            _follow(table, sheet.session, [seat.id for seat in sheet.playing], at)


def remove(table: Table, *, game: Game) -> None:
    with change(table):
        row = Game.objects.filter(pk=game.pk)
        row.filter(removed_at=None).update(removed_at=timezone.now(), twin=None)
        if row.exclude(asking="").update(asking="", twin=None):
            two_phones.pair(table, game.session_id, game.device, game.played_at)


def put_back(table: Table, *, games: Sequence[str]) -> None:
    """The removed games with these keys return to their own places in the order."""
    with change(table):
        Game.objects.with_keys(table, games).update(removed_at=None, asking="")


def correct(
    table: Table,
    *,
    game: Game,
    parts: Sequence[PlayerResult],
    pack: int | None = None,
    pool: int | None = None,
) -> None:
    with change(table):
        if not Game.objects.filter(pk=game.pk).update(pack=pack, pool=pool):
            raise Refused("That game is no longer here.")
        parts = _resolve(table, parts)
        sessions.add_seats(game.session_id, [part.player for part in parts])
        Result.objects.filter(game=game).delete()
        _store_results(game.pk, parts)


def _used(table: Table, key: str) -> bool:
    return bool(sql.run("SELECT 1 FROM snap_receipt WHERE table_id=%s AND key=%s", table.pk, key))


def _spend(table: Table, key: str, game: int | None = None) -> None:
    sql.run(
        "INSERT INTO snap_receipt (table_id, key, game_id) VALUES (%s, %s, %s)"
        " ON CONFLICT DO NOTHING",
        *(table.pk, key, game),
    )


def _store_results(game: int, parts: Sequence[PlayerResult]) -> None:
    rows = ", ".join(["(%s, %s, %s, %s)"] * len(parts))
    values = [value for part in parts for value in (game, *part)]
    sql.run(f"INSERT INTO snap_result (game_id, player_id, won, cards) VALUES {rows}", *values)


def _resolve(table: Table, parts: Sequence[PlayerResult]) -> list[PlayerResult]:
    """The same parts, under the players that they now belong to, less any who were removed."""
    now_called = dict(
        sql.run(
            "SELECT id, COALESCE(merged_into_id, id) FROM snap_player WHERE table_id = %s", table.pk
        )
    )
    resolved = [p._replace(player=now_called[p.player]) for p in parts if p.player in now_called]
    # Removing a guest who never won must not cost the others their waiting games.
    if gone := [part for part in parts if part.player not in now_called]:
        strangers = Player.objects.filter(pk__in=[part.player for part in gone])
        if len(resolved) < 2 or any(part.won for part in gone) or strangers.exists():
            raise Refused("A player in that game is no longer at this table.")
    if len({part.player for part in resolved}) < len(resolved):
        raise Refused("Two players in that game have since been merged into one.")
    return resolved


def _place(table: Table, tap: Tap, parts: Sequence[PlayerResult]) -> tuple[int, datetime]:
    """The session that a tap joins, with its players seated, and when the game was played."""
    players = [part.player for part in parts]
    # A revision is also the time of its change, so no tap is older than the one it saw.
    # That bounds the harm when a phone's clock is corrected while the tap waits.
    now = timezone.now()
    seen_at = datetime.fromtimestamp(min(tap.seen / 1000, now.timestamp()), UTC)
    at = max(now - tap.age, seen_at)

    named = ("id = %s", _session_meant(table, tap, players, at))
    # An imported session takes taps only while it is the one on the play page.
    latest = ("imported_id IS NULL AND started_at <= %s", at + IDLE_AFTER)
    for condition, value in (named, latest):
        for session, started_at, last_game, own_last_game in sql.run(
            "SELECT id, started_at,"
            " (SELECT played_at FROM snap_game WHERE session_id = s.id"
            "  ORDER BY played_at DESC LIMIT 1),"
            " (SELECT played_at FROM snap_game WHERE session_id = s.id AND device = %s"
            "  ORDER BY played_at DESC LIMIT 1)"
            " FROM snap_session s WHERE table_id = %s AND removed_at IS NULL AND NOT carried"
            f" AND {condition} ORDER BY started_at DESC, id DESC LIMIT 1",
            *(tap.device, table.pk, value),
        ):
            if at - sql.aware(last_game or started_at) <= IDLE_AFTER:
                sessions.add_seats(session, players)
                return session, min(max(at, sql.aware(own_last_game or at)), now)

    model = table.sessions.filter(pk=tap.session).first() or score_sheet.current_session(table)
    plan = sessions.Plan.of(model) if model else sessions.Plan()
    return sessions.start_session(table, players=players, plan=plan, at=at).pk, at


def _session_meant(table: Table, tap: Tap, players: Sequence[int], at: datetime) -> int:
    """The id of the session on the phone's screen, which is started if nobody else has."""
    if not tap.ahead:
        return tap.session
    run = sessions.run_of_sessions(table, first=tap.session, ahead=tap.ahead, at=at)
    if len(run) == tap.ahead:
        return _follow(table, run[-1], players, at).pk
    return run[-1].pk if run else tap.session


def _follow(table: Table, last: Session, players: Sequence[int], at: datetime) -> Session:
    plan = sessions.Plan.of(last)
    return sessions.start_session(table, players=players, plan=plan, at=max(at, last.started_at))


def _bounces(session: int, device: str, parts: Sequence[PlayerResult], at: datetime) -> bool:
    return Result.objects.filter(
        game__session=session,
        game__device=device,
        game__played_at__gt=at - BOUNCE,
        player__in=[part.player for part in parts if part.won],
        won=True,
    ).exists()
