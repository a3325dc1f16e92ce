"""Which of the URL map's routes a path leads to, for those who act before Django does."""

from typing import NamedTuple

from django.conf import settings
from django.urls import Resolver404, resolve
from django.utils import translation

from snap.web.policy import Policy, policy_of


class Route(NamedTuple):
    """The name and the link are empty for a path that leads nowhere."""

    name: str = ""
    link: str = ""
    policy: Policy = Policy.ORDINARY

    def is_long_job(self, method: str) -> bool:
        if method in ("GET", "HEAD"):
            return Policy.LONG_GET in self.policy
        return method == "POST" and Policy.LONG_POST in self.policy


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
    return Route(match.url_name or "", match.kwargs.get("link", ""), policy_of(match.func))
