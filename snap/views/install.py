"""What lets a table open from the home screen, and with no network."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.cache import cache_control

from snap.access import Link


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
    return render(request, "install/service-worker.js", content_type="text/javascript")


def offline(request: HttpRequest) -> HttpResponse:
    return render(request, "install/offline.html")
