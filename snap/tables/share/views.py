"""The Share page, and resetting a link."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from snap.changes import Refused
from snap.tables.share import writes
from snap.tables.share.forms import NewLinkForm, WatchLinkForm
from snap.tables.share.picture import latest_ending
from snap.web import access, cookies, network
from snap.web.access import Link
from snap.web.guards import DeadLink, from_script
from snap.web.pages import page
from snap.web.shared_link import SharedLink, origin_for_phones


def share(request: HttpRequest, link: Link) -> HttpResponse:
    """One way at a time, so that a camera cannot catch the wrong link."""
    origin = origin_for_phones(request)
    reach = network.reach(urlsplit(origin).hostname or "")
    context: dict[str, Any] = {
        "origin": origin,
        "reach": reach,
        "this_computer_only": settings.THIS_COMPUTER_ONLY,
        "way": "watch",
        "watch": SharedLink(request, Link(link.table, can_score=False)),
        "ending": latest_ending(link.table) if reach == "wifi" else None,
    }
    if link.can_score:
        context["scorer"] = SharedLink(request, link)
        context["tv_code"] = writes.live_tv_code(link.table)
        if request.GET.get("way") in ("score", "tv"):
            context["way"] = request.GET["way"]
    return page(request, link, "share/page.html", **context)


@require_POST
def reset_watch_link(request: HttpRequest, link: Link) -> HttpResponse:
    writes.reset_watch_link(link.table, **WatchLinkForm.read(request.POST))
    messages.info(request, _("There is a new watch link. The old one has stopped working."))
    return redirect("share", link)


def reset_scorer_link(request: HttpRequest, link: Link) -> HttpResponse:
    """The browser learns the new link before it exists, so a lost reply locks nobody out."""
    form = NewLinkForm(
        request.POST if request.method == "POST" else None, old_key=link.table.scorer_key
    )
    if not form.is_bound:
        response = page(request, link, "share/reset.html", tab="play", form=form)
        if not from_script(request):
            cookies.expect(request, response, link, form.key)
        return response
    if not form.is_valid():
        raise Refused(_("That page was out of date. Go back, reload it and try again."))
    writes.reset_scorer_link(link.table, key=form.key, watch_too=form.cleaned_data["watch_too"])
    return _with_new_link(request, link, form)


def already_reset(request: HttpRequest, old_link: str) -> HttpResponse:
    """The form holds the new key, so answering it tells nobody anything new."""
    form = NewLinkForm(request.POST, old_key=old_link.partition("/")[2])
    if form.is_valid() and (link := access.find(f"t/{form.key}")):
        return _with_new_link(request, link, form)
    raise DeadLink


def _with_new_link(request: HttpRequest, link: Link, form: NewLinkForm) -> HttpResponse:
    if form.cleaned_data["watch_too"]:
        message = _("Both links are new. Bookmarks of the old ones no longer work.")
    else:
        message = _("There is a new scorer link. Bookmarks of the old one no longer work.")
    messages.info(request, message)
    response = redirect(reverse("share", args=[link], query={"way": "score"}))
    cookies.remember(request, response, link)
    return response
