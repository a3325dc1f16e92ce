"""Fields for a number of cards."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext_lazy

from snap.rules.count import read_count
from snap.rules.house import LARGEST_PACK, USUAL_PACKS
from snap.web.fields import WholeNumberField

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class CountField(forms.Field):
    """A number of cards, or a sum. The telephone keypad is the one with digits and a plus."""

    def __init__(self, *, label: StrOrPromise) -> None:
        keypad = forms.TextInput({"inputmode": "tel", "autocomplete": "off"})
        super().__init__(label=label, required=False, widget=keypad)

    def to_python(self, value: Any) -> int | None:
        try:
            return read_count(value) if value and value.strip() else None
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error


class PackField(WholeNumberField):
    """Any number. `packs.html` suggests the usual ones."""

    usual = USUAL_PACKS

    def __init__(self) -> None:
        super().__init__(label=gettext_lazy("Cards in the pack"), most=LARGEST_PACK)
        self.widget.attrs["list"] = "packs"
