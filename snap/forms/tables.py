"""A table's name and time zone, and the tick that lets it be deleted."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from snap.forms.fields import NameField
from snap.models import LONGEST_TITLE, Table
from snap.zones import ZONES


class SettingsForm(forms.Form):
    name = NameField(label=_("Table name"), longest=LONGEST_TITLE)

    def __init__(self, data: Any, *, table: Table) -> None:
        super().__init__(data, initial={"name": table.name, "zone": table.zone})
        self.fields["name"].help_text = _("Leave it blank to use the players’ names.")
        self.fields["zone"] = forms.ChoiceField(
            label=_("Time zone"),
            help_text=_("Sessions are dated by the clock here."),
            choices={zone: zone.replace("_", " ") for zone in sorted({*ZONES, table.zone})},
            error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose a time zone.")),
        )


class DeleteForm(forms.Form):
    sure = forms.BooleanField(error_messages={"required": _("Tick the box to delete the table.")})

    def __init__(self, data: Any, *, table: Table) -> None:
        super().__init__(data)
        self.fields["sure"].required = not table.example
