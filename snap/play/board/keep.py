"""`Keep this table`: the card that follows an ending on a scorer's phone, until it is dismissed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from snap.web import cookies
from snap.web.access import Link
from snap.web.guards import from_script
from snap.web.shared_link import SharedLink


def link_to_keep(request: HttpRequest, link: Link) -> SharedLink | None:
    """The link that the card offers, or None if this phone is not to be shown the card."""
    if not link.can_score or link.table.example or cookies.keep_card_dismissed(request, link):
        return None
    return SharedLink(request, link)


def keep(request: HttpRequest, link: Link) -> HttpResponse:
    """A GET is the card alone, for keep.js. A POST dismisses it."""
    if request.method == "POST":
        response = HttpResponse(status=204) if from_script(request) else redirect("play", link)
        cookies.dismiss_keep_card(request, response, link)
        return response
    if shared := link_to_keep(request, link):
        return render(request, "keep/card.html", {"link": link, "to_keep": shared})
    return HttpResponse(status=204)
