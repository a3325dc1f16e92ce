"""The start page: this browser's tables, and the form that begins a new one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from snap.changes import Refused
from snap.models import new_key
from snap.play.sessions.house_rules_form import HouseRulesForm
from snap.play.sessions.kinds import last_played
from snap.play.sessions.plan_form import PlanForm, game_asked_for
from snap.play.sessions.sessions import Plan
from snap.rules.house import HouseRules
from snap.tables.settings.forms import NewTableForm
from snap.tables.start import example, writes
from snap.tables.start.forms import ROWS, NamesForm
from snap.tables.start.latest_score import latest_score
from snap.web import cookies, passphrase
from snap.web.access import Link
from snap.web.guards import from_script


@never_cache
def start_page(request: HttpRequest) -> HttpResponse:
    # The service worker's copy lists no tables, since it would outlast forgetting one.
    links = [] if from_script(request) else cookies.known_links(request)
    own = [link.table for link in links if link.can_score and not link.table.example]
    played = last_played(own[0]) if own else []
    sent = request.POST if request.method == "POST" else None
    names, new_table = NamesForm(sent), NewTableForm(sent)
    options = PlanForm(
        sent,
        offered=Plan(game_asked_for(request.GET.get("game", "")).kind),
        played=[last._replace(sides=()) for last in played],
        players=names.labels(),
        playing=names.filled_rows(),
    )
    # Which table's rules apply is not known until the names are.
    rules = HouseRulesForm(sent, offered=None if own else HouseRules())

    forms = (names, options, rules)
    if "more" not in request.POST and all(form.is_valid() for form in forms):
        typed = [entrant.name for entrant in names.entrants.values()]
        if passphrase.is_needed(request) and not writes.find_table(typed, own):
            return passphrase.ask(request)
        try:
            table = writes.sit_down(
                entrants=names.entrants,
                plan=options.plan,
                agreed=rules.agreed,
                known=own,
                key=new_table.key(*typed),
                zone=new_table.zone_name(),
            )
        except Refused as refusal:
            names.add_error(None, str(refusal))
        else:
            return _open(request, "play", Link(table, can_score=True))

    listed = sorted(links, key=lambda link: link.table.example)
    context = {
        "tables": [(link, latest_score(link.table)) for link in listed],
        "returning": listed and not listed[0].table.example,
        "played": played if own and own[0] == listed[0].table else [],
        "names": names,
        "rows": len(ROWS) if "more" in request.POST else names.rows_needed(),
        "options": options,
        "rules": rules,
        "new_table": new_table,
        "nonce": new_key(),
    }
    status = 422 if any(form.errors for form in forms) else 200
    response = render(request, "start/page.html", context, status=status)
    if links:
        cookies.renew(request, response, links)
    return response


@require_POST
def open_example(request: HttpRequest) -> HttpResponse:
    known = (link for link in cookies.known_links(request) if link.table.example and link.can_score)
    link = next(known, None)
    if link is None:
        if passphrase.is_needed(request):
            return passphrase.ask(request)
        form = NewTableForm(request.POST)
        link = Link(example.make(zone=form.zone_name(), key=form.key()), can_score=True)
    return _open(request, "records", link)


def _open(request: HttpRequest, page: str, link: Link) -> HttpResponse:
    response = redirect(page, link)
    cookies.remember(request, response, link)
    return response
