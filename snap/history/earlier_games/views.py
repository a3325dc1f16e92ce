"""`Add earlier games`, `Add a forgotten game` and `Move to another day`, all from History."""

from datetime import date, timedelta
from typing import NamedTuple

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from snap.changes import Refused
from snap.history.earlier_games import writes
from snap.history.earlier_games.forms import (
    AddGameForm,
    AddressForm,
    BatchForm,
    DayForm,
    PreviousBatchForm,
    UndoAddedForm,
)
from snap.history.earlier_games.reads import Adding, Batch
from snap.models import new_key
from snap.play.board.views import after_action
from snap.play.sessions.forms import TicksForm
from snap.play.sessions.kinds import last_played
from snap.play.sessions.plan_form import PlanForm
from snap.play.sessions.seats import chosen_sides
from snap.play.sessions.sessions import Plan
from snap.play.taps.scoring import Outcome
from snap.sheets.sides import members_of
from snap.text.dates import date_format
from snap.web.access import Link
from snap.web.guards import from_script
from snap.web.pages import page

A_DAY = timedelta(days=1)


class DayLink(NamedTuple):
    label: str
    query: str
    current: bool


def add_games(request: HttpRequest, link: Link) -> HttpResponse:
    if request.method == "POST":
        batch, game = BatchForm.pressed_in(request.POST), AddGameForm.game(request.POST)
        return _reply(request, link, batch, game.key, writes.add(link.table, batch, game))
    adding, when = _asked_for(request, link)
    if adding.sheet:
        writes.refuse_unless_past(adding.sheet.session)
    elif adding.asked.session:
        raise Http404
    # Another day or other players make another batch, so that nothing already saved changes.
    fresh = adding.batch._replace(key=new_key(), session=None)
    choosing = bool(when.errors) or "choose" in request.GET
    return page(
        request,
        link,
        "history/add.html",
        tab="history",
        adding=adding,
        batch=adding.batch,
        fresh=fresh,
        days=_day_links(adding.batch, when.today, choosing=choosing),
        when=when if choosing else None,
        nonce=new_key(),
    )


@require_POST
def undo(request: HttpRequest, link: Link) -> HttpResponse:
    batch, sent = BatchForm.pressed_in(request.POST), UndoAddedForm.read(request.POST)
    outcome = writes.undo(link.table, batch, may_bounce="key" not in request.POST, **sent)
    return _reply(request, link, batch, sent["key"], outcome)


def choose_players(request: HttpRequest, link: Link) -> HttpResponse:
    """The game, players and teams of the earlier games. Only a new player is stored."""
    adding = _asked_for(request, link)[0]
    batch, sides = adding.batch, adding.sides
    sent = request.POST if request.method == "POST" else None
    seats = TicksForm(sent, table=link.table, playing=[member.id for member in members_of(sides)])
    teams = tuple(tuple(side.players) for side in sides if side.is_team)
    options = PlanForm(
        sent,
        offered=Plan(batch.kind, teams=teams),
        played=last_played(link.table),
        players=seats.names(),
        playing=seats.ticked(),
    )
    options["kind"].label, seats["players"].label = _("What did you play?"), _("Who played?")
    if seats.is_valid() and options.is_valid():
        try:
            chosen = chosen_sides(link.table, ticks=seats.ticks, plan=options.plan)
        except Refused as refusal:
            seats.add_error(None, str(refusal))
        else:
            return _to_cards(link, Batch(new_key(), batch.day, options.plan.kind, chosen))
    forms = {"seats": seats, "options": options}
    return page(request, link, "history/add_players.html", batch=batch, **forms)


def move(request: HttpRequest, link: Link, session_id: int) -> HttpResponse:
    session = get_object_or_404(link.table.sessions, pk=session_id)
    sent = request.POST if request.method == "POST" else None
    today = writes.today(link.table)
    day_before = timezone.localdate(session.started_at) - A_DAY
    form, obstacle = DayForm(sent, today=today, initial=min(day_before, today)), ""
    try:
        writes.refuse_unless_past(session)
    except Refused as refusal:
        obstacle = str(refusal)
    if not obstacle and form.is_valid():
        day = form.cleaned_data["day"]
        try:
            writes.move(link.table, session=session, day=day)
        except Refused as refusal:
            form.add_error("day", str(refusal))
        else:
            moved = _("Moved to %(day)s.") % {"day": date_format(day, _("l j F Y"))}
            messages.success(request, moved)
            return redirect("session", link, session.pk)
    shown = {"session": session, "form": form, "obstacle": obstacle}
    return page(request, link, "history/move.html", tab="history", **shown)


def _asked_for(request: HttpRequest, link: Link) -> tuple[Adding, DayForm]:
    """The page that the address asks for, on yesterday unless it names a usable day."""
    today = writes.today(link.table)
    named = "day" in request.GET and "session" not in request.GET
    when = DayForm(request.GET if named else None, today=today)
    day = when.cleaned_data["day"] if when.is_valid() else today - A_DAY
    batch = AddressForm.asked_for(request.GET, day)
    return Adding(link.table, batch, **PreviousBatchForm.read(request.GET)), when


def _day_links(batch: Batch, today: date, *, choosing: bool) -> list[DayLink]:
    """Yesterday, the day before, and one that leads to the date field."""
    recent = {today - A_DAY: _("Yesterday"), today - 2 * A_DAY: date_format(today - 2 * A_DAY, "l")}
    links = [
        DayLink(label, batch.query, not choosing)
        if day == batch.day
        else DayLink(label, batch.query_for(day), False)
        for day, label in recent.items()
    ]
    other = not choosing and batch.day not in recent
    chosen = _("Today") if batch.day == today else date_format(batch.day, _("j M Y"))
    label = chosen if other else _("Another day")
    return [*links, DayLink(label, f"{batch.query}&choose", choosing or other)]


def _reply(
    request: HttpRequest, link: Link, batch: Batch, key: str, outcome: Outcome
) -> HttpResponse:
    """The outbox may send a press from any page, and always expects the play page's board."""
    if from_script(request):
        response = after_action(request, link)
        response["Snap-Saved"] = key
        return response
    if outcome is not Outcome.DONE:
        messages.info(request, _("Counted once."))
    return _to_cards(link, batch)


def _to_cards(link: Link, batch: Batch) -> HttpResponse:
    return redirect(f"{reverse('add-games', args=[link])}?{batch.query}")
