"""Correct, remove or put back one game, from its row."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from snap.history.corrections import writes
from snap.history.corrections.forms import CorrectionForm, RestoreForm
from snap.models import Game, GameState
from snap.play.board.views import after_action
from snap.sheets import latest_sessions, score_sheet
from snap.sheets.game import number_of
from snap.web.access import Link
from snap.web.guards import from_script
from snap.web.pages import page


def correct(request: HttpRequest, link: Link, game_id: int) -> HttpResponse:
    """Show the form that corrects a game, check a card count typed in it, or save it."""
    game = _get_game(link, game_id)
    posted = request.method == "POST"
    if game.state is not GameState.COUNTS and not posted:
        return redirect(_page_of(link, game))

    data = request.POST if posted else request.GET if "pack" in request.GET else None
    form = CorrectionForm(data, game=game, shared="shared" in request.GET)
    problems = [problem for errors in form.errors.values() for problem in errors]
    if posted and form.is_valid() and "check" not in request.POST:
        try:
            writes.correct(link.table, game=game, was=form.was, **form.result._asdict())
            return _redirect_with_scores(request, link, game, _("Corrected. %(scores)s"))
        except writes.Overtaken as refusal:
            game = _get_game(link, game_id)
            form, problems = CorrectionForm(None, game=game), [str(refusal)]

    context = {"game": game, "number": number_of(game), "home": _page_of(link, game)}
    return page(request, link, "history/correct.html", form=form, problems=problems, **context)


@require_POST
def remove(request: HttpRequest, link: Link, game_id: int) -> HttpResponse:
    game = _get_game(link, game_id)
    writes.remove(link.table, game=game)
    message = _("Removed. You can put it back from under the games. %(scores)s")
    return _redirect_with_scores(request, link, game, message)


@require_POST
def put_back(request: HttpRequest, link: Link, game_id: int) -> HttpResponse:
    game = _get_game(link, game_id)
    writes.put_back(link.table, games=[game.key])
    if from_script(request):
        return after_action(request, link)
    return _redirect_with_scores(request, link, game, _("Put back. %(scores)s"))


@require_POST
def put_all_back(request: HttpRequest, link: Link) -> HttpResponse:
    """Put back several games that were undone one after another."""
    keys = RestoreForm.read(request.POST)["undone"]
    writes.put_back(link.table, games=keys)
    return after_action(request, link, _("Put back."))


def _get_game(link: Link, game_id: int) -> Game:
    games = Game.objects.filter(session__table=link.table).select_related("session")
    return get_object_or_404(games, pk=game_id)


def _page_of(link: Link, game: Game) -> str:
    """The address of the page that lists this game: the play page, or its session in History."""
    if latest_sessions.current_session(link.table) == game.session:
        return reverse("play", args=[link])
    return reverse("session", args=[link, game.session_id])


def _redirect_with_scores(
    request: HttpRequest, link: Link, game: Game, message: str
) -> HttpResponse:
    """Go to the game's page and show `message`, with the session's scores in its `%(scores)s`."""
    messages.info(request, message % {"scores": score_sheet.read(game.session).scores})
    return redirect(_page_of(link, game))
