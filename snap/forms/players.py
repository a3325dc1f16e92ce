"""A player's name and looks, and who they are the same person as."""

from typing import Any

from django import forms

from snap.forms.fields import NameField
from snap.looks import ANIMALS, COLOURS
from snap.models import Player


class NameForm(forms.Form):
    name = NameField(label="Name")

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not name:
            raise forms.ValidationError("Type a name.")
        return name


class PlayerForm(NameForm):
    animal = forms.ChoiceField(choices=ANIMALS, widget=forms.RadioSelect)
    colour = forms.ChoiceField(choices={name: name for name in COLOURS}, widget=forms.RadioSelect)


class MergeForm(forms.Form):
    def __init__(self, data: Any, *, player: Player) -> None:
        super().__init__(data)
        self.fields["into"] = forms.ModelChoiceField(
            player.table.players.unmerged().exclude(pk=player.pk),
            label="The same person as",
            empty_label="Choose a player",
            error_messages=dict.fromkeys(["required", "invalid_choice"], "Choose a player."),
        )
