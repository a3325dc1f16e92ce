"""Forms of hidden fields, which a page wrote and no person typed."""

import re
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from snap.changes import Refused

KEY = r"[!-+\--~]{1,64}"  # Printable ASCII, less the comma that separates keys.
NUMBER = r"[0-9]{1,18}"
LONGEST_WAIT = timedelta(days=3650)


class PatternField(forms.Field):
    """A value that the page wrote, and no person typed: it has its exact shape or is refused."""

    pattern: str

    def __init__(self, pattern: str = "", *, required: bool = True) -> None:
        super().__init__(required=required)
        self.pattern = pattern or self.pattern

    def to_python(self, value: Any) -> Any:
        if value is None:
            return None
        if not re.fullmatch(self.pattern, value):
            raise forms.ValidationError("unusable")
        return self.parse(value)

    def parse(self, text: str) -> Any:
        return text


class KeyField(PatternField):
    pattern = KEY


class KeysField(PatternField):
    pattern = f"{KEY}(,{KEY}){{0,999}}"

    def parse(self, text: str) -> list[str]:
        return text.split(",")


class NumberField(PatternField):
    pattern = NUMBER

    def parse(self, text: str) -> int:
        return int(text)


class NumbersField(PatternField):
    pattern = f"{NUMBER}(,{NUMBER}){{0,999}}"

    def parse(self, text: str) -> list[int]:
        return list(dict.fromkeys(map(int, text.split(","))))


class MillisecondsField(PatternField):
    """How long something took. A phone whose clock was put back sends less than nothing."""

    pattern = f"-?{NUMBER}"

    def parse(self, text: str) -> timedelta:
        return timedelta(seconds=min(max(int(text) / 1000, 0), LONGEST_WAIT.total_seconds()))


class SentForm(forms.Form):
    """A form of hidden fields. Nobody could mend an error in one, so an error is a refusal."""

    @classmethod
    def read(cls, sent: Mapping[str, Any]) -> dict[str, Any]:
        """The cleaned fields, less the optional ones that were not sent."""
        form = cls(sent)
        for name in form.errors:
            raise _unusable(name)
        return {name: value for name, value in form.cleaned_data.items() if value is not None}


class ActionForm(SentForm):
    """Something that must count once, however often it is sent.

    The script gives it a `key`. Without script, the page's `nonce` and the button make one.
    """

    button = ""

    key = KeyField(required=False)
    nonce = PatternField("[A-Za-z0-9_-]{1,32}", required=False)

    def clean(self) -> None:
        sent = self.cleaned_data
        nonce = sent.pop("nonce", None)
        if not self.errors and not sent["key"]:
            if not nonce:
                raise _unusable("nonce")
            sent["key"] = f"{nonce}.{self.pressed()}"

    def pressed(self) -> str:
        return self.button


def _unusable(name: str) -> Refused:
    return Refused(
        _("The page sent no usable “%(field)s”. Reload it and try again.") % {"field": name}
    )
