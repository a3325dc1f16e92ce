"""On a private server, a browser gives the passphrase once before it may make a table."""

import unicodedata
from functools import wraps
from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from snap.web import cookies
from snap.web.forms import Form
from snap.web.policy import View

NOT_CARRIED = ("csrfmiddlewaretoken", "passphrase")


class PassphraseForm(Form):
    passphrase = forms.CharField(
        label=_("Passphrase"),
        widget=forms.PasswordInput({"autocomplete": "current-password", "autofocus": True}),
        error_messages={"required": _("Type the passphrase.")},
    )

    def clean_passphrase(self) -> None:
        if not _matches(_signature(self.cleaned_data["passphrase"])):
            raise forms.ValidationError(_("That isn’t it. Check the capitals, and try again."))


def is_needed(request: HttpRequest) -> bool:
    return not _matches(cookies.passphrase_signature(request))


def ask(request: HttpRequest) -> HttpResponse:
    """Ask for it in place of this request, which is repeated after the right answer."""
    then = {"next": request.get_full_path(), "method": request.method}
    return _page(request, PassphraseForm(), reverse("passphrase", query=then), status=403)


def required(view: View) -> View:
    """Guard a view whose whole purpose is to make a table."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        return ask(request) if is_needed(request) else view(request, **kwargs)

    return guarded


def check(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("start")
    then = request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(then, allowed_hosts=None):
        raise BadRequest("The passphrase's form must lead to a page of this site.")
    form = PassphraseForm(request.POST)
    if not form.is_valid():
        return _page(request, form, request.get_full_path(), status=422)
    # After a 307 the browser posts the same fields again, and so the form that was interrupted.
    response = HttpResponseRedirect(then, preserve_request=request.GET.get("method") == "POST")
    cookies.keep_passphrase_signature(request, response, _signature(settings.PASSPHRASE))
    return response


def _page(request: HttpRequest, form: PassphraseForm, action: str, *, status: int) -> HttpResponse:
    carried = [(name, values) for name, values in request.POST.lists() if name not in NOT_CARRIED]
    context = {"form": form, "action": action, "carried": carried}
    response = render(request, "passphrase.html", context, status=status)
    add_never_cache_headers(response)
    return response


def _matches(signature: str) -> bool:
    """Anything does, on a server with no passphrase."""
    expected = settings.PASSPHRASE
    return not expected or constant_time_compare(signature, _signature(expected))


def _signature(passphrase: str) -> str:
    """Keyed with the server's secret, so that nobody who sees it can test guesses against it."""
    composed = unicodedata.normalize("NFC", passphrase)
    return salted_hmac("passphrase", composed, algorithm="sha256").hexdigest()
