"""`/healthz`: could a tap be saved now, at any table?"""

import shutil
from pathlib import Path

from django.db import Error, connection
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from snap import changes
from snap.models import Table
from snap.web import damage
from squarescores.server.headers import Handler

LEAST_FREE_BYTES = 1_000_000


def healthz(get_response: Handler) -> Handler:
    """The first middleware, so that a monitor may ask under any name and over plain http."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        return _report(request) if request.path == "/healthz" else get_response(request)

    return middleware


@require_safe
@never_cache
def _report(request: HttpRequest) -> JsonResponse:
    state = _database_state()
    response = JsonResponse({"database": state}, status=200 if state == "ok" else 503)
    response["Content-Length"] = len(response.content)
    return response


def _database_state() -> str:
    if damage.is_noted():
        return "damaged"
    try:
        if connection.vendor == "sqlite":
            folder = Path(connection.settings_dict["NAME"]).parent
            if shutil.disk_usage(folder).free < LEAST_FREE_BYTES:
                return "disk full"
        with changes.writing():
            # This takes the locks that a write takes, and changes nothing.
            Table.objects.filter(pk=0).update(revision=0)
    except (changes.Busy, Error, OSError) as error:
        if damage.caused(error):
            return "damaged"
        return "locked" if changes.is_locked(error) else "unreachable"
    return "ok"
