"""A television opens the watch page with a short code, as it cannot scan one."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from snap.access import Link
from snap.writes import sharing


class CodeForm(forms.Form):
    code = forms.CharField(
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "autofocus": True}
        ),
        error_messages={"required": "Type the code that the phone shows."},
    )


@never_cache
def tv(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if table := sharing.redeem_tv_code(form.cleaned_data["code"]):
            return redirect(Link(table, can_score=False).url)
        form.add_error("code", "That code is wrong, used or over five minutes old. Get a new one.")
    return render(request, "share/tv.html", {"form": form}, status=422 if form.errors else 200)


@require_POST
def new_code(request: HttpRequest, link: Link) -> HttpResponse:
    sharing.issue_tv_code(link.table)
    return redirect(f"{link.url}share/#television")
