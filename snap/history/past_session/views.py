"""One session's page in History."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from snap.changes import Refused
from snap.history.past_session import writes
from snap.history.past_session.forms import GameNameForm
from snap.history.past_session.reads import PastSession
from snap.models import Session, new_key
from snap.play.sessions import sessions
from snap.play.sessions.kinds import last_played
from snap.web.access import Link
from snap.web.pages import page


def session(request: HttpRequest, link: Link, session_id: int) -> HttpResponse:
    found = _session(link, session_id)
    if found.carried:
        return redirect("carried", link, found.pk) if link.can_score else redirect("history", link)
    past = PastSession(found, request.GET.get("page"))
    return page(request, link, "history/session.html", tab="history", past=past, nonce=new_key())


def rename_game(request: HttpRequest, link: Link, session_id: int) -> HttpResponse:
    found = _session(link, session_id)
    form = GameNameForm(request.POST if request.method == "POST" else None, session=found)
    if form.is_valid():
        try:
            writes.rename_game(link.table, session=found, **form.cleaned_data)
        except Refused as refusal:
            form.add_error("kind", str(refusal))
        else:
            return redirect("session", link, session_id)
    shown = {"session": found, "form": form, "played": last_played(link.table)}
    return page(request, link, "history/rename_game.html", tab="history", **shown)


@require_POST
def remove(request: HttpRequest, link: Link, session_id: int) -> HttpResponse:
    sessions.remove_session(link.table, session=_session(link, session_id))
    return redirect("session", link, session_id)


@require_POST
def restore(request: HttpRequest, link: Link, session_id: int) -> HttpResponse:
    sessions.restore_session(link.table, session=_session(link, session_id))
    messages.info(request, _("The session is back, and its games count again."))
    return redirect("session", link, session_id)


def _session(link: Link, session_id: int) -> Session:
    return get_object_or_404(link.table.sessions, pk=session_id)
