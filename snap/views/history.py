"""Every session, newest first."""

from django.http import HttpRequest, HttpResponse

from snap.access import Link
from snap.forms.history import PlaceForm
from snap.reads import history
from snap.views.pages import page


def sessions(request: HttpRequest, link: Link, removed: bool = False) -> HttpResponse:
    place = PlaceForm(request.GET)
    bad_date = "until" in place.errors
    return page(
        request,
        link,
        "history/removed.html" if removed else "history/sessions.html",
        tab="history",
        page=history.page(link.table, removed=removed, **place.cleaned_data),
        until=request.GET.get("until", ""),
        bad_date=bad_date,
        any_removed=link.can_score and history.sessions(link.table, removed=True).exists(),
        partway=any(place.cleaned_data.values()),
    )
