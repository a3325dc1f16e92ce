"""The start page: this browser's tables, and the form that begins a new one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from snap.access import Link
from snap.changes import Refused
from snap.forms.sessions import NamesForm, PlanForm, game_named
from snap.reads import score_sheet
from snap.views import cookies
from snap.writes import start
from snap.writes.sessions import Plan
from snap.zones import zone_or_utc


@never_cache
def start_page(request: HttpRequest) -> HttpResponse:
    known = cookies.known_links(request)
    sent = request.POST if request.method == "POST" else None
    kind = game_named(request.GET.get("game", ""))
    names, options = NamesForm(sent), PlanForm(sent, plan=Plan(kind))

    if sent is not None and "more" not in sent and names.is_valid() and options.is_valid():
        try:
            table = start.sit_down(
                animals=names.animals,
                plan=options.plan,
                zone=zone_or_utc(sent.get("zone", "")),
                known=[link.table for link in known if link.can_score],
            )
        except Refused as refusal:
            names.add_error("player2", str(refusal))
        else:
            link = Link(table, can_score=True)
            response: HttpResponse = redirect("play", link)
            cookies.remember(request, response, link)
            return response

    context = {
        "names": names,
        "options": options,
        "kind": kind,
        "every_row": "more" in request.POST,
        "tables": [(link, score_sheet.current(link.table)) for link in known],
    }
    response = render(
        request, "start/page.html", context, status=422 if names.errors or options.errors else 200
    )
    if known:
        cookies.renew(request, response, known)
    return response
