from django.http import HttpResponse
from django.urls import path

from snap import urls

# First in the list, so that finding its route costs the empty view nothing.
urlpatterns = [path("empty", lambda request: HttpResponse()), *urls.urlpatterns]
