import os
import resource
import threading

from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from snap import urls
from snap.web.guards import without_link
from snap.web.policy import Policy
from squarescores.server import front, protocol, streams

# The first request loads this module, and a test's server is asked for /healthz as it starts.
front.BODY_SECONDS = protocol.HEAD_SECONDS = float(os.environ.get("SECONDS_TO_SEND", 600))
streams.PING_SECONDS = 1


def fail(request, key):
    raise RuntimeError(f"Trouble at {request.build_absolute_uri()}")


def disk(request, state):
    """While the disk is full, the system refuses this process every write to a file."""
    _, ceiling = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0 if state == "full" else ceiling, ceiling))
    return HttpResponse()


held, let_go = [], threading.Event()


@csrf_exempt
def hold(request, link=""):
    """A job that lasts until the gate is opened."""
    held.append(request)
    let_go.wait(600)
    return HttpResponse()


def gate(request, action):
    """Says how many jobs have begun since the gate was closed."""
    count = len(held)
    if action == "open":
        let_go.set()
    elif action == "close":
        held.clear()
        let_go.clear()
    return HttpResponse(str(count))


def large(request, link):
    """More than a connection's buffers hold."""
    return StreamingHttpResponse([bytes(2**20)] * 16)


@csrf_exempt
def echo(request):
    return HttpResponse(f"{request.scheme} {request.META['REMOTE_ADDR']} {len(request.body)}")


urlpatterns = [
    path("t/<key>/fail/", fail),
    path("disk/<state>/", disk),
    path("echo/", echo),
    without_link("import/echo/", echo, "echo-file", policy=Policy.TAKES_FILE),
    without_link("import/hold/", hold, "hold", policy=Policy.LONG_POST),
    path("<link:link>/hold/", hold),
    path("<link:link>/large/", large),
    path("gate/<action>/", gate),
    *urls.urlpatterns,
]
