"""The records of a whole table, and of one player."""

from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from snap.access import Link
from snap.forms.history import FilterForm
from snap.reads import chart, records
from snap.reads.records import Standings
from snap.views.guards import page

# These keep the page small, however many players, games and years a table has.
PLAYERS_PER_PAGE = 24
MOST_RIVALRIES = 6
MOST_FILTERS = 5


def table_records(request: HttpRequest, link: Link) -> HttpResponse:
    counted, context = _count(request, link)
    players = Paginator(counted.players, PLAYERS_PER_PAGE).get_page(request.GET.get("page"))
    leading = counted.players[: chart.MOST_LINES]
    return page(
        request,
        link,
        "records/table.html",
        players=players,
        rows=[(player, counted.records[player.pk]) for player in players],
        chart=chart.draw(counted.totals, leading),
        rivalries=counted.rivalries(leading, leading)[:MOST_RIVALRIES],
        **context,
    )


def player_records(request: HttpRequest, link: Link, player_id: int) -> HttpResponse:
    found = get_object_or_404(link.table.players, pk=player_id)
    player = found.merged_into or found
    counted, context = _count(request, link)
    record = counted.records.get(player.pk)
    return page(
        request,
        link,
        "records/player.html",
        player=player,
        record=record,
        chart=chart.draw(counted.totals, [player]) if record else None,
        rivalries=counted.rivalries([player], counted.players),
        **context,
    )


def _count(request: HttpRequest, link: Link) -> tuple[Standings, dict[str, Any]]:
    """The records that the address asks for, and what both pages need to show the filters."""
    form = FilterForm(request.GET)
    form.full_clean()
    game, year = form.cleaned_data.get("game", ""), form.cleaned_data.get("year")
    counted = records.count(link.table, kind=game, year=year)
    kinds, years = records.kinds_and_years(link.table)
    chosen, more = {"game": game, "year": year}, request.GET.get("more")
    filters = {}
    if game or len(kinds) > 1:
        filters[_("Game")] = _options(chosen, "game", _("All games"), _("More games…"), kinds, more)
    if year or len(years) > 1 or (years and counted.carried):
        filters[_("Year")] = _options(chosen, "year", _("All time"), _("More years…"), years, more)
    return counted, chosen | {
        "tab": "records",
        "games": counted.games,
        "carried": bool(counted.carried),
        "query": _query(chosen),
        "filters": filters,
    }


def _options(
    chosen: dict[str, Any],
    name: str,
    everything: str,
    rest: str,
    values: list[Any],
    more: str | None,
) -> list[tuple[Any, str, bool]]:
    """One filter's links: label, query, and whether it is the chosen one."""
    current = chosen[name]
    shown = values if more == name else values[:MOST_FILTERS]
    if current and current not in shown:
        shown = [*shown, current]
    options = [(everything, _query(chosen | {name: None}), not current)]
    options += [(value, _query(chosen | {name: value}), value == current) for value in shown]
    if len(values) > len(shown):
        options.append((rest, _query(chosen | {"more": name}), False))
    return options


def _query(values: dict[str, Any]) -> str:
    return urlencode({name: value for name, value in values.items() if value})
