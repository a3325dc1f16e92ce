"""What a home dashboard needs: the score as JSON, and a watch link that may be framed."""

from collections.abc import Callable
from typing import Any

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.views.decorators.clickjacking import xframe_options_exempt

from snap.tables.dashboards.summary import summary_of
from snap.web.access import Link

Handler = Callable[[HttpRequest], HttpResponseBase]


def score(request: HttpRequest, link: Link) -> HttpResponse:
    """A page on another site may read it under the watch link, and never under the scorer link."""
    headers = {} if link.can_score else {"Access-Control-Allow-Origin": "*"}
    options: dict[str, Any] = {"ensure_ascii": False}
    return JsonResponse(summary_of(link.table), headers=headers, json_dumps_params=options)


def allow_framing(get_response: Handler) -> Handler:
    """Middleware: any site may frame what is under a watch link, even one that opens no table."""
    framed = xframe_options_exempt(csp_replace({"frame-ancestors": None})(get_response))

    def middleware(request: HttpRequest) -> HttpResponseBase:
        return (framed if request.path_info.startswith("/w/") else get_response)(request)

    return middleware
