"""What a person says of a file to import. The templates draw the fields from the file."""

import re
from typing import Any

from django import forms
from django.http import QueryDict

from snap.exchange.importing.question import Answers
from snap.exchange.reading import MEANINGS, NUMBERS, ORDERS, ROLES, Question, Reading
from snap.models import LONGEST_TITLE
from snap.text.names import name_key
from snap.web.fields import NameField

_PLAIN_OPTIONS = ("encoding", "sheet", "dates", "numbers", "partners")
_MEANS = "means-"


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


def field_of(question: Question) -> str:
    """The name of the field that answers it."""
    names = {"meanings": _MEANS + question.word, "players": "player", "kinds": "game"}
    return names.get(question.option, question.option)


class ReadingForm(forms.Form):
    columns = forms.MultipleChoiceField(choices=ROLES, required=False)
    encoding = forms.CharField(required=False, max_length=40)
    sheet = forms.CharField(required=False, strip=False, max_length=200)
    headings = forms.NullBooleanField()
    dates = forms.ChoiceField(choices=ORDERS, required=False)
    numbers = forms.ChoiceField(choices=NUMBERS, required=False)
    partners = forms.CharField(required=False, strip=False, max_length=40)
    leave_out = forms.BooleanField(required=False)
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
        words = {it: self.data[it] for it in self.data if it.startswith(_MEANS)}
        pairs = zip(said.get("name", ()), said.get("stands_for", ()), strict=False)
        return Reading(
            zone=zone,
            columns=tuple(said.get("columns", ())),
            headings=said["headings"],
            meanings={it.removeprefix(_MEANS): words[it] for it in words if words[it] in MEANINGS},
            leave_out=said["leave_out"],
            **options,
            players=tuple(filter(None, said.get("player", ()))),
            names={name_key(name): other for name, other in pairs if other != name},
            kinds=tuple(filter(None, said.get("game", ()))),
        )
