"""Importing from the page: choose a file, see how it is read and what it would add, import it."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from snap.exchange.forms import ReadingForm, earlier_answers
from snap.exchange.importing import store, uploads
from snap.exchange.importing.offer import Offer
from snap.exchange.importing.take_back import carried_wins
from snap.exchange.limits import PAGE_LIMITS, TooBig, figure
from snap.exchange.log import Log, Unreadable
from snap.exchange.read import read
from snap.exchange.views import questions
from snap.exchange.views.shown_offer import ShownOffer
from snap.models import Game, Import, Table, Upload
from snap.web import cookies
from snap.web.access import Link
from snap.web.pages import page
from snap.web.zones import zone_or_utc

_PREVIEW_FIELDS = {"shown", "earlier", "name", "stands_for", "player", "game", "again"}


@never_cache
def importing(request: HttpRequest, link: Link | None = None) -> HttpResponse:
    """With no link, the games go to a new table."""
    if request.method != "POST":
        return _chooser(request, link)
    try:
        return _preview_or_import(request, link, _upload(request, link))
    except (Unreadable, TooBig, uploads.Gone) as refusal:
        return _chooser(request, link, error=str(refusal))


def _upload(request: HttpRequest, link: Link | None) -> Upload:
    """A file just sent is not stored until it proves worth a preview."""
    table = link.table if link else None
    if "upload" in request.POST:
        return uploads.find(request.POST.get("upload", ""), table)
    if table and "table" in request.POST:
        for other in _other_tables(request, table):
            if other.uuid.hex == request.POST["table"]:
                return uploads.of_another_table(other, into=table)
        raise Unreadable(_("This phone can no longer open that table."))
    if not (file := request.FILES.get("file")):
        raise Unreadable(_("Choose a file first."))
    return Upload(table=table, filename=file.name or "", content=file.read(PAGE_LIMITS.size + 1))


def _other_tables(request: HttpRequest, table: Table) -> list[Table]:
    """Those that this phone can open, and so export. An example's games are nobody's."""
    known = dict.fromkeys(link.table for link in cookies.known_links(request))
    return [other for other in known if other != table and not (other.example or table.example)]


def _preview_or_import(request: HttpRequest, link: Link | None, upload: Upload) -> HttpResponse:
    form, table = ReadingForm(request.POST), link.table if link else None
    reading = form.reading(table.zone if table else zone_or_utc(request.POST.get("zone", "")))
    log = questions.confirmed(
        read(bytes(upload.content), Log(reading, PAGE_LIMITS, _remembered(request, table)))
    )
    errors = [error for field in form for error in field.errors]
    if question := questions.next_question(log, request.POST):
        step, context = questions.screen(question, log, request.POST)
        context |= {
            "upload": uploads.keep(upload),
            "errors": errors,
            "typed": form.data.get("player"),
        }
        return _render(request, link, step, context)

    answers = earlier_answers(request.POST)
    offer = ShownOffer(log, table, upload.filename, answers, again=form.cleaned_data["again"])
    # An import is always of what its preview showed: changed choices get a new preview first.
    wanted = "import" in request.POST
    if (
        wanted
        and request.POST.get("shown") == offer.fingerprint
        and not (errors or offer.undecided)
    ):
        return _import(request, upload, offer)
    context = {"upload": uploads.keep(upload), "offer": offer, "log": offer.log, "errors": errors}
    if offer.undecided:
        said = questions.carried(request.POST, {"earlier"})
        context |= {"choices": offer.losses(offer.undecided), "said": said}
        return _render(request, link, "replace_or_keep", context)
    context |= {
        "said": questions.carried(request.POST, _PREVIEW_FIELDS),
        "unfolded": request.POST.getlist("unfolded"),
        "form": form,
        "changed": wanted,
        "replacing": offer.losses(offer.replacing),
    }
    return _render(request, link, "preview", context)


def _remembered(request: HttpRequest, table: Table | None) -> dict[str, dict[str, Any]]:
    """Once a preview has shown the remembered names, its form says which of them still hold."""
    shown: dict[str, Any] = {"names": {}, "players": ()} if "shown" in request.POST else {}
    return {layout: said | shown for layout, said in store.remembered(table).items()}


def _import(request: HttpRequest, upload: Upload, offer: Offer) -> HttpResponse:
    table, added = uploads.import_once(upload, offer)
    games, wins = len(added.games), added.carried
    if games or not wins:
        said = ngettext("Imported %(count)s game.", "Imported %(count)s games.", games)
        messages.success(request, said % {"count": figure(games)})
    if wins:
        said = ngettext(
            "Imported a carried-over score of %(count)s win.",
            "Imported a carried-over score of %(count)s wins.",
            wins,
        )
        messages.success(request, said % {"count": figure(wins)})
    link = Link(table, can_score=True)
    response = redirect("records", link)
    cookies.remember(request, response, link)
    return response


def _chooser(request: HttpRequest, link: Link | None, error: str = "") -> HttpResponse:
    standing = Q(games__removed_at=None, games__session__removed_at=None)
    imports = link.table.imports.all() if link else Import.objects.none()
    sized = imports.annotate(size=Count("games", filter=standing)).order_by("-id")
    earlier = [(batch, carried_wins(batch)) for batch in sized]
    others = _other_tables(request, link.table) if link else []
    tables = [(it, Game.objects.standing().filter(session__table=it).count()) for it in others]
    context = {"error": error, "earlier": earlier, "tables": tables, "limits": PAGE_LIMITS}
    return _render(request, link, "choose", context)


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
