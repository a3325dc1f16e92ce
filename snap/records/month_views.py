"""Fragments that the play and watch pages fetch between sessions, so as not to wait for them."""

from django.http import HttpRequest, HttpResponse

from snap.records import podium
from snap.records.filters import Filter
from snap.records.month import latest_month, recent_moment
from snap.web.access import Link
from snap.web.pages import page

MOST_LISTED = 6


def month(request: HttpRequest, link: Link) -> HttpResponse:
    """The month's wins: in a line under the scorer's cards, and as a podium for a watcher."""
    latest = latest_month(link.table)
    if latest is None:
        return HttpResponse()
    chosen = Filter(year=latest.first_day.year, month=latest.first_day.month)
    return page(
        request,
        link,
        "play/month.html",
        period=chosen.period,
        wins=latest.wins[:MOST_LISTED],
        standings=latest.standings,
        steps=podium.steps(latest.standings),
        headline=podium.headline(latest.standings, over=chosen.over),
    )


def moment(request: HttpRequest, link: Link) -> HttpResponse:
    return page(request, link, "play/recent_moment.html", moment=recent_moment(link.table))
