"""A table as a whole: name it, forget it, delete it, or make an example of one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from snap import access
from snap.access import Link
from snap.forms.tables import DeleteForm, SettingsForm
from snap.models import Game, Table
from snap.views import cookies
from snap.views.guards import page
from snap.writes import example, tables
from snap.zones import zone_or_utc


def settings(request: HttpRequest, link: Link) -> HttpResponse:
    form = SettingsForm(request.POST if request.method == "POST" else None, table=link.table)
    if form.is_valid():
        tables.configure(link.table, **form.cleaned_data)
        messages.success(request, _("Saved the table’s name and time zone."))
        return redirect("settings", link)
    return page(request, link, "settings/table.html", tab="settings", form=form)


def delete(request: HttpRequest, link: Link) -> HttpResponse:
    form = DeleteForm(request.POST if request.method == "POST" else None, table=link.table)
    if form.is_valid():
        title = link.table.title
        tables.delete(link.table)
        return _leave(request, link.table, _("Deleted %(table)s.") % {"table": title})
    games = Game.objects.standing().filter(session__table=link.table).count()
    return page(request, link, "settings/delete.html", tab="settings", form=form, games=games)


@require_POST
def forget(request: HttpRequest) -> HttpResponse:
    link = access.find(request.POST.get("link", ""))
    if link is None:
        return redirect("start")
    message = _("This browser has forgotten %(table)s. Its link still opens it.")
    return _leave(request, link.table, message % {"table": link.table.title})


@require_POST
def open_example(request: HttpRequest) -> HttpResponse:
    known = (link for link in cookies.known_links(request) if link.table.example and link.can_score)
    link = next(known, None)
    if link is None:
        link = Link(example.make(zone=zone_or_utc(request.POST.get("zone", ""))), can_score=True)
    response = redirect("records", link)
    cookies.remember(request, response, link)
    return response


def _leave(request: HttpRequest, table: Table, message: str) -> HttpResponse:
    messages.success(request, message)
    response = redirect("start")
    cookies.forget(request, response, table)
    return response
