"""The play page's buttons: a winner, Undo, Rematch, and the answers to another phone's tap."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from snap.access import Link
from snap.forms import taps
from snap.models import Game
from snap.reads import score_sheet
from snap.views import cookies
from snap.views.guards import from_script
from snap.views.play import after_action
from snap.writes import scoring, two_phones
from snap.writes.scoring import Outcome, Tap


@require_POST
def tap(request: HttpRequest, link: Link) -> HttpResponse:
    sent = taps.read_tap(request.POST)
    cookies.adopt_device(request, sent.device)
    return record(request, link, sent)


def record(request: HttpRequest, link: Link, sent: Tap) -> HttpResponse:
    """Where every result is recorded: a tap now or hours late, and a card count."""
    outcome = scoring.record(link.table, sent)
    said = "" if from_script(request) else _said(link, sent.key, outcome)
    return _saved(after_action(request, link, said), sent.key)


@require_POST
def undo(request: HttpRequest, link: Link) -> HttpResponse:
    sent = request.POST
    games = taps.several(sent, "games", taps.KEY)
    key = taps.own_key(sent, f"undo{len(games)}")
    outcome = scoring.undo(link.table, key=key, games=games, may_bounce="key" not in sent)
    said = "Undone." if outcome is Outcome.DONE else "Counted once."
    return _saved(after_action(request, link, said), key)


@require_POST
def rematch(request: HttpRequest, link: Link) -> HttpResponse:
    sent = request.POST
    key = taps.own_key(sent, "rematch")
    session = taps.number(sent, "session")
    scoring.rematch(
        link.table, key=key, session=session, ahead=taps.ahead(sent), age=taps.age(sent)
    )
    return _saved(after_action(request, link, "Rematch."), key)


@require_POST
def answer(request: HttpRequest, link: Link) -> HttpResponse:
    keys = taps.several(request.POST, "asked", taps.KEY)
    reply = taps.one(request.POST, "reply", "same|another|mine|theirs")
    two_phones.answer(link.table, keys=keys, reply=reply)
    return after_action(request, link)


def _saved(response: HttpResponse, key: str) -> HttpResponse:
    """A phone lets go of a tap only when a reply names its key."""
    response["Snap-Saved"] = key
    return response


def _said(link: Link, key: str, outcome: Outcome) -> str:
    if outcome is not Outcome.DONE:
        return "Counted once."
    if sheet := score_sheet.current(link.table):
        for number, game in enumerate(sheet.games, start=1):
            if game.key == key:
                return f"{sheet.outcome(game)} game {number}."
    if Game.objects.standing().with_keys(link.table, [key]).exists():
        return "Saved in the session before this one. Now:"
    return ""
