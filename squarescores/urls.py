from django.urls import include, path

from squarescores.health import healthz

urlpatterns = [path("healthz", healthz), path("", include("snap.urls"))]
