"""A form field for one line of text."""

from typing import Any

from django import forms

from snap.names import tidy


class LineField(forms.CharField):
    """Tidied before it is checked, so that an invisible name counts as none."""

    default_error_messages = {
        "max_length": "Use at most %(limit_value)d characters. This has %(show_value)d."
    }

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")
