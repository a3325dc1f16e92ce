"""Rendering a page of a table."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from snap.web import cookies
from snap.web.access import Link
from snap.web.guards import build, from_script


def page(request: HttpRequest, link: Link, template: str, /, **context: Any) -> HttpResponse:
    """Render a page that extends `table.html`. A form sent back with errors is a 422."""
    failed = request.method == "POST"
    files_cached = cookies.cached_build(request) == build()
    shared = {
        "link": link,
        "table": link.table,
        "build": build(),
        "files_cached": files_cached,
        "from_script": from_script(request),
    }
    response = render(request, template, shared | context, status=422 if failed else 200)
    if not files_cached and not from_script(request):
        cookies.note_cached_build(request, response, build())
    return response
