"""One session's page, the next session, and who is seated."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from snap.access import Link
from snap.changes import change
from snap.forms import taps
from snap.forms.sessions import PlanForm, SeatsForm
from snap.models import Session, Table
from snap.reads import score_sheet
from snap.reads.board import Board
from snap.views.guards import for_everyone, for_scorers, page
from snap.views.parts import render_parts
from snap.views.play import after_action
from snap.writes import sessions
from snap.writes.players import enrol
from snap.writes.sessions import Plan


def session(request: HttpRequest, link: Link, session_id: int) -> HttpResponse:
    sheet = score_sheet.read(_session(link, session_id))
    if sheet.session.carried:
        return redirect(
            f"{link.url}carry/{session_id}/" if link.can_score else f"{link.url}history/"
        )
    under_way = score_sheet.current_session(link.table) == sheet.session
    board = Board(sheet, limit=None)
    return page(
        request,
        link,
        "sessions/session.html",
        tab="history",
        sheet=sheet,
        board=board,
        parts=render_parts("match", "removed", link=link, sheet=sheet, board=board),
        under_way=under_way and not sheet.idle,
    )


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
    sessions.abandon_session(link.table, session=_session(link, session_id))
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


@require_POST
def remove(request: HttpRequest, link: Link, session_id: int) -> HttpResponse:
    sessions.remove_session(link.table, session=_session(link, session_id))
    return redirect("session", link, session_id)


@require_POST
def restore(request: HttpRequest, link: Link, session_id: int) -> HttpResponse:
    sessions.restore_session(link.table, session=_session(link, session_id))
    messages.info(request, "The session is back, and its games count again.")
    return redirect("session", link, session_id)


def _session(link: Link, session_id: int) -> Session:
    return get_object_or_404(link.table.sessions, pk=session_id)


def _chosen(table: Table, form: SeatsForm) -> list[int]:
    players: list[int] = form.cleaned_data["players"]
    name = form.cleaned_data["newcomer"]
    return [*players, enrol(table, name=name).pk] if name else players


urlpatterns = [
    for_scorers("seats/", seats, name="seats"),
    for_scorers("sessions/new/", new_session, name="new-session"),
    for_everyone("sessions/<int:session_id>/", session, name="session"),
    for_scorers("sessions/<int:session_id>/back/", go_back, name="go-back"),
    for_scorers("sessions/<int:session_id>/remove/", remove, name="remove-session"),
    for_scorers("sessions/<int:session_id>/restore/", restore, name="restore-session"),
]
