"""A table's sessions, newest first, in pages that cost the same however many there are."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time

from django.db.models import Count, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from snap.models import Game, Result, Seat, Session, Table
from snap.names import listed
from snap.reads import score_sheet
from snap.reads.score_sheet import ScoreSheet, Seated

PAGE_SIZE = 8


@dataclass
class ListedSession:
    sheet: ScoreSheet
    in_play: bool

    @property
    def headline(self) -> str:
        if self.sheet.session.carried:
            return _("Carried over")
        if not self.in_play:
            return self.sheet.result
        names = [seat.name for seat in self.sheet.leaders]
        if not names:
            return _("No wins yet")
        if len(names) > 1:
            return _("%(names)s are level") % {"names": listed(names)}
        return _("%(name)s leads") % {"name": listed(names)}


@dataclass
class HistoryPage:
    """`newer` and `older` are the ids of the sessions that the next pages start from."""

    rows: list[ListedSession]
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
) -> HistoryPage:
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
    return HistoryPage(_rows(table, found[:PAGE_SIZE]), found[0].pk if has_newer else None, older)


def _older(listing: QuerySet[Session], edge: Session) -> QuerySet[Session]:
    at = edge.started_at
    return listing.filter(started_at__lte=at).exclude(started_at=at, id__gte=edge.pk)


def _newer(listing: QuerySet[Session], edge: Session) -> QuerySet[Session]:
    at = edge.started_at
    return listing.filter(started_at__gte=at).exclude(started_at=at, id__lte=edge.pk)


def _rows(table: Table, found: list[Session]) -> list[ListedSession]:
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
        rows.append(ListedSession(sheet, in_play))
    return rows


def _seats_with_wins(found: list[Session]) -> defaultdict[int, list[Seated]]:
    """Seats by session, with all their wins as `carried_wins`, so that a sheet needs no games."""
    wins = Result.objects.filter(game__session__in=found, game__removed_at=None, won=True)
    won = {
        (session, player): games
        for session, player, games in wins.values_list("game__session", "player").annotate(
            Count("id")
        )
    }
    seats = defaultdict(list)
    for seat in (
        Seat.objects.filter(session__in=found).select_related("player").order_by("position")
    ):
        player, total = (
            seat.player,
            seat.carried_wins + won.get((seat.session_id, seat.player_id), 0),
        )
        seats[seat.session_id].append(
            Seated(player.pk, player.name, player.animal, player.colour, seat.sitting_out, total)
        )
    return seats
