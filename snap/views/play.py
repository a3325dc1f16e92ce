"""The play page, which a watch link shows too, and the board that every action there returns."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from snap.access import Link
from snap.models import new_key
from snap.reads import score_sheet
from snap.reads.board import Board
from snap.views import cookies
from snap.views.guards import from_script, page
from snap.views.parts import render_parts
from snap.writes import two_phones


def play(request: HttpRequest, link: Link) -> HttpResponse:
    context = _board(request, link)
    response = page(request, link, "play/page.html", tab="play", nonce=new_key(), **context)
    if not from_script(request):
        cookies.remember(request, response, link)
    return response


def revision(request: HttpRequest, link: Link) -> HttpResponse:
    """Nothing but the guard's `Snap-Revision` header, for a page that has no stream."""
    return HttpResponse(status=204)


def after_action(request: HttpRequest, link: Link, said: str = "") -> HttpResponse:
    """The new board for the script. Without one, the page again, saying what happened."""
    if from_script(request):
        return HttpResponse("".join(_board(request, link)["parts"].values()))
    if said:
        sheet = score_sheet.current(link.table)
        messages.info(request, f"{said} {sheet.scores if sheet else ''}")
    return redirect(link.url)


def _board(request: HttpRequest, link: Link) -> dict[str, Any]:
    device = cookies.device(request)
    sheet = score_sheet.current(link.table)
    question = two_phones.question(link.table, device) if link.can_score else None
    previous = None
    if sheet and not sheet.entries:
        previous = score_sheet.current(link.table, other_than=sheet.session.pk)
    context = {
        "link": link,
        "sheet": sheet,
        "board": sheet and Board(sheet, device, question),
        "question": question,
        "previous": previous,
    }
    return context | {"parts": render_parts("score", "prompts", "sheet", **context)}
