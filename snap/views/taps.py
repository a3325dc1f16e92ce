"""The play page's buttons: a winner or a draw, Undo, the endings, and answers to a question."""

from typing import Literal

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from snap.access import Link
from snap.forms.taps import (
    AnswerForm,
    CarryOnForm,
    FinishForm,
    GoBackForm,
    RematchForm,
    TapForm,
    UndoForm,
)
from snap.models import Game
from snap.reads import score_sheet
from snap.reads.score_sheet import PlayedGame, ScoreSheet
from snap.views import cookies
from snap.views.guards import from_script
from snap.views.play import after_action
from snap.writes import endings, scoring, two_phones
from snap.writes.endings import Press
from snap.writes.scoring import Outcome, Tap


@require_POST
def tap(request: HttpRequest, link: Link) -> HttpResponse:
    return record(request, link, TapForm.tap(link.table, request.POST))


def record(request: HttpRequest, link: Link, sent: Tap) -> HttpResponse:
    """Where every result is recorded: a tap now or hours late, and a card count."""
    cookies.adopt_device(request, sent.device)
    outcome = scoring.record(link.table, sent)
    said = "" if from_script(request) else _said(link, sent.key, outcome)
    return _saved(after_action(request, link, said), sent.key)


@require_POST
def undo(request: HttpRequest, link: Link) -> HttpResponse:
    sent = UndoForm.read(request.POST)
    outcome = scoring.undo(link.table, may_bounce="key" not in request.POST, **sent)
    said = _("Undone.") if outcome is Outcome.DONE else _("Counted once.")
    return _saved(after_action(request, link, said), sent["key"])


@require_POST
def finish(request: HttpRequest, link: Link) -> HttpResponse:
    sent = FinishForm.read(request.POST)
    last = sent.pop("last", "")
    done = endings.finish(link.table, Press(**sent), last=last)
    return _pressed(request, link, sent["key"], done and _("Finished."))


@require_POST
def carry_on(request: HttpRequest, link: Link) -> HttpResponse:
    press = Press(**CarryOnForm.read(request.POST))
    done = endings.carry_on(link.table, press)
    return _pressed(request, link, press.key, done and _("Carrying on."))


@require_POST
def rematch(request: HttpRequest, link: Link) -> HttpResponse:
    press = Press(**RematchForm.read(request.POST))
    done = endings.rematch(link.table, press)
    return _pressed(request, link, press.key, done and _("Rematch."))


@require_POST
def go_back(request: HttpRequest, link: Link) -> HttpResponse:
    press = Press(**GoBackForm.read(request.POST))
    done = endings.go_back(link.table, press)
    return _pressed(request, link, press.key, done and _("Back to the last session."))


@require_POST
def leave_session(request: HttpRequest, link: Link, session_id: int) -> HttpResponse:
    """Go back, as a page from 1.0.0 asks for it."""
    endings.leave(link.table, session=get_object_or_404(link.table.sessions, pk=session_id))
    return after_action(request, link, _("Back to the last session."))


@require_POST
def answer(request: HttpRequest, link: Link) -> HttpResponse:
    sent = AnswerForm.read(request.POST)
    two_phones.answer(link.table, keys=sent["asked"], reply=sent["reply"], seen=sent.get("seen"))
    return after_action(request, link)


def _pressed(
    request: HttpRequest, link: Link, key: str, said: str | Literal[False]
) -> HttpResponse:
    """A press that came too late is let go of too: the board shows what happened instead."""
    too_late = _("That was already done, or another phone has played on.")
    return _saved(after_action(request, link, said or too_late), key)


def _saved(response: HttpResponse, key: str) -> HttpResponse:
    """A phone lets go of a tap only when a reply names its key."""
    response["Snap-Saved"] = key
    return response


def _said(link: Link, key: str, outcome: Outcome) -> str:
    """What became of a tap, for a page with no script to say it."""
    if outcome is not Outcome.DONE:
        return _("Counted once.")
    if sheet := score_sheet.current(link.table):
        for number, game in enumerate(sheet.games, start=sheet.earlier_games + 1):
            if game.key == key:
                return _who_won(sheet, game, number)
    if Game.objects.standing().with_keys(link.table, [key]).exists():
        return _("Saved in the session before this one.")
    return ""


def _who_won(sheet: ScoreSheet, game: PlayedGame, number: int) -> str:
    if not game.winners:
        return _("Nobody won game %(number)s.") % {"number": number}
    sentence = ngettext(
        "%(names)s won game %(number)s.", "%(names)s won game %(number)s.", len(game.winners)
    )
    return sentence % {"names": sheet.names(game.winners), "number": number}
