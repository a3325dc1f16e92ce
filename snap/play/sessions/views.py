"""`This session`: one screen that changes the session in play, or starts the next."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from snap.changes import Refused
from snap.play.sessions.forms import SessionForm
from snap.play.sessions.house_rules_form import HouseRulesForm
from snap.play.sessions.kinds import last_played
from snap.play.sessions.plan_form import PlanForm, game_asked_for
from snap.play.sessions.seats import next_session
from snap.play.sessions.sessions import Plan
from snap.play.sessions.this_session import Shown, as_shown, save
from snap.sheets import score_sheet
from snap.sheets.sides import members_of
from snap.web.access import Link
from snap.web.pages import page


def this_session(request: HttpRequest, link: Link) -> HttpResponse:
    """With `?game=`, it opens on that game as it was last played."""
    sheet, played = score_sheet.current(link.table), last_played(link.table)
    sent = request.POST if request.method == "POST" else None
    shown = as_shown(sheet) if sheet else Shown(Plan())
    if sent and "was" in sent:
        shown = Shown.unsealed(sent["was"])
    offered, ticked = shown.plan, []
    asked = game_asked_for(request.GET.get("game") or offered.kind, played)
    if asked.kind != offered.kind:
        offered = Plan(asked.kind, asked.target, offered.rules, asked.teams)
        ticked = [member.id for member in members_of(asked.sides)]

    playing = [member.id for member in members_of(sheet.playing)] if sheet else []
    seats = SessionForm(sent, table=link.table, playing=playing, ticked=ticked)
    options = PlanForm(
        sent, offered=offered, played=played, players=seats.names(), playing=seats.ticked()
    )
    rules = HouseRulesForm(sent, offered=offered.rules)
    if seats.is_valid() and options.is_valid() and rules.is_valid():
        plan = replace(options.plan, rules=replace(offered.rules, **rules.agreed))
        session = seats.cleaned_data["session"]
        try:
            if "new" in request.POST:
                next_session(link.table, after=session, ticks=seats.ticks, plan=plan)
            else:
                save(link.table, session=session, shown=shown, ticks=seats.ticks, plan=plan)
        except Refused as refusal:
            seats.add_error(None, str(refusal))
        else:
            return redirect("play", link)
    return page(
        request,
        link,
        "sessions/this_session.html",
        sheet=sheet,
        in_play=sheet and not (sheet.ended or sheet.idle),
        shown=shown,
        was=shown.sealed(),
        seats=seats,
        options=options,
        rules=rules,
    )
