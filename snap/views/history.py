"""Every session, newest first."""

from datetime import date
from functools import partial

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import HttpRequest, HttpResponse

from snap import history
from snap.access import Link
from snap.views.guards import for_everyone, for_scorers, page


class PlaceForm(forms.Form):
    before = forms.IntegerField(required=False)
    after = forms.IntegerField(required=False)
    until = forms.DateField(
        required=False,
        validators=[MinValueValidator(date(1000, 1, 1)), MaxValueValidator(date(8999, 12, 31))],
    )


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
        partway=any(place.cleaned_data.values()),
    )


urlpatterns = [
    for_everyone("history/", sessions, "history"),
    for_scorers("history/removed/", partial(sessions, removed=True), "removed-sessions"),
]
