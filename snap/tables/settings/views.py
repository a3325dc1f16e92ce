"""A table as a whole: name it, forget it or delete it."""

from django.contrib import messages
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from snap.models import Game, Seat, Table
from snap.tables.settings import writes
from snap.tables.settings.forms import DeletedForm, DeleteForm, SettingsForm
from snap.web import access, cookies
from snap.web.access import Link
from snap.web.guards import DeadLink
from snap.web.pages import page


def settings(request: HttpRequest, link: Link) -> HttpResponse:
    form = SettingsForm(request.POST if request.method == "POST" else None, table=link.table)
    if form.is_valid():
        writes.configure(link.table, **form.changes)
        messages.success(request, _("Saved the table’s name and time zone."))
        return redirect("settings", link)
    return page(request, link, "settings/table.html", tab="settings", form=form)


def delete(request: HttpRequest, link: Link) -> HttpResponse:
    form = DeleteForm(request.POST if request.method == "POST" else None, table=link.table)
    if form.is_valid():
        title = link.table.title
        writes.delete(link.table)
        return _leave(request, link.table, _("Deleted %(table)s.") % {"table": title})
    games = Game.objects.standing().filter(session__table=link.table).count()
    seats = Seat.objects.filter(session__table=link.table, session__removed_at=None)
    at_stake = {"games": games, **seats.aggregate(carried=Sum("carried_wins"))}
    return page(request, link, "settings/delete.html", tab="settings", form=form, **at_stake)


def already_deleted(request: HttpRequest, link: str) -> HttpResponse:
    form = DeletedForm(request.POST)
    if not form.is_valid():
        raise DeadLink
    messages.success(request, _("Deleted %(table)s.") % {"table": form.cleaned_data["title"]})
    return redirect("start")


@require_POST
def forget(request: HttpRequest) -> HttpResponse:
    link = access.find(request.POST.get("link", ""))
    if link is None:
        return redirect("start")
    message = _("This browser has forgotten %(table)s. Its link still opens it.")
    return _leave(request, link.table, message % {"table": link.table.title})


def _leave(request: HttpRequest, table: Table, message: str) -> HttpResponse:
    messages.success(request, message)
    response = redirect("start")
    cookies.forget(request, response, table)
    return response
