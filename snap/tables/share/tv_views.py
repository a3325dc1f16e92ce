"""A television opens the watch page with a short code, as it cannot scan one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from snap.tables.share import writes
from snap.tables.share.forms import TvCodeForm
from snap.web.access import Link


@never_cache
def tv(request: HttpRequest) -> HttpResponse:
    form = TvCodeForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if table := writes.redeem_tv_code(**form.cleaned_data):
            return redirect("play", Link(table, can_score=False))
        form.add_error(
            "code", _("That code is wrong, used or over five minutes old. Get a new one.")
        )
    return render(request, "share/tv.html", {"form": form}, status=422 if form.errors else 200)


@require_POST
def new_code(request: HttpRequest, link: Link) -> HttpResponse:
    writes.issue_tv_code(link.table)
    return redirect(reverse("share", args=[link], query={"way": "tv"}))
