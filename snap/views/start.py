"""The start page: this browser's tables, and the form that begins a new one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from snap.access import Link
from snap.changes import Refused
from snap.forms.sessions import NamesForm, PlanForm
from snap.models import LONGEST_TITLE
from snap.names import name_key, tidy
from snap.reads import score_sheet
from snap.rules.house import SLAPJACK, SNAP
from snap.views import cookies
from snap.writes import start
from snap.writes.sessions import Plan
from snap.zones import zone_or_utc


@never_cache
def start_page(request: HttpRequest) -> HttpResponse:
    known = cookies.known_links(request)
    sent = request.POST if request.method == "POST" else None
    kind = tidy(request.GET.get("game", ""))[:LONGEST_TITLE] or SNAP
    kind = {name_key(game): game for game in (SNAP, SLAPJACK)}.get(name_key(kind), kind)
    names, options = NamesForm(sent), PlanForm(sent, plan=Plan(kind))

    if sent is not None and "more" not in sent and names.is_valid() and options.is_valid():
        try:
            table = start.arrive(
                animals=names.animals,
                plan=options.plan,
                zone=zone_or_utc(sent.get("zone", "")),
                known=[link.table for link in known if link.can_score],
            )
        except Refused as refusal:
            names.add_error("player2", str(refusal))
        else:
            link = Link(table, can_score=True)
            response: HttpResponse = redirect(link.url)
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
