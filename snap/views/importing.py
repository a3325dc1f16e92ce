"""Importing from the page: choose a file, see what it would add, import it."""

from typing import Any
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import path
from django.views.decorators.cache import never_cache

from snap.access import Link
from snap.exchange import files, store, uploads
from snap.exchange.dates import ORDERS
from snap.exchange.log import Limits, Log, Options, Question, TooBig, Unreadable, digest
from snap.exchange.preview import preview
from snap.exchange.spreadsheet.numbers import MEANINGS
from snap.models import Import, Upload
from snap.names import tidy
from snap.views import cookies
from snap.views.guards import for_scorers, page
from snap.zones import zone_or_utc

LIMITS = Limits(10, 20_000, "For more, run this on the server: squarescores import FILE")


def importing(request: HttpRequest, link: Link | None = None) -> HttpResponse:
    """With no link, the games go to a new table."""
    if request.method != "POST":
        return _chooser(request, link, done=bool(link) and "done" in request.GET)
    options, again = _options(request, link), "again" in request.POST
    # An import is always of what its preview showed: changed choices get a new preview first.
    choices = digest(options.games, options.dates, options.numbers, again)
    try:
        upload = _upload(request)
        try:
            log = files.read(bytes(upload.content), options)
        except Question as question:
            return _show(request, link, "question", upload, options, question=question)
        if "import" in request.POST and request.POST.get("shown") == choices:
            return _import(request, link, upload, log, options, again=again)
        added = preview(log, link.table if link else None, again=again)
        zone = link.table.zone if link else zone_or_utc(log.zone or options.zone.key)
        times = [play.at for play in added.plays]
        days = [f(times).astimezone(ZoneInfo(zone)).date() for f in (min, max) if times]
        shown = {"added": added, "days": days, "again": again, "shown": choices}
        return _show(request, link, "preview", upload, options, kinds=log.kinds.items(), **shown)
    except (Unreadable, TooBig, uploads.Gone) as refusal:
        return _chooser(request, link, error=str(refusal))


def _options(request: HttpRequest, link: Link | None) -> Options:
    sent = request.POST
    return Options(
        zone=ZoneInfo(link.table.zone if link else zone_or_utc(sent.get("zone", ""))),
        limits=LIMITS,
        games=tuple(filter(None, map(tidy, sent.getlist("game")))),
        dates=sent.get("dates", "") if sent.get("dates") in ORDERS else "",
        numbers=sent.get("numbers", "") if sent.get("numbers") in MEANINGS else "",
    )


def _upload(request: HttpRequest) -> Upload:
    """A file just sent is not stored until it proves worth a preview."""
    if "upload" in request.POST:
        return uploads.find(request.POST.get("upload", ""))
    if not (file := request.FILES.get("file")):
        raise Unreadable("Choose a file first.")
    LIMITS.check_size(file.size or 0)
    return Upload(filename=file.name or "", content=file.read())


def _import(
    request: HttpRequest, link: Link | None, upload: Upload, log: Log, options: Options, again: bool
) -> HttpResponse:
    with uploads.using(upload):
        if link:
            added = store.into_table(link.table, log, filename=upload.filename, again=again)
        else:
            name, zone = upload.filename, options.zone.key
            table, added = store.into_new_table(log, filename=name, zone=zone)
            link = Link(table, can_score=True)
    games = len(added.plays)
    messages.success(request, f"Imported {games:,} game{pluralize(games)}.")
    response = redirect(f"{link.url}import/?done")
    cookies.remember(request, response, link)
    return response


def _chooser(
    request: HttpRequest, link: Link | None, error: str = "", done: bool = False
) -> HttpResponse:
    standing = Q(games__removed_at=None, games__session__removed_at=None)
    imports = link.table.imports.all() if link else Import.objects.none()
    newest = imports.annotate(size=Count("games", filter=standing)).order_by("-id")
    response = _render(
        request, link, "choose", error=error, done=done, earlier=newest, limits=LIMITS
    )
    response.status_code = 422 if error else 200
    return response


def _show(
    request: HttpRequest,
    link: Link | None,
    step: str,
    upload: Upload,
    options: Options,
    **more: Any,
) -> HttpResponse:
    if not upload.pk:
        upload = uploads.keep(filename=upload.filename, content=bytes(upload.content))
    response = _render(request, link, step, upload=upload, options=options, **more)
    response.status_code = 200
    return response


def _render(request: HttpRequest, link: Link | None, step: str, **context: Any) -> HttpResponse:
    context["step"] = f"exchange/{step}.html"
    if link:
        return page(request, link, "exchange/into_table.html", tab="settings", **context)
    return render(request, "exchange/new_table.html", context)


urlpatterns = [
    path("import/", never_cache(importing), name="import-new"),
    for_scorers("import/", importing, "import"),
]
