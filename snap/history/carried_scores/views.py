"""Carrying over the score on the fridge door."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from snap.changes import Refused
from snap.history import listing
from snap.history.carried_scores import writes
from snap.history.carried_scores.forms import CarryForm
from snap.models import Session
from snap.play.sessions import sessions
from snap.rules.house import SLAPJACK, SNAP
from snap.web.access import Link
from snap.web.pages import page

# These keep the page small, whatever a table holds.
PLAYERS_PER_PAGE = 60
MOST_EARLIER = 5


def carry(request: HttpRequest, link: Link, session_id: int | None = None) -> HttpResponse:
    score = None if session_id is None else _score(link, session_id)
    sent = request.POST if request.method == "POST" else None
    everyone = Paginator(link.table.players.unmerged(), PLAYERS_PER_PAGE)
    players = everyone.get_page(request.GET.get("page"))
    form = CarryForm(sent, table=link.table, players=players, score=score)
    if form.is_valid():
        try:
            stored = writes.carry_over(link.table, **form.changes())
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            [row] = listing.rows(link.table, [stored])
            messages.success(request, _("Carried over %(tally)s.") % {"tally": row.summary})
            return redirect(reverse("records", args=[link], query={"year": "all"}))
    earlier = link.table.sessions.filter(carried=True, removed_at=None).order_by("-id")
    return page(
        request,
        link,
        "history/carry.html",
        tab="history" if score else "settings",
        form=form,
        score=score,
        kinds=[SNAP, SLAPJACK],
        players=players,
        earlier=earlier[:MOST_EARLIER],
    )


@require_POST
def remove(request: HttpRequest, link: Link, session_id: int) -> HttpResponse:
    sessions.remove_session(link.table, session=_score(link, session_id))
    messages.success(request, _("Removed the carried-over score. You can put it back here."))
    return redirect("removed-sessions", link)


def _score(link: Link, session_id: int) -> Session:
    return get_object_or_404(link.table.sessions, pk=session_id, carried=True)
