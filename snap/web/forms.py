"""What forms that people fill in have in common."""

from typing import Any

from django import forms
from django.utils.safestring import SafeString


class ErrorFocusingField(forms.BoundField):
    def build_widget_attrs(self, attrs: Any, widget: Any = None) -> Any:
        if self.name == next(iter(self.form.errors), None):
            attrs = attrs | {"autofocus": True}
        return super().build_widget_attrs(attrs, widget)


class Form(forms.Form):
    """The first field with an error takes the focus, which brings it into view."""

    bound_field_class = ErrorFocusingField


class EditForm(Form):
    """Carries what its page first showed, so that saving cannot undo another phone's change."""

    def as_first_shown(self) -> SafeString:
        return SafeString("".join(field.as_hidden(only_initial=True) for field in self))

    @property
    def changes(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in self.cleaned_data.items()
            if value != self.data.get(self.add_initial_prefix(name))
        }
