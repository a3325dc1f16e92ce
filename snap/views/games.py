"""Correct, remove or put back one game, from its row."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from snap.access import Link
from snap.forms.games import CountForm, RestoreForm, ResultForm
from snap.models import Game
from snap.reads import score_sheet
from snap.reads.score_sheet import PlayedGame, ScoreSheet
from snap.views.guards import from_script, page
from snap.views.play import after_action
from snap.writes import corrections


def correct(request: HttpRequest, link: Link, game_id: int) -> HttpResponse:
    game = _game(link, game_id)
    sheet = score_sheet.read(game.session)
    entry = next(entry for entry in sheet.entries if entry.id == game.pk)
    if entry.removed:
        return redirect(_home(link, game))

    posted = request.method == "POST"
    sent = request.POST if posted else request.GET
    count_form = _count_form(sent if "pack" in sent else None, sheet, entry, game)
    # Whichever button is pressed, a count that was typed decides the game.
    counting = count_form.is_bound and count_form.has_changed()
    ticked = sent if posted and not counting else None
    result_form = ResultForm(ticked, seats=sheet.seats, game=entry)

    if posted and counting and (count := count_form.settled):
        pool = count.pool if "pool" in count_form.fields else None
        parts = count_form.parts(count)
        corrections.correct(link.table, game=game, results=parts, pack=count.pack, pool=pool)
        return _done(request, link, game, _("Corrected. %(scores)s"))
    if result_form.is_valid():
        if result_form.changes_the_game:
            corrections.correct(link.table, game=game, results=result_form.parts)
        return _done(request, link, game, _("Corrected. %(scores)s"))

    return page(
        request,
        link,
        "games/correct.html",
        game=game,
        number=sheet.games.index(entry) + 1,
        counted=any(part.cards is not None for part in entry.parts),
        form=count_form,
        result_form=result_form,
        home=_home(link, game),
    )


@require_POST
def remove(request: HttpRequest, link: Link, game_id: int) -> HttpResponse:
    game = _game(link, game_id)
    corrections.remove(link.table, game=game)
    return _done(
        request, link, game, _("Removed. You can put it back from under the games. %(scores)s")
    )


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


def _count_form(sent: object, sheet: ScoreSheet, entry: PlayedGame, game: Game) -> CountForm:
    cards = {part.player: part.cards for part in entry.parts}
    return CountForm(
        sent,
        seats=[seat for seat in sheet.seats if seat.id in cards],
        pack=game.pack or sheet.session.pack,
        has_pool=game.pool is not None or sheet.session.has_pool,
        initial={f"cards{player}": held for player, held in cards.items()} | {"pool": game.pool},
    )


def _home(link: Link, game: Game) -> str:
    """The page with this game's row."""
    if score_sheet.current_session(link.table) == game.session:
        return reverse("play", args=[link])
    return reverse("session", args=[link, game.session_id])


def _done(request: HttpRequest, link: Link, game: Game, said: str) -> HttpResponse:
    messages.info(request, said % {"scores": score_sheet.read(game.session).scores})
    return redirect(_home(link, game))
