"""A table's links, as another phone can open them."""

from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST

from snap import network
from snap.access import Link
from snap.changes import Refused
from snap.models import new_key
from snap.reads import score_sheet
from snap.views import cookies
from snap.views.guards import from_script, page
from snap.writes import sharing


def share(request: HttpRequest, link: Link) -> HttpResponse:
    origin = _origin_for_phones(request)
    context: dict[str, Any] = {
        "origin": origin,
        "reach": _reach(urlsplit(origin).hostname or ""),
        "watch": _shared(origin, Link(link.table, can_score=False)),
        "sheet": score_sheet.current(link.table),
    }
    if link.can_score:
        context |= {"scorer": _shared(origin, link), "tv_code": sharing.live_tv_code(link.table)}
    return page(request, link, "share/page.html", tab="play", **context)


@require_POST
def reset_watch_link(request: HttpRequest, link: Link) -> HttpResponse:
    sharing.reset_watch_link(link.table)
    messages.info(request, "There is a new watch link. The old one has stopped working.")
    return redirect("share", link)


def reset_scorer_link(request: HttpRequest, link: Link) -> HttpResponse:
    """The browser learns the new link before it exists, so a lost reply locks nobody out."""
    signer = signing.Signer(salt=link.table.scorer_key)
    if request.method != "POST":
        key = new_key()
        response = page(request, link, "share/reset.html", tab="play", signed=signer.sign(key))
        if not from_script(request):
            cookies.expect(request, response, link, key)
        return response
    try:
        key = signer.unsign(request.POST.get("signed", ""))
    except signing.BadSignature as error:
        raise Refused("That page was out of date. Go back, reload it and try again.") from error
    sharing.reset_scorer_link(link.table, key=key)
    messages.info(request, "There is a new scorer link. Bookmarks of the old one no longer work.")
    response = redirect("share", link)
    cookies.remember(request, response, link)
    return response


def _shared(origin: str, link: Link) -> dict[str, str]:
    url = origin + link.url
    code = segno.make(url, error="m").svg_inline(omitsize=True, light="#fff", lineclass=None)
    return {"url": url, "qr": mark_safe(code)}


def _origin_for_phones(request: HttpRequest) -> str:
    """The address in use, unless there is a public one or it means "this computer"."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    here = urlsplit(request.build_absolute_uri("/"))
    if _reach(here.hostname or "") == "computer" and (addresses := network.lan_addresses()):
        return f"{here.scheme}://{addresses[0]}{f':{here.port}' if here.port else ''}"
    return f"{here.scheme}://{here.netloc}"


def _reach(host: str) -> str:
    """From where an address works: this `computer`, this `wifi`, or `anywhere`."""
    try:
        address = ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return "computer"
        at_home = "." not in host or host.endswith((".local", ".lan", ".home.arpa", ".internal"))
        return "wifi" if at_home else "anywhere"
    if address.is_loopback or address.is_unspecified:
        return "computer"
    return "anywhere" if address.is_global else "wifi"
