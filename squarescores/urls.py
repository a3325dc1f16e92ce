from django.urls import path

from snap import urls
from squarescores.server.health import healthz

# Routes with a language's prefix cannot be passed to `include()`.
urlpatterns = [path("healthz", healthz, name="healthz"), *urls.urlpatterns]
