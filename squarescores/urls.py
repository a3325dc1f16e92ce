from django.urls import include, path

urlpatterns = [path("", include("snap.urls"))]
