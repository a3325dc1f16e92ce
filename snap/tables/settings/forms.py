"""A table's first key, its name and time zone, and the tick that lets it be deleted."""

from typing import Any

from django import forms
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext_lazy as _

from snap.models import LONGEST_TITLE, Table, new_key
from snap.web.fields import LongSelect, NameField
from snap.web.forms import EditForm, Form
from snap.web.zones import ZONES, zone_or_utc


class NewTableForm(forms.Form):
    """The hidden fields beside a button that may open a table."""

    zone = forms.Field(required=False, widget=forms.HiddenInput)
    nonce = forms.Field(required=False, widget=forms.HiddenInput, initial=new_key)

    def __init__(self, data: Any) -> None:
        super().__init__(data, auto_id=False)

    def zone_name(self) -> str:
        return zone_or_utc(self.data.get("zone", ""))

    def key(self, *names: str) -> str | None:
        """The scorer key. A second press gets the same one, and so the same table."""
        if not (nonce := self.data.get("nonce")):
            return None
        digest = salted_hmac("scorer key", repr([nonce, *names]), algorithm="sha256").digest()
        return urlsafe_base64_encode(digest[:16])


class SettingsForm(EditForm):
    name = NameField(label=_("Table name"), longest=LONGEST_TITLE)

    def __init__(self, data: Any, *, table: Table) -> None:
        super().__init__(data, initial={"name": table.name, "zone": table.zone})
        self.fields["name"].help_text = _("Leave it blank to use the players’ names.")
        self.fields["zone"] = forms.ChoiceField(
            label=_("Time zone"),
            help_text=_("Sessions are dated by the clock here."),
            choices={zone: zone.replace("_", " ") for zone in sorted({*ZONES, table.zone})},
            widget=LongSelect({"translate": "no"}),
            error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose a time zone.")),
        )


class DeleteForm(Form):
    sure = forms.BooleanField(error_messages={"required": _("Tick the box to delete the table.")})

    def __init__(self, data: Any, *, table: Table) -> None:
        super().__init__(data)
        self.fields["sure"].required = not table.example


class DeletedForm(forms.Form):
    """How a second press names its table, once the link has gone."""

    uuid = forms.UUIDField()
    title = forms.CharField()

    def clean_uuid(self) -> None:
        if Table.objects.filter(uuid=self.cleaned_data["uuid"]).exists():
            raise forms.ValidationError("not deleted")
