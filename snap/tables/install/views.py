"""What lets a table open from the home screen, and with no network."""

import json
from dataclasses import asdict

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from snap.sheets import score_sheet
from snap.web.access import LINK_PATTERN, Link
from snap.web.guards import build

KEPT_AT_A_TABLE = ["play", "rules", "rules-snap", "rules-faq", "rules-slapjack", "rules-show-me"]
KEPT_FOR_ANYBODY = [
    "start",
    "public-snap",
    "public-faq",
    "public-slapjack",
    "public-show-me",
    "count-alone",
    "offline",
]


def manifest(request: HttpRequest, link: Link) -> HttpResponse:
    icons = [
        {
            "src": static(f"snap/icons/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    details = {
        "name": "SquareScores",
        "start_url": link.url,
        "scope": "/",
        "display": "standalone",
        "background_color": "#faf6ec",
        "theme_color": "#faf6ec",
        "icons": icons,
    }
    return JsonResponse(details, content_type="application/manifest+json")


@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker controls only the pages under its own address, so it is not a static file."""
    key = "0" * 22
    table = reverse("play", args=[f"t/{key}"])

    def under_a_link(name: str) -> str:
        return reverse(name, args=[f"t/{key}"]).removeprefix(table)

    paths = {
        "link": table.replace(f"t/{key}", LINK_PATTERN),
        "scorer": table.partition(key)[0],
        "list": under_a_link("kept-pages"),
        "forgetting": [reverse("forget"), under_a_link("delete-table")],
        "start": reverse("start"),
        "offline": reverse("offline"),
        "static": settings.STATIC_URL,
    }
    context = {"paths": json.dumps(paths)}
    return render(request, "install/service-worker.js", context, "text/javascript")


@require_safe
def kept_pages(request: HttpRequest, link: Link | None = None) -> HttpResponse:
    """What the service worker keeps. It fetches them again whenever anything here changes."""
    pages = [reverse(name) for name in KEPT_FOR_ANYBODY]
    showing: list[object] = [build()]
    if link:
        pages += [reverse(name, args=[link]) for name in KEPT_AT_A_TABLE]
        showing.append(link.table.title)
        if sheet := score_sheet.current(link.table):
            showing += [sheet.session.kind, asdict(sheet.session.house_rules), sheet.playing]
    return JsonResponse({"pages": pages, "language": get_language(), "showing": showing})


def offline(request: HttpRequest) -> HttpResponse:
    return render(request, "install/offline.html")
