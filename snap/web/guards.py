"""Every route under a table's link is wrapped by one of the two guards here."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import URLPattern, path, register_converter
from django.urls.converters import StringConverter
from django.utils import timezone
from django.views.decorators.http import require_safe

from snap import clock
from snap.web import access, cookies
from snap.web.access import Link
from snap.web.policy import Policy, View, with_policy

TableView = Callable[Concatenate[HttpRequest, Link, ...], HttpResponseBase]
GoneView = Callable[[HttpRequest, str], HttpResponse]


class DeadLink(Http404):
    """The link was mistyped or reset, or its table was deleted."""


class LinkConverter(StringConverter):
    regex = access.LINK_PATTERN


register_converter(LinkConverter, "link")


def for_everyone(
    route: str, view: TableView, name: str, /, *, policy: Policy = Policy.ORDINARY, **kwargs: Any
) -> URLPattern:
    """A page that both links may read. It takes no POST."""
    guarded = _guard(require_safe(view), scorers_only=False)
    return path(route, with_policy(guarded, policy), kwargs, name)


def for_scorers(
    route: str,
    view: TableView,
    name: str,
    /,
    *,
    policy: Policy = Policy.ORDINARY,
    if_gone: GoneView | None = None,
    **kwargs: Any,
) -> URLPattern:
    """A page or an action that only the scorer link may reach.

    An action that ends its own link names the view that answers a second press, `if_gone`.
    """
    guarded = _guard(view, scorers_only=True, if_gone=if_gone)
    return path(route, with_policy(guarded, policy), kwargs, name)


def without_link(route: str, view: View, name: str, /, *, policy: Policy) -> URLPattern:
    """A route that anybody may reach. With no policy to declare, Django's `path` does."""
    return path(route, with_policy(view, policy), name=name)


def from_script(request: HttpRequest) -> bool:
    """Whether htmx sent this, and no person is about to see the whole page."""
    return bool(request.htmx)  # type: ignore[attr-defined]


def build() -> str:
    """Changes with any script or style, so that a page left open notices an upgrade."""
    return getattr(staticfiles_storage, "manifest_hash", "")


def _guard(view: TableView, *, scorers_only: bool, if_gone: GoneView | None = None) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, link: str, **ids: Any) -> HttpResponseBase:
        found = access.find(link)
        if found is None:
            if if_gone and request.method == "POST":
                return if_gone(request, link)
            raise DeadLink
        if scorers_only and not found.can_score:
            raise PermissionDenied
        device = request.COOKIES.get("device")
        # Before the view, so that a page made across midnight is fetched again at once.
        midnight = clock.seconds_to_midnight(found.table)
        request.seconds_to_midnight = midnight  # type: ignore[attr-defined]
        with timezone.override(found.table.tzinfo):
            response = view(request, found, **ids)
        # Back must not bring back a spent key and an old tally.
        response["Cache-Control"] = "no-store"
        response["X-Robots-Tag"] = "noindex, nofollow"
        response["Snap-Revision"] = found.table.revision
        response["Snap-Midnight"] = midnight
        response["Snap-Build"] = build()
        if request.method == "GET" or device != request.COOKIES.get("device"):
            cookies.keep_device(request, response)
        return response

    return guarded
