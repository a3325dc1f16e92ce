"""Resetting a table's links, and the code that a television types."""

from typing import Any

from django import forms
from django.core import signing
from django.utils.translation import gettext_lazy as _

from snap.models import LONGEST_KEY, new_key
from snap.web.forms import Form
from snap.web.sent import KeyField, SentForm


class NewLinkForm(forms.Form):
    """Carries the next scorer key, signed so that nobody can choose a weak one."""

    signed = forms.CharField(widget=forms.HiddenInput)
    # Whoever had the scorer link could read the watch link off the Share page.
    watch_too = forms.BooleanField(required=False)

    def __init__(self, data: Any, *, old_key: str) -> None:
        self.signer, self.key = signing.Signer(salt=old_key), new_key()
        super().__init__(data, initial={"signed": self.signer.sign(self.key)})

    def clean_signed(self) -> None:
        try:
            self.key = self.signer.unsign(self.cleaned_data["signed"])
        except signing.BadSignature as error:
            raise forms.ValidationError(str(error)) from error


class WatchLinkForm(SentForm):
    """Names the link to reset, so that a second press spares the new one."""

    key = KeyField(required=False)


class TvCodeForm(Form):
    code = forms.CharField(
        label=_("Code"),
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "autofocus": True}
        ),
        error_messages={"required": _("Type the code that the phone shows.")},
    )
    # Names this visit to the page, so that a second press is not a second television.
    nonce = forms.CharField(
        required=False, max_length=LONGEST_KEY, initial=new_key, widget=forms.HiddenInput
    )
