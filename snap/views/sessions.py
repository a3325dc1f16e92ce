"""The next session, and who is seated."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from snap.access import Link
from snap.forms.sessions import NextSeatsForm, PlanForm, SeatsForm
from snap.reads import score_sheet
from snap.views.guards import page
from snap.views.play import after_action
from snap.writes import sessions
from snap.writes.seats import change_seats, next_session
from snap.writes.sessions import Plan


def new_session(request: HttpRequest, link: Link) -> HttpResponse:
    sheet = score_sheet.current(link.table)
    sent = request.POST if request.method == "POST" else None
    playing = [seat.id for seat in sheet.playing] if sheet else []
    seats = NextSeatsForm(sent, table=link.table, playing=playing)
    options = PlanForm(sent, plan=Plan.of(sheet.session) if sheet else Plan())
    if seats.is_valid() and options.is_valid():
        if not next_session(link.table, plan=options.plan, **seats.cleaned_data):
            messages.info(request, _("A new session had already been started."))
        return redirect("play", link)
    return page(
        request, link, "sessions/new.html", tab="play", sheet=sheet, seats=seats, options=options
    )


@require_POST
def go_back(request: HttpRequest, link: Link, session_id: int) -> HttpResponse:
    sessions.abandon_session(
        link.table, session=get_object_or_404(link.table.sessions, pk=session_id)
    )
    return after_action(request, link, _("Back to the last session."))


def seats(request: HttpRequest, link: Link) -> HttpResponse:
    sheet = score_sheet.current(link.table)
    if sheet is None:
        return redirect("new-session", link)
    sent = request.POST if request.method == "POST" else None
    form = SeatsForm(sent, table=link.table, playing=[seat.id for seat in sheet.playing])
    if form.is_valid():
        change_seats(link.table, **form.cleaned_data)
        return redirect("play", link)
    return page(request, link, "sessions/seats.html", tab="play", seats=form)
