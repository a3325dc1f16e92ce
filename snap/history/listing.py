"""A table's sessions, newest first, in pages that cost the same however many there are."""

from dataclasses import dataclass
from datetime import date, datetime, time
from functools import cached_property
from typing import NamedTuple

from django.db.models import OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from snap.models import Game, Session, Table
from snap.sheets import score_sheet
from snap.sheets.score_sheet import ScoreSheet
from snap.sheets.sides import Side, members_of, names_of
from snap.text.dates import date_format, day_of
from snap.text.names import isolated

PAGE_SIZE = 8


class SideScore(NamedTuple):
    side: Side
    wins: int
    crowned: bool


@dataclass
class ListedSession:
    """A session in a line: how it went, and the wins of each side, the winner's first."""

    sheet: ScoreSheet
    in_play: bool

    @property
    def day(self) -> str:
        session = self.sheet.session
        day = timezone.localdate(session.started_at, session.table.tzinfo)
        if 0 <= (timezone.localdate(timezone=session.table.tzinfo) - day).days < 7:
            return day_of(session.started_at, session.table.tzinfo)
        # Translators: a date format, as in "Sun 1 Mar 2020".
        return date_format(day, _("D j M Y"))

    @cached_property
    def scores(self) -> list[SideScore]:
        sheet = self.sheet
        crowned = [] if self.in_play else sheet.score.winners
        return [SideScore(one, sheet.wins[one.id], one.id in crowned) for one in sheet.ranked]

    @property
    def more_sides(self) -> int:
        return len(self.sheet.sides) - len(self.scores)

    @property
    def summary(self) -> str:
        """Its scores for a sentence, the highest first: `212–187`, or else `Ann 9, Bob 4, Cy 2`."""
        if len(self.scores) == 2:
            return score_sheet.tally(score.wins for score in self.scores)
        return ", ".join(f"{isolated(side.name)} {wins}" for side, wins, _crowned in self.scores)

    @property
    def headline(self) -> str:
        sheet, wins = self.sheet, [score.wins for score in self.scores]
        words = {"names": names_of(sheet.leaders), "tally": score_sheet.tally(wins)}
        # Of a team, the verb is plural.
        leading = len(members_of(sheet.leaders))
        # Later games or a head start can leave whoever reached the target first with fewer wins.
        tally_says_it = len(wins) == 2 and wins[0] > wins[1] and not sheet.score.overtaken
        if sheet.session.carried:
            return _("Carried over %(tally)s") % words if len(wins) == 2 else _("Carried over")
        if not self.in_play:
            if tally_says_it and sheet.winners:
                return (
                    ngettext("%(names)s won %(tally)s", "%(names)s won %(tally)s", leading) % words
                )
            return sheet.result
        if not sheet.leaders:
            return _("No wins yet")
        if len(sheet.leaders) > 1:
            return _("%(names)s are level") % words
        if tally_says_it:
            return (
                ngettext("%(names)s leads %(tally)s", "%(names)s lead %(tally)s", leading) % words
            )
        return ngettext("%(names)s leads", "%(names)s lead", leading) % words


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
    return HistoryPage(rows(table, found[:PAGE_SIZE]), found[0].pk if has_newer else None, older)


def _older(listing: QuerySet[Session], edge: Session) -> QuerySet[Session]:
    at = edge.started_at
    return listing.filter(started_at__lte=at).exclude(started_at=at, id__gte=edge.pk)


def _newer(listing: QuerySet[Session], edge: Session) -> QuerySet[Session]:
    at = edge.started_at
    return listing.filter(started_at__gte=at).exclude(started_at=at, id__lte=edge.pk)


def rows(table: Table, found: list[Session]) -> list[ListedSession]:
    playing = score_sheet.in_play(table)
    sheets = score_sheet.read_each(found)
    return [ListedSession(sheet, sheet.session.pk == playing) for sheet in sheets]
