from django.urls import include, path

from squarescores.server.health import healthz

urlpatterns = [path("healthz", healthz, name="healthz"), path("", include("snap.urls"))]
