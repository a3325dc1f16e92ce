"""The records of a whole table and of one player, and what one session earned."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from snap.records import chart, podium, praise, rivalries
from snap.records.filters import FilterForm
from snap.records.portrait import portrait_of
from snap.web.access import Link
from snap.web.pages import page

# These keep a page small, however many players a table has.
PLAYERS_PER_PAGE = 24
MOST_RIVALRIES = 6


def table_records(request: HttpRequest, link: Link) -> HttpResponse:
    filters = FilterForm(request.GET, table=link.table, latest_month=True)
    standings = filters.standings()
    players = Paginator(standings.players, PLAYERS_PER_PAGE).get_page(request.GET.get("page"))
    leading = standings.players[: chart.MOST_LINES]
    return page(
        request,
        link,
        "records/table.html",
        tab="records",
        filters=filters,
        standings=standings,
        steps=podium.steps(standings),
        headline=podium.headline(standings, over=filters.chosen.over),
        players=players,
        rows=[standings.rows[player.pk] for player in players],
        chart=chart.draw(standings.totals, leading),
        rivalries=rivalries.among(standings, leading)[:MOST_RIVALRIES],
    )


def player_records(request: HttpRequest, link: Link, player_id: int) -> HttpResponse:
    found = get_object_or_404(link.table.players, pk=player_id)
    player = found.merged_into or found
    filters = FilterForm(request.GET, table=link.table)
    standings = filters.standings()
    row = standings.rows.get(player.pk)
    met = Paginator(rivalries.between(standings, [player], standings.players), PLAYERS_PER_PAGE)
    return page(
        request,
        link,
        "records/player.html",
        tab="records",
        filters=filters,
        player=player,
        row=row,
        record=row and row.record,
        portrait=portrait_of(player, standings),
        chart=chart.draw(standings.totals, [player]) if row else None,
        rivalries=met.get_page(request.GET.get("page")),
    )


def moments(request: HttpRequest, link: Link, session_id: int) -> HttpResponse:
    """A fragment. The ending loads it afterwards, because it takes every game to work out."""
    session = get_object_or_404(link.table.sessions, pk=session_id)
    return page(request, link, "records/moments.html", praised=praise.of(session))
