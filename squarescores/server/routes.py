"""Which of the URL map's routes a path leads to, for those who act before Django does."""

from typing import NamedTuple

from django.conf import settings
from django.urls import Resolver404, resolve
from django.utils import translation


class Route(NamedTuple):
    """Both are empty for a path that leads nowhere."""

    name: str = ""
    link: str = ""


def route_of(path: str) -> Route:
    if route := _resolve(path):
        return route
    # A path with a language's prefix is found only while that language is active.
    with translation.override(translation.get_language_from_path(path) or settings.LANGUAGE_CODE):
        return _resolve(path) or Route()


def _resolve(path: str) -> Route | None:
    try:
        match = resolve(path)
    except Resolver404:
        return None
    return Route(match.url_name or "", match.kwargs.get("link", ""))
