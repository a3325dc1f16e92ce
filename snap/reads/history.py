"""A table's sessions, newest first, in pages that cost the same however many there are."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time

from django.db.models import OuterRef, Q, QuerySet

from snap import sql
from snap.models import Game, Session, Table
from snap.names import listed
from snap.reads import score_sheet
from snap.reads.score_sheet import ScoreSheet, Seated

PAGE_SIZE = 8


@dataclass
class Row:
    sheet: ScoreSheet
    in_play: bool
    day: str

    @property
    def headline(self) -> str:
        if self.sheet.session.carried:
            return "Carried over"
        if not self.in_play:
            return self.sheet.result
        names = [seat.name for seat in self.sheet.leaders]
        if not names:
            return "No wins yet"
        return f"{listed(names)} {'are level' if len(names) > 1 else 'leads'}"


@dataclass
class Page:
    """`newer` and `older` are the ids of the sessions that the next pages start from."""

    rows: list[Row]
    newer: int | None
    older: int | None


def sessions(table: Table, *, removed: bool = False) -> QuerySet[Session]:
    """A session whose games were all undone is listed, so that they can be put back."""
    if removed:
        return table.sessions.exclude(removed_at=None)
    # Given EXISTS beside an OR, PostgreSQL would read every game in the database first.
    games = Game.objects.filter(session=OuterRef("pk")).order_by("played_at")
    return table.sessions.alias(first_game=games.values("id")[:1]).filter(
        Q(first_game__isnull=False) | Q(carried=True), removed_at=None
    )


def page(
    table: Table,
    *,
    removed: bool = False,
    before: int | None = None,
    after: int | None = None,
    until: date | None = None,
) -> Page:
    """The page before or after a session, or from a day backwards, or else the first."""
    listing = sessions(table, removed=removed)
    shown = listing
    if before and (edge := table.sessions.filter(pk=before).first()):
        shown = _older(listing, edge)
    elif after and (edge := table.sessions.filter(pk=after).first()):
        above = _newer(listing, edge).order_by("started_at", "id")[PAGE_SIZE : PAGE_SIZE + 1]
        shown = _older(listing, above[0]) if above else listing
    elif until:
        shown = listing.filter(started_at__lte=datetime.combine(until, time.max, table.tzinfo))

    found = list(shown.order_by("-started_at", "-id")[: PAGE_SIZE + 1])
    older = found[PAGE_SIZE - 1].pk if len(found) > PAGE_SIZE else None
    has_newer = found and shown is not listing and _newer(listing, found[0]).exists()
    return Page(_rows(table, found[:PAGE_SIZE]), found[0].pk if has_newer else None, older)


def _older(listing: QuerySet[Session], edge: Session) -> QuerySet[Session]:
    at = edge.started_at
    return listing.filter(started_at__lte=at).exclude(started_at=at, id__gte=edge.pk)


def _newer(listing: QuerySet[Session], edge: Session) -> QuerySet[Session]:
    at = edge.started_at
    return listing.filter(started_at__gte=at).exclude(started_at=at, id__lte=edge.pk)


def _rows(table: Table, found: list[Session]) -> list[Row]:
    if not found:
        return []
    seats = _seats_with_wins(found)
    current = score_sheet.current_session(table)
    rows = []
    for session in found:
        # Totals are enough, unless the order or the time of the games decides something.
        sheet = ScoreSheet(session, tuple(seats[session.pk]), entries=[])
        reached = [won for won in sheet.wins.values() if session.target and won >= session.target]
        if session == current or len(reached) > 1:
            sheet = score_sheet.read(session)
        in_play = session == current and not sheet.idle and not sheet.champions
        day = session.started_at.astimezone(table.tzinfo)
        rows.append(Row(sheet, in_play, f"{day:%a} {day.day} {day:%b %Y}"))
    return rows


def _seats_with_wins(found: list[Session]) -> defaultdict[int, list[Seated]]:
    """Seats by session, with all their wins as `carried_wins`, so that a sheet needs no games."""
    rows = sql.run(
        "SELECT s.session_id, p.id, p.name, p.animal, p.colour, s.sitting_out, s.carried_wins + ("
        "  SELECT COUNT(*) FROM snap_game g WHERE g.session_id = s.session_id"
        "  AND g.removed_at IS NULL AND ("
        "   SELECT won FROM snap_result r WHERE r.game_id = g.id AND r.player_id = p.id))"
        " FROM snap_seat s JOIN snap_player p ON p.id = s.player_id"
        f" WHERE s.session_id IN ({', '.join(['%s'] * len(found))}) ORDER BY s.position",
        *(session.pk for session in found),
    )
    seats = defaultdict(list)
    for session, *seat in rows:
        seats[session].append(Seated(*seat))
    return seats
