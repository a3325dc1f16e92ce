import resource

from django.http import HttpResponse
from django.urls import path

from squarescores import urls
from squarescores.server import front, protocol, streams

# The first request loads this module, and a test's server is asked for /healthz as it starts.
front.BODY_SECONDS = protocol.HEAD_SECONDS = 2
streams.PING_SECONDS = 1


def fail(request, key):
    raise RuntimeError(f"Trouble at {request.build_absolute_uri()}")


def disk(request, state):
    """While the disk is full, the system refuses this process every write to a file."""
    _, ceiling = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0 if state == "full" else ceiling, ceiling))
    return HttpResponse()


def echo(request):
    return HttpResponse(f"{request.scheme} {request.META['REMOTE_ADDR']} {len(request.body)}")


echo.csrf_exempt = True

urlpatterns = [
    path("t/<key>/fail/", fail),
    path("disk/<state>/", disk),
    path("echo/", echo),
    path("import/echo/", echo, name="import"),
    *urls.urlpatterns,
]
