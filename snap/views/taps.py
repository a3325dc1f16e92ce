"""The play page's buttons: a winner, Undo, Rematch, and the answers to another phone's tap."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from snap.access import Link
from snap.forms.taps import AnswerForm, RematchForm, TapForm, UndoForm
from snap.models import Game
from snap.reads import score_sheet
from snap.reads.score_sheet import PlayedGame, ScoreSheet
from snap.views import cookies
from snap.views.guards import from_script
from snap.views.play import after_action
from snap.writes import scoring, two_phones
from snap.writes.scoring import Outcome, Tap


@require_POST
def tap(request: HttpRequest, link: Link) -> HttpResponse:
    sent = TapForm.tap(request.POST)
    cookies.adopt_device(request, sent.device)
    return record(request, link, sent)


def record(request: HttpRequest, link: Link, sent: Tap) -> HttpResponse:
    """Where every result is recorded: a tap now or hours late, and a card count."""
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
def rematch(request: HttpRequest, link: Link) -> HttpResponse:
    sent = RematchForm.read(request.POST)
    scoring.rematch(link.table, **sent)
    return _saved(after_action(request, link, _("Rematch.")), sent["key"])


@require_POST
def answer(request: HttpRequest, link: Link) -> HttpResponse:
    sent = AnswerForm.read(request.POST)
    two_phones.answer(link.table, keys=sent["asked"], reply=sent["reply"])
    return after_action(request, link)


def _saved(response: HttpResponse, key: str) -> HttpResponse:
    """A phone lets go of a tap only when a reply names its key."""
    response["Snap-Saved"] = key
    return response


def _said(link: Link, key: str, outcome: Outcome) -> str:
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


def _who_won(sheet: ScoreSheet, game: PlayedGame, number: int) -> str:
    if not game.winners:
        return _("Nobody won game %(number)s.") % {"number": number}
    sentence = ngettext(
        "%(names)s won game %(number)s.", "%(names)s won game %(number)s.", len(game.winners)
    )
    return sentence % {"names": sheet.names(game.winners), "number": number}
