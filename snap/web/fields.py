"""Fields that several forms share."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from snap.text.names import LONGEST_NAME, name_key, tidy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class LongSelect(forms.Select):
    """A select for hundreds of options, where Django's own renders two templates for each."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        options = format_html_join(
            "",
            '<option value="{}"{}>{}</option>',
            ((key, " selected" if key == value else "", label) for key, label in self.choices),
        )
        attributes = flatatt({"name": name} | self.build_attrs(self.attrs, attrs))
        return format_html("<select{}>{}</select>", attributes, options)


class NameField(forms.CharField):
    """Too long a name is refused with its reason, where `maxlength` would cut it in silence."""

    def __init__(self, *, label: StrOrPromise, longest: int = LONGEST_NAME) -> None:
        super().__init__(label=label, required=False)
        self.longest = longest
        self.widget.attrs |= {"autocomplete": "off", "autocapitalize": "words", "dir": "auto"}

    def to_python(self, value: Any) -> str:
        name = tidy(value or "")
        if len(name) > self.longest:
            raise forms.ValidationError(
                _("That has %(length)d characters. Shorten it to %(longest)d or fewer."),
                params={"length": len(name), "longest": self.longest},
            )
        return name if name_key(name) else ""


class WholeNumberField(forms.IntegerField):
    def __init__(self, *, label: StrOrPromise, most: int, least: int = 1, **options: Any) -> None:
        advice = gettext_lazy("Type a whole number from {least} to {most}.")
        message = format_lazy(advice, least=least, most=most)
        super().__init__(
            label=label,
            required=False,
            min_value=least,
            max_value=most,
            widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
            error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), message),
            **options,
        )
