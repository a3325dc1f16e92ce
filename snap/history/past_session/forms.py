"""The name of a past session's game."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from snap.models import LONGEST_TITLE, Session
from snap.web.fields import NameField
from snap.web.forms import Form


class GameNameForm(Form):
    kind = NameField(label=_("What did you play?"), longest=LONGEST_TITLE)

    def __init__(self, data: Any, *, session: Session) -> None:
        super().__init__(data, initial={"kind": session.kind})
        self.fields["kind"].widget.attrs["list"] = "kinds"

    def clean_kind(self) -> str:
        kind: str = self.cleaned_data["kind"]
        if not kind:
            raise forms.ValidationError(_("Type the game’s name."))
        return kind
