"""What a person says on an import's preview. The template draws the fields from the file."""

import re
from typing import Any

from django import forms
from django.http import QueryDict

from snap.exchange.importing.question import Answers
from snap.exchange.reading import EVERY_SHEET, FUTURES, MEANINGS, NUMBERS, ORDERS, ROLES, Reading
from snap.models import LONGEST_TITLE
from snap.text.names import name_key
from snap.web.fields import NameField

_PLAIN_OPTIONS = ("encoding", "sheet", "dates", "numbers", "future")


class _Names(forms.Field):
    """A field that comes once for each name."""

    widget = forms.MultipleHiddenInput

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False)
        self.each = NameField(label="", **options)

    def to_python(self, value: Any) -> list[str]:
        return [self.each.clean(name) for name in value or ()]


def earlier_answers(data: QueryDict) -> Answers:
    """From `earlier` fields such as `replace 12` and `keep 7 9`. `forget` takes them all back."""
    said = [] if "forget" in data.getlist("earlier") else data.getlist("earlier")
    ids = (
        {int(n) for it in said if it.startswith(answer) for n in re.findall(r"\d{1,18}", it)}
        for answer in ("replace", "keep")
    )
    return Answers(next(ids), next(ids))


class ReadingForm(forms.Form):
    columns = forms.MultipleChoiceField(choices=ROLES, required=False)
    # The roles as they were proposed. Leaving them alone says nothing about them.
    proposed = forms.CharField(required=False)
    encoding = forms.CharField(required=False, max_length=40)
    sheet = forms.CharField(required=False, strip=False, max_length=200)
    # The sheet whose columns the form was drawn for.
    sheet_shown = forms.CharField(required=False, strip=False)
    word = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    means = forms.MultipleChoiceField(choices={"": ""} | MEANINGS, required=False)
    headings = forms.NullBooleanField()
    dates = forms.ChoiceField(choices=ORDERS, required=False)
    numbers = forms.ChoiceField(choices=NUMBERS, required=False)
    future = forms.ChoiceField(choices=FUTURES, required=False)
    player = _Names()
    name = _Names()
    stands_for = _Names()
    game = _Names(longest=LONGEST_TITLE)
    again = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.is_valid()

    def reading(self, zone: str) -> Reading:
        """Of all that was valid. The rest is in `errors`."""
        said = self.cleaned_data
        options = {name: said.get(name, "") for name in _PLAIN_OPTIONS}
        if (options["sheet"] or EVERY_SHEET) != (said.get("sheet_shown") or EVERY_SHEET):
            return Reading(zone=zone, sheet=options["sheet"])
        words = zip(said.get("word") or (), said.get("means", ()), strict=False)
        columns = tuple(said.get("columns", ()))
        pairs = zip(said.get("name", ()), said.get("stands_for", ()), strict=False)
        return Reading(
            zone=zone,
            columns=() if ",".join(columns) == said.get("proposed") else columns,
            headings=said["headings"],
            meanings={name_key(word): meaning for word, meaning in words if meaning},
            **options,
            players=tuple(filter(None, said.get("player", ()))),
            names={name_key(name): other for name, other in pairs if other != name},
            kinds=tuple(filter(None, said.get("game", ()))),
        )
