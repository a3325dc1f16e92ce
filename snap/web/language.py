"""Remembering a phone's choice of language."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.i18n import set_language


@csrf_exempt
def choose(request: HttpRequest) -> HttpResponse:
    """Set the language cookie, for the switch's form or for a public page's script.

    A public page is cached, so it has no CSRF token. Its script sends a header instead, which
    browsers let no other site add.
    """
    view = set_language if "Snap-Public-Page" in request.headers else csrf_protect(set_language)
    return view(request)
