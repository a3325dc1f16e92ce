"""The next session, and who is seated."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from snap.changes import Refused
from snap.play.sessions.forms import NextSessionForm, SeatsForm
from snap.play.sessions.house_rules_form import HouseRulesForm
from snap.play.sessions.kinds import last_played
from snap.play.sessions.plan_form import PlanForm, game_asked_for
from snap.play.sessions.seats import change_seats, next_session
from snap.rules.house import HouseRules
from snap.sheets import score_sheet
from snap.sheets.sides import members_of
from snap.web.access import Link
from snap.web.pages import page


def new_session(request: HttpRequest, link: Link) -> HttpResponse:
    sheet, played = score_sheet.current(link.table), last_played(link.table)
    offered = game_asked_for(
        request.GET.get("game") or (sheet.session.kind if sheet else ""), played
    )
    playing = members_of(offered.sides or (sheet.playing if sheet else []))
    sent = request.POST if request.method == "POST" else None
    seats = NextSessionForm(sent, table=link.table, playing=[member.id for member in playing])
    options = PlanForm(sent, offered=offered, played=played, players=seats.names())
    rules = HouseRulesForm(sent, offered=sheet.session.house_rules if sheet else HouseRules())
    if seats.is_valid() and options.is_valid() and rules.is_valid():
        plan = replace(options.plan, rules=HouseRules(**rules.agreed))
        try:
            next_session(
                link.table, after=seats.cleaned_data["after"], ticks=seats.ticks, plan=plan
            )
        except Refused as refusal:
            seats.add_error(None, str(refusal))
        else:
            return redirect("play", link)
    forms = {"seats": seats, "options": options, "rules": rules}
    return page(request, link, "sessions/new.html", sheet=sheet, **forms)


def seats(request: HttpRequest, link: Link) -> HttpResponse:
    sheet = score_sheet.current(link.table)
    if sheet is None:
        return redirect("new-session", link)
    sent = request.POST if request.method == "POST" else None
    form = SeatsForm(sent, table=link.table, sides=sheet.playing)
    if form.is_valid():
        try:
            change_seats(link.table, ticks=form.ticks, joins=form.cleaned_data["joins"])
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect("play", link)
    return page(request, link, "sessions/seats.html", tab="play", seats=form, sheet=sheet)
