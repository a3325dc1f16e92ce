"""A player's name and looks, and who they are the same person as."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from snap.models import Player
from snap.tables.players.merging import why_not_merge
from snap.text.looks import ANIMAL_NAMES, COLOUR_NAMES
from snap.web.fields import NameField
from snap.web.forms import EditForm, Form
from snap.web.sent import NumberField


class NameForm(EditForm):
    name = NameField(label=_("Name"))

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not name:
            raise forms.ValidationError(_("Type a name."))
        return name


class NewPlayerForm(NameForm):
    # The newest player on the page. A later one of this name was added by an earlier press.
    after = NumberField(required=False)


class PlayerForm(NameForm):
    animal = forms.ChoiceField(choices=ANIMAL_NAMES, widget=forms.RadioSelect)
    colour = forms.ChoiceField(choices=COLOUR_NAMES, widget=forms.RadioSelect)


class MergeForm(Form):
    def __init__(self, data: Any, *, player: Player) -> None:
        super().__init__(data)
        self.player = player
        self.fields["into"] = forms.ModelChoiceField(
            player.table.players.unmerged().exclude(pk=player.pk),
            label=_("The same person as"),
            empty_label=_("Choose a player"),
            error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose a player.")),
        )

    def clean_into(self) -> Player:
        into: Player = self.cleaned_data["into"]
        if reason := why_not_merge(self.player, into):
            raise forms.ValidationError(reason)
        return into
