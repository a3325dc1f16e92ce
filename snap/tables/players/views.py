"""A table's players: add, rename, retire, merge and remove."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from snap.models import Player
from snap.tables.players import merging, writes
from snap.tables.players.forms import MergeForm, NameForm, NewPlayerForm, PlayerForm
from snap.web.access import Link
from snap.web.pages import page

PLAYERS_PER_PAGE = 100


def list_players(request: HttpRequest, link: Link) -> HttpResponse:
    form = NewPlayerForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            added = writes.add(link.table, **form.cleaned_data)
        except writes.NameTaken as taken:
            form.add_error("name", str(taken))
        else:
            return _done(
                request,
                link,
                _("Added %(name)s. Deal them in from the Play page."),
                name=added.name,
            )
    everyone = link.table.players.unmerged().order_by("retired", "id")
    return page(
        request,
        link,
        "players/list.html",
        tab="settings",
        form=form,
        players=Paginator(everyone, PLAYERS_PER_PAGE).get_page(request.GET.get("page")),
        **everyone.aggregate(newest=Max("id", default=0)),
    )


def edit(request: HttpRequest, link: Link, player_id: int) -> HttpResponse:
    player, namesake = _player(link, player_id), None
    form = PlayerForm(request.POST if request.method == "POST" else None, initial=vars(player))
    if form.is_valid():
        try:
            writes.edit(link.table, player=player, **form.changes)
        except writes.NameTaken as taken:
            form.add_error("name", str(taken))
            namesake = taken.holder
        else:
            return _done(request, link, _("Saved %(name)s."), name=form.cleaned_data["name"])
    return page(
        request,
        link,
        "players/edit.html",
        tab="settings",
        form=form,
        player=player,
        namesake=namesake,
        has_played=writes.has_played(player),
    )


@require_POST
def retire(request: HttpRequest, link: Link, player_id: int) -> HttpResponse:
    player = _player(link, player_id)
    writes.retire(link.table, player=player)
    return _done(request, link, _("%(name)s has retired, and keeps every win."), name=player.name)


@require_POST
def bring_back(request: HttpRequest, link: Link, player_id: int) -> HttpResponse:
    player = _player(link, player_id)
    writes.bring_back(link.table, player=player)
    return _done(
        request, link, _("%(name)s is back. Deal them in from the Play page."), name=player.name
    )


def merge(request: HttpRequest, link: Link, player_id: int) -> HttpResponse:
    """Choose the other player with a GET, then confirm with a POST."""
    player = get_object_or_404(link.table.players, pk=player_id)
    sent = request.POST if request.method == "POST" else request.GET
    form = MergeForm(sent or None, player=player)
    into = form.cleaned_data["into"] if form.is_valid() else None
    if into and request.method == "POST":
        merging.merge(link.table, player=player, into=into)
        message = _("Merged. %(into)s now has all of %(name)s’s games.")
        return _done(request, link, message, into=into.name, name=player.name)
    return page(
        request, link, "players/merge.html", tab="settings", form=form, player=player, into=into
    )


def remove(request: HttpRequest, link: Link, player_id: int) -> HttpResponse:
    """The form carries the player's name, for a second press that finds them gone."""
    pressed = NameForm(request.POST)
    if pressed.is_valid() and not link.table.players.filter(pk=player_id).exists():
        return _done(request, link, _("Removed %(name)s."), **pressed.cleaned_data)
    player = _player(link, player_id)
    if request.method == "POST":
        writes.remove(link.table, player=player)
        return _done(request, link, _("Removed %(name)s."), name=player.name)
    return page(
        request,
        link,
        "players/remove.html",
        tab="settings",
        player=player,
        has_played=writes.has_played(player),
        undone=player.results.count(),
    )


def _player(link: Link, player_id: int) -> Player:
    return get_object_or_404(link.table.players.unmerged(), pk=player_id)


def _done(request: HttpRequest, link: Link, message: str, **names: str) -> HttpResponse:
    messages.success(request, message % names)
    return redirect("players", link)
