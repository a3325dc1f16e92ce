"""Exports, and the list of imports that can be taken back."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from snap.exchange.export import export
from snap.exchange.importing.take_back import take_back
from snap.exchange.limits import figure
from snap.web.access import Link


def export_json(request: HttpRequest, link: Link) -> StreamingHttpResponse:
    return _download(link, "json", "application/json")


def export_csv(request: HttpRequest, link: Link) -> StreamingHttpResponse:
    return _download(link, "csv", "text/csv; charset=utf-8")


def _download(link: Link, format: str, content_type: str) -> StreamingHttpResponse:
    response = StreamingHttpResponse(export(link.table, format=format), content_type=content_type)
    name = f"squarescores-{timezone.localdate()}.{format}"
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response


@require_POST
def take_import_back(request: HttpRequest, link: Link, batch: int) -> HttpResponse:
    if found := link.table.imports.filter(pk=batch).first():
        games, wins = take_back(link.table, batch=found)
        if games or not wins:
            said = ngettext("Took back %(count)s game.", "Took back %(count)s games.", games)
            messages.success(request, said % {"count": figure(games)})
        if wins:
            said = ngettext(
                "Took back a carried-over score of %(count)s win.",
                "Took back a carried-over score of %(count)s wins.",
                wins,
            )
            messages.success(request, said % {"count": figure(wins)})
    else:
        messages.info(request, _("That import has already been taken back."))
    return redirect("import", link)
