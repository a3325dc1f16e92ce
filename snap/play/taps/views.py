"""The play page's buttons: a winner or a draw, Undo, the endings, and answers to a question."""

from typing import Literal

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from snap.models import Game
from snap.play.board.not_counted import removed_games
from snap.play.board.views import after_action
from snap.play.taps import endings, scoring, two_phones
from snap.play.taps.endings import Press
from snap.play.taps.forms import (
    AnswerForm,
    CarryOnForm,
    FinishForm,
    GoBackForm,
    RematchForm,
    TapForm,
    UndoForm,
)
from snap.play.taps.scoring import Outcome, Tap
from snap.sheets import score_sheet
from snap.sheets.score_sheet import PlayedGame, ScoreSheet
from snap.text.words import say
from snap.web import cookies
from snap.web.access import Link
from snap.web.guards import from_script


@require_POST
def tap(request: HttpRequest, link: Link) -> HttpResponse:
    return record(request, link, TapForm.tap(link.table, request.POST))


def record(request: HttpRequest, link: Link, tap: Tap) -> HttpResponse:
    """Store a tap or a card count, however late, and reply with the new board."""
    cookies.adopt_device(request, tap.device)
    outcome = scoring.record(link.table, tap)
    message = "" if from_script(request) else _describe_tap(link, tap.key, outcome)
    return _mark_saved(after_action(request, link, message), tap.key)


@require_POST
def undo(request: HttpRequest, link: Link) -> HttpResponse:
    data = UndoForm.read(request.POST)
    too_late = "" if from_script(request) else _already_undone(link, data["games"])
    outcome = scoring.undo(link.table, may_bounce="key" not in request.POST, **data)
    message = _("Undone.") if outcome is Outcome.DONE else _("Counted once.")
    if too_late and outcome is not Outcome.REPEATED:
        message = too_late
    return _mark_saved(after_action(request, link, message), data["key"])


@require_POST
def finish(request: HttpRequest, link: Link) -> HttpResponse:
    data = FinishForm.read(request.POST)
    last = data.pop("last", "")
    done = endings.finish(link.table, Press(**data), last=last)
    return _reply_to_press(request, link, data["key"], done and _("Finished."))


@require_POST
def carry_on(request: HttpRequest, link: Link) -> HttpResponse:
    press = Press(**CarryOnForm.read(request.POST))
    done = endings.carry_on(link.table, press)
    return _reply_to_press(request, link, press.key, done and _("Carrying on."))


@require_POST
def rematch(request: HttpRequest, link: Link) -> HttpResponse:
    press = Press(**RematchForm.read(request.POST))
    done = endings.rematch(link.table, press)
    return _reply_to_press(request, link, press.key, done and _("Rematch."))


@require_POST
def go_back(request: HttpRequest, link: Link) -> HttpResponse:
    press = Press(**GoBackForm.read(request.POST))
    done = endings.go_back(link.table, press)
    return _reply_to_press(request, link, press.key, done and _("Back to the last session."))


@require_POST
def answer(request: HttpRequest, link: Link) -> HttpResponse:
    """Take a phone's answer to the question whether another phone recorded the same game."""
    data = AnswerForm.read(request.POST)
    two_phones.answer(link.table, keys=data["asked"], reply=data["reply"], seen=data.get("seen"))
    return after_action(request, link)


def _reply_to_press(
    request: HttpRequest, link: Link, key: str, message: str | Literal[False]
) -> HttpResponse:
    """The new board with `message`, or with an explanation if that is False: nothing happened.

    Either way the press is reported as saved, so that the phone stops sending it.
    """
    too_late = _("That was already done, or another phone has played on.")
    return _mark_saved(after_action(request, link, message or too_late), key)


def _mark_saved(response: HttpResponse, key: str) -> HttpResponse:
    """Name a press's key in the reply. Until a reply does, the phone keeps sending that press."""
    response["Snap-Saved"] = key
    return response


def _describe_tap(link: Link, key: str, outcome: Outcome) -> str:
    """What became of a tap, for a page with no script to say it."""
    if outcome is not Outcome.DONE:
        return _("Counted once.")
    if sheet := score_sheet.current(link.table):
        for number, game in enumerate(sheet.games, start=1):
            if game.key == key:
                return _who_won(sheet, game, number)
    if Game.objects.standing().with_keys(link.table, [key]).exists():
        return _("Saved in the session before this one.")
    return ""


def _already_undone(link: Link, keys: list[str]) -> str:
    """What to say, on a page with no script, if another phone has taken all these games back."""
    sheet = score_sheet.current(link.table)
    gone = [game for game in removed_games(sheet) if game.undone] if sheet else []
    named = [game for game in gone if game.key in keys]
    if not sheet or len(named) < len(keys):
        return ""
    return say("already_undone", games=f"{sheet.outcome(named[0])}.")


def _who_won(sheet: ScoreSheet, game: PlayedGame, number: int) -> str:
    if not game.winners:
        return _("Nobody won game %(number)s.") % {"number": number}
    sentence = ngettext(
        "%(names)s won game %(number)s.", "%(names)s won game %(number)s.", len(game.winners)
    )
    return sentence % {"names": sheet.names(game.winners), "number": number}
