"""Which language a request is answered in.

A public page has an address for each language, so that any cache may keep it. Every other page
has one address, and follows the switch or else the phone. Django's `LocaleMiddleware` can do
either, but not both on one site.
"""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.urls import translate_url
from django.utils import translation
from django.utils.cache import patch_vary_headers

from snap.urls import in_each_language
from snap.web.access import public_origin

Handler = Callable[[HttpRequest], HttpResponseBase]


def choose_language(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        addressed = _language_of_address(request.path_info)
        language = addressed or translation.get_language_from_request(request)
        with translation.override(language):
            if addressed:
                request.translations = _translations(request)  # type: ignore[attr-defined]
            response = get_response(request)
        response["Content-Language"] = language
        if "public" not in response.get("Cache-Control", ""):
            patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response

    return middleware


def _language_of_address(path: str) -> str | None:
    if any(page.resolve(f"{path.strip('/')}/") for page in in_each_language):
        return settings.LANGUAGE_CODE
    return translation.get_language_from_path(path)


def _translations(request: HttpRequest) -> list[dict[str, str]]:
    """This public page in each language."""
    origin = public_origin(request)
    return [
        {"code": code, "name": name, "origin": origin, "path": translate_url(request.path, code)}
        for code, name in settings.LANGUAGES
    ]
