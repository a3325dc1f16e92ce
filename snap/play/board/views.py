"""The play page, which a watch link shows too, and the board that every action there returns."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string

from snap.models import new_key
from snap.play.board.evening import evening_at, unseated_at
from snap.play.board.keep import link_to_keep
from snap.play.taps.question import question
from snap.sheets import score_sheet
from snap.text.words import say
from snap.web import cookies
from snap.web.access import Link
from snap.web.guards import from_script
from snap.web.pages import page


def play(request: HttpRequest, link: Link) -> HttpResponse:
    context = _board(request, link)
    context["to_keep"] = link_to_keep(request, link)
    # `#refresh` takes only the live parts, so it is not sent what the scripts read once.
    context["refreshing"] = request.headers.get("HX-Trigger") == "refresh"
    asked = context["question"]
    sync = say("unsaved", count=asked.held) if asked else say("saved")
    response = page(
        request, link, "play/page.html", tab="play", nonce=new_key(), sync=sync, **context
    )
    if not from_script(request):
        cookies.remember(request, response, link)
    return response


def revision(request: HttpRequest, link: Link) -> HttpResponse:
    """Nothing but the guard's `Snap-Revision` header, for a page that has no stream."""
    return HttpResponse(status=204)


def after_action(request: HttpRequest, link: Link, said: str = "") -> HttpResponse:
    """The new board for the script. Without one, the page again, saying what happened."""
    if from_script(request):
        context = {"link": link, **_board(request, link)}
        return HttpResponse(render_to_string("play/reply.html", context))
    if said:
        sheet = score_sheet.current(link.table)
        messages.info(request, f"{said} {sheet.scores if sheet else ''}")
    return redirect("play", link)


def _board(request: HttpRequest, link: Link) -> dict[str, Any]:
    device = cookies.device(request) if link.can_score else ""
    asked = question(link.table, device) if link.can_score else None
    evening = evening_at(link.table, device, asked)
    if evening is None:
        return {"unseated": unseated_at(link.table), "question": asked}
    return {"evening": evening, "board": evening.board, "question": asked}
