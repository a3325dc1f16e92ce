"""An ordinary tap's statements, in plain SQL: an ORM query costs more to build than to run.

What happens seldom, such as starting a session or holding a tap for a question, uses the ORM.
Each of these runs unchanged on SQLite and on PostgreSQL.

Some rules live in the SQL, and each function's docstring states its own: how a revision advances,
which session is the latest, which games a tap must follow, and which it is compared with.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from snap import sql
from snap.activity import Activity
from snap.models import GameState, Session, Table

# However fast taps come, only so many are searched, and each is compared with only so many.
MOST_SEARCHED, MOST_COMPARED = 500, 100

# A phone that missed a rematch records in another session than the rest, so look in those too.
_GAMES_BETWEEN = (
    "FROM snap_game WHERE played_at BETWEEN %s AND %s AND session_id IN ("
    " SELECT %s UNION ALL SELECT id FROM (SELECT id FROM snap_session"
    "  WHERE table_id = %s AND imported_id IS NULL AND NOT added_later"
    "  AND removed_at IS NULL AND started_at <= %s"
    "  ORDER BY era DESC, started_at DESC, id DESC LIMIT 12) recent"
    f") LIMIT {MOST_SEARCHED}"
)

# The player, whether they won, their cards and their side.
ResultRow = tuple[int, bool, int | None, int | None]


class SessionForTap(NamedTuple):
    """What placing a tap needs to know of a session."""

    activity: Activity
    # The time of the last game that the tap's phone had shown or tapped, if it is after the tap's.
    later_known_game: datetime | None
    # Each seated player's team number, or None, by player id.
    sides: dict[int, int | None]


class NearbyGame(NamedTuple):
    """A phone's record of a game. These sort in order of arrival."""

    id: int
    played_at: datetime
    device: str
    seen: int
    revision: int
    twin: int | None
    state: GameState

    @property
    def answered(self) -> bool:
        """Whether a person has said if this is the same game as its twin."""
        return self.twin is not None and self.state is not GameState.HELD


# Opening a link


def table_with_scorer_key(key: str) -> Table | None:
    return sql.first(Table, "scorer_key = %s", key)


def table_with_watch_key(key: str) -> Table | None:
    return sql.first(Table, "watch_key = %s", key)


# Storing a game


def advance_revision(table: Table, *, at_least: int) -> int | None:
    """Store and return the table's next revision. None if its link was reset, or it is deleted.

    `at_least` is the computer's clock in milliseconds, and is normally the new revision. If that
    clock has been set back, the revision instead grows by the time since the last change, or by 1.
    """
    rows = sql.run(
        "UPDATE snap_table SET clock = %s, revision = CASE WHEN revision < %s THEN %s"
        " WHEN clock < %s THEN revision + %s - clock ELSE revision + 1 END"
        " WHERE id = %s AND scorer_key = %s RETURNING revision",
        *(*[at_least] * 5, table.pk, table.scorer_key),
    )
    return int(rows[0][0]) if rows else None


def has_receipt(table: Table, key: str) -> bool:
    """Whether a press with this key has already been dealt with."""
    return bool(sql.run("SELECT 1 FROM snap_receipt WHERE table_id=%s AND key=%s", table.pk, key))


def add_receipt(table: Table, key: str, game: int | None = None) -> bool:
    """Mark a key as used, by the game with this id if any. Returns whether the key was new."""
    return bool(
        sql.run(
            "INSERT INTO snap_receipt (table_id, key, game_id) VALUES (%s, %s, %s)"
            " ON CONFLICT DO NOTHING RETURNING id",
            *(table.pk, key, game),
        )
    )


def players_after_merges(table: Table) -> dict[int, int]:
    """Each player's id, with the id of the player whom it stands for today."""
    statement = "SELECT id, COALESCE(merged_into_id, id) FROM snap_player WHERE table_id = %s"
    return dict(sql.run(statement, table.pk))


def session_for_tap(
    table: Table, session: int, at: datetime, device: str, seen: int
) -> SessionForTap | None:
    """What is needed to put a tap in this session.

    None if the session is removed, carried, added later or unknown.
    The tap was made `at` that time on the phone `device`, whose screen showed the revision `seen`.
    """
    rows = sql.run(
        "SELECT seat.player_id, seat.side, s.imported_id, s.started_at, s.resumed_at,"
        " (SELECT played_at FROM snap_game WHERE session_id = %s ORDER BY played_at DESC LIMIT 1),"
        " (SELECT played_at FROM snap_game WHERE session_id = %s AND played_at > %s"
        "  AND (device = %s OR revision <= %s) ORDER BY played_at DESC LIMIT 1)"
        " FROM snap_session s LEFT JOIN snap_seat seat ON seat.session_id = s.id"
        " WHERE s.id = %s AND s.table_id = %s AND s.removed_at IS NULL"
        " AND NOT s.carried AND NOT s.added_later",
        *(session, session, at, device, seen, session, table.pk),
    )
    if not rows:
        return None
    imported, *times = rows[0][2:]
    started_at, resumed_at, last_game, known = (time and sql.aware(time) for time in times)
    activity = Activity(started_at, last_game, resumed_at, bool(imported))
    sides = {player: side for player, side, *_ in rows}
    return SessionForTap(activity, known, sides)


def add_game(
    *,
    session: int,
    key: str,
    played_at: datetime,
    pack: int | None,
    pool: int | None,
    device: str,
    seen: int,
    revision: int,
) -> int:
    """Store a game that counts, as yet without results, and return its id."""
    [(game,)] = sql.run(
        "INSERT INTO snap_game"
        " (session_id, key, played_at, pack, pool, device, seen, revision, asking)"
        " VALUES (%s, %s, %s, %s, %s, %s, %s, %s, '') RETURNING id",
        *(session, key, played_at, pack, pool, device, seen, revision),
    )
    return int(game)


def add_results(game: int, results: Sequence[ResultRow]) -> None:
    rows = ", ".join(["(%s, %s, %s, %s, %s)"] * len(results))
    values = [value for result in results for value in (game, *result)]
    sql.run(
        f"INSERT INTO snap_result (game_id, player_id, won, cards, side) VALUES {rows}", *values
    )


def another_phone_recorded(
    table: Table, session: int, device: str, earliest: datetime, latest: datetime
) -> bool:
    """Whether any phone but `device` has a game, in any state, between these times."""
    return bool(
        sql.run(
            f"SELECT 1 FROM (SELECT device {_GAMES_BETWEEN}) nearby"
            " WHERE device NOT IN ('', %s) LIMIT 1",
            *(earliest, latest, session, table.pk, latest, device),
        )
    )


def games_between(
    table: Table, session: int, earliest: datetime, latest: datetime
) -> list[NearbyGame]:
    """The games that phones recorded between these times, in order of arrival, unless undone.

    They come from this session and the table's twelve latest by then. In a crowd, only the last
    MOST_COMPARED to arrive are returned.
    """
    rows = sql.run(
        "SELECT id, played_at, device, seen, revision, twin_id, removed_at IS NOT NULL, asking"
        f" FROM (SELECT * {_GAMES_BETWEEN}) nearby"
        " WHERE device > '' AND (removed_at IS NULL OR twin_id IS NOT NULL)"
        " ORDER BY id DESC LIMIT %s",
        *(earliest, latest, session, table.pk, latest, MOST_COMPARED),
    )
    games = []
    for pk, at, device, seen, revision, twin, removed, asking in reversed(rows):
        state = GameState.of(removed=removed, asking=asking, twin=twin)
        games.append(NearbyGame(pk, sql.aware(at), device, seen, revision, twin, state))
    return games


# Drawing the board


def latest_session(table: Table, *, with_imported: bool) -> Session | None:
    """The last session begun at the table.

    Removed sessions, those added later and carried scores are passed over. So are imported
    sessions, unless `with_imported`, when the latest goes by date alone.
    """
    own, era = ("", "") if with_imported else ("AND imported_id IS NULL", "era DESC,")
    return sql.first(
        Session,
        f"table_id = %s AND removed_at IS NULL AND NOT carried AND NOT added_later {own}"
        f" ORDER BY {era} started_at DESC, id DESC",
        table.pk,
    )


def has_added_sessions(table: Table) -> bool:
    statement = "SELECT 1 FROM snap_session WHERE table_id = %s AND added_later LIMIT 1"
    return bool(sql.run(statement, table.pk))


def held_games(table: Table, device: str) -> list[int]:
    """The ids of a phone's taps that wait for its answer."""
    rows = sql.run(
        "SELECT g.id FROM snap_game g JOIN snap_session s ON s.id = g.session_id"
        " WHERE g.device = %s AND g.asking > '' AND s.table_id = %s AND s.removed_at IS NULL",
        *(device, table.pk),
    )
    return [game for (game,) in rows]
