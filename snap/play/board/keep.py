"""`Keep this table`: the card that follows an ending on a scorer's phone, until it is dismissed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from snap.web import cookies
from snap.web.access import Link
from snap.web.guards import from_script
from snap.web.shared_link import SharedLink


def link_to_keep(request: HttpRequest, link: Link) -> SharedLink | None:
    """The link that the card offers, or None if this phone is not to be shown the card."""
    due = link.can_score and not link.table.example and not cookies.keep_card_dismissed(request)
    return SharedLink(request, link) if due else None


def keep(request: HttpRequest, link: Link) -> HttpResponse:
    """A GET is the card alone, for keep.js. A POST dismisses it."""
    if request.method == "POST":
        response = HttpResponse(status=204) if from_script(request) else redirect("play", link)
        cookies.dismiss_keep_card(request, response, link)
        return response
    if shared := link_to_keep(request, link):
        return render(request, "keep/card.html", {"link": link, "to_keep": shared})
    return HttpResponse(status=204)
