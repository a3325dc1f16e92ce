"""Every session, newest first."""

from django.http import HttpRequest, HttpResponse

from snap.history import listing
from snap.history.forms import PlaceForm
from snap.web.access import Link
from snap.web.pages import page


def sessions(request: HttpRequest, link: Link, removed: bool = False) -> HttpResponse:
    place = PlaceForm(request.GET)
    bad_date = "until" in place.errors
    return page(
        request,
        link,
        "history/removed.html" if removed else "history/sessions.html",
        tab="history",
        page=listing.page(link.table, removed=removed, **place.cleaned_data),
        until=request.GET.get("until", ""),
        bad_date=bad_date,
        any_removed=link.can_score and listing.sessions(link.table, removed=True).exists(),
        partway=any(place.cleaned_data.values()),
    )
