"""The next session, and who is seated."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from snap.access import Link
from snap.changes import change
from snap.forms import taps
from snap.forms.sessions import PlanForm, SeatsForm
from snap.models import Table
from snap.reads import score_sheet
from snap.views.guards import page
from snap.views.play import after_action
from snap.writes import sessions
from snap.writes.players import enrol
from snap.writes.sessions import Plan


def new_session(request: HttpRequest, link: Link) -> HttpResponse:
    sheet = score_sheet.current(link.table)
    sent = request.POST if request.method == "POST" else None
    playing = [seat.id for seat in sheet.playing] if sheet else []
    seats = SeatsForm(sent, table=link.table, playing=playing)
    options = PlanForm(sent, plan=Plan.of(sheet.session) if sheet else Plan())
    if sent is not None and seats.is_valid() and options.is_valid():
        after = taps.number(sent, "after")
        with change(link.table):
            players = _chosen(link.table, seats)
            started = sessions.follow_session(
                link.table, after=after, players=players, plan=options.plan
            )
        if not started:
            messages.info(request, "A new session had already been started.")
        return redirect(link.url)
    return page(
        request, link, "sessions/new.html", tab="play", sheet=sheet, seats=seats, options=options
    )


@require_POST
def go_back(request: HttpRequest, link: Link, session_id: int) -> HttpResponse:
    sessions.abandon_session(
        link.table, session=get_object_or_404(link.table.sessions, pk=session_id)
    )
    return after_action(request, link, "Back to the last session.")


def seats(request: HttpRequest, link: Link) -> HttpResponse:
    sheet = score_sheet.current(link.table)
    if sheet is None:
        return redirect("new-session", link)
    sent = request.POST if request.method == "POST" else None
    form = SeatsForm(sent, table=link.table, playing=[seat.id for seat in sheet.playing])
    if not form.is_valid():
        return page(request, link, "sessions/seats.html", tab="play", seats=form)
    with change(link.table):
        players = _chosen(link.table, form)
        # Last week's session keeps last week's seats.
        if sheet.idle:
            plan = Plan.of(sheet.session)
            sessions.follow_session(link.table, after=sheet.session.pk, players=players, plan=plan)
        else:
            sessions.seat(link.table, session=sheet.session, players=players)
    return redirect(link.url)


def _chosen(table: Table, form: SeatsForm) -> list[int]:
    players: list[int] = form.cleaned_data["players"]
    name = form.cleaned_data["newcomer"]
    return [*players, enrol(table, name=name).pk] if name else players
