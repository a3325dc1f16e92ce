"""Importing from the page: choose a file, see what it would add, import it."""

from typing import Any
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from snap.access import Link
from snap.exchange import read
from snap.exchange.dates import ORDERS
from snap.exchange.importing import uploads
from snap.exchange.importing.preview import preview
from snap.exchange.log import FileLimits, Log, Options, TooBig, Unclear, Unreadable, digest
from snap.exchange.spreadsheet.numbers import MEANINGS
from snap.models import Import, Upload
from snap.names import tidy
from snap.views import cookies
from snap.views.guards import page
from snap.zones import zone_or_utc

LIMITS = FileLimits(10, 20_000, "For more, run this on the server: squarescores import FILE")


@never_cache
def importing(request: HttpRequest, link: Link | None = None) -> HttpResponse:
    """With no link, the games go to a new table."""
    if request.method != "POST":
        return _chooser(request, link)
    try:
        return _next_step(request, link, _upload(request), _options(request, link))
    except (Unreadable, TooBig, uploads.Gone) as refusal:
        return _chooser(request, link, error=str(refusal))


def _upload(request: HttpRequest) -> Upload:
    """A file just sent is not stored until it proves worth a preview."""
    if "upload" in request.POST:
        return uploads.find(request.POST.get("upload", ""))
    if not (file := request.FILES.get("file")):
        raise Unreadable("Choose a file first.")
    return Upload(filename=file.name or "", content=file.read(LIMITS.size + 1))


def _options(request: HttpRequest, link: Link | None) -> Options:
    dates, numbers, zone = (request.POST.get(name, "") for name in ("dates", "numbers", "zone"))
    return Options(
        zone=ZoneInfo(link.table.zone if link else zone_or_utc(zone)),
        limits=LIMITS,
        games=tuple(filter(None, map(tidy, request.POST.getlist("game")))),
        dates=dates if dates in ORDERS else "",
        numbers=numbers if numbers in MEANINGS else "",
    )


def _next_step(
    request: HttpRequest, link: Link | None, upload: Upload, options: Options
) -> HttpResponse:
    try:
        log = read.read(bytes(upload.content), options)
    except Unclear as question:
        context = {"upload": uploads.keep(upload), "options": options, "question": question}
        return _render(request, link, "question", context)
    again, wanted = "again" in request.POST, "import" in request.POST
    # An import is always of what its preview showed: changed choices get a new preview first.
    choices = digest(options.games, options.dates, options.numbers, again)
    if wanted and request.POST.get("shown") == choices:
        return _import(request, link, upload, log, options.zone.key, again=again)
    added = preview(log, link.table if link else None, again=again)
    zone = options.zone if link or not log.zone else ZoneInfo(zone_or_utc(log.zone))
    context = {"upload": uploads.keep(upload), "options": options, "added": added, "again": again}
    context |= {"days": added.days(zone), "shown": choices, "choices_changed": wanted}
    return _render(request, link, "preview", context)


def _import(
    request: HttpRequest, link: Link | None, upload: Upload, log: Log, zone: str, *, again: bool
) -> HttpResponse:
    table, added = uploads.import_once(
        upload, log, link.table if link else None, zone=zone, again=again
    )
    link, count = Link(table, can_score=True), len(added.games)
    said = ngettext(
        "Imported %(count)s game. You can take an import back in Settings.",
        "Imported %(count)s games. You can take an import back in Settings.",
        count,
    )
    messages.success(request, said % {"count": f"{count:,}"})
    response = redirect("records", link)
    cookies.remember(request, response, link)
    return response


def _chooser(request: HttpRequest, link: Link | None, error: str = "") -> HttpResponse:
    standing = Q(games__removed_at=None, games__session__removed_at=None)
    imports = link.table.imports.all() if link else Import.objects.none()
    earlier = imports.annotate(size=Count("games", filter=standing)).order_by("-id")
    return _render(request, link, "choose", {"error": error, "earlier": earlier, "limits": LIMITS})


def _render(
    request: HttpRequest, link: Link | None, step: str, context: dict[str, Any]
) -> HttpResponse:
    context["step"] = f"exchange/{step}.html"
    if link:
        response = page(request, link, "exchange/into_table.html", tab="settings", **context)
    else:
        response = render(request, "exchange/new_table.html", context)
    # A preview answers a POST, but is no failure.
    response.status_code = 422 if context.get("error") else 200
    return response
