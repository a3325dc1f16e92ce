"""Correct, remove or put back one game, from its row."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from snap.access import Link
from snap.forms.games import CorrectionForm, RestoreForm
from snap.models import Game
from snap.reads import score_sheet
from snap.reads.game import number_of
from snap.views.count import for_old_pages
from snap.views.guards import from_script
from snap.views.pages import page
from snap.views.play import after_action
from snap.writes import corrections


def correct(request: HttpRequest, link: Link, game_id: int) -> HttpResponse:
    game = _game(link, game_id)
    posted = request.method == "POST"
    if game.removed_at and not posted:
        return redirect(_home(link, game))

    sent = request.POST if posted else request.GET if "pack" in request.GET else None
    form = CorrectionForm(sent, game=game, shared="shared" in request.GET)
    problems = [problem for errors in form.errors.values() for problem in errors]
    if posted and form.is_valid() and "check" not in request.POST:
        try:
            corrections.correct(link.table, game=game, was=form.was, **form.result._asdict())
            return _done(request, link, game, _("Corrected. %(scores)s"))
        except corrections.Overtaken as refusal:
            game = _game(link, game_id)
            form, problems = CorrectionForm(None, game=game), [str(refusal)]

    context = {"game": game, "number": number_of(game), "home": _home(link, game)}
    response = page(request, link, "games/correct.html", form=form, problems=problems, **context)
    return for_old_pages(request, response)


@require_POST
def remove(request: HttpRequest, link: Link, game_id: int) -> HttpResponse:
    game = _game(link, game_id)
    corrections.remove(link.table, game=game)
    said = _("Removed. You can put it back from under the games. %(scores)s")
    return _done(request, link, game, said)


@require_POST
def put_back(request: HttpRequest, link: Link, game_id: int) -> HttpResponse:
    game = _game(link, game_id)
    corrections.put_back(link.table, games=[game.key])
    if from_script(request):
        return after_action(request, link)
    return _done(request, link, game, _("Put back. %(scores)s"))


@require_POST
def put_all_back(request: HttpRequest, link: Link) -> HttpResponse:
    keys = RestoreForm.read(request.POST)["undone"]
    corrections.put_back(link.table, games=keys)
    return after_action(request, link, _("Put back."))


def _game(link: Link, game_id: int) -> Game:
    games = Game.objects.filter(session__table=link.table).select_related("session")
    return get_object_or_404(games, pk=game_id)


def _home(link: Link, game: Game) -> str:
    """The page with this game's row."""
    if score_sheet.current_session(link.table) == game.session:
        return reverse("play", args=[link])
    return reverse("session", args=[link, game.session_id])


def _done(request: HttpRequest, link: Link, game: Game, said: str) -> HttpResponse:
    messages.info(request, said % {"scores": score_sheet.read(game.session).scores})
    return redirect(_home(link, game))
