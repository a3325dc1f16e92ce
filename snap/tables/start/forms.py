"""The start page's players: a name and an animal each."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from snap.play.sessions.sessions import MOST_PLAYERS
from snap.tables.start.writes import Entrant
from snap.text.looks import ANIMAL_NAMES, ANIMALS, COLOURS
from snap.text.names import name_key
from snap.web.fields import LongSelect, NameField
from snap.web.forms import Form

ROWS = dict(zip(range(1, MOST_PLAYERS + 1), ANIMALS, strict=False))


class NamesForm(Form):
    def __init__(self, data: Any) -> None:
        super().__init__(data)
        for row, animal in ROWS.items():
            number = {"number": row}
            name = self.fields[f"player{row}"] = NameField(label=_("Player %(number)s") % number)
            optional = _("Player %(number)s (optional)") % number
            name.widget.attrs["placeholder"] = optional if row > 2 else name.label
            self.fields[f"animal{row}"] = forms.ChoiceField(
                choices=ANIMALS,
                initial=animal,
                required=False,
                widget=LongSelect({"aria-label": _("Animal %(number)s") % number}),
            )
        # A row that was never on the page keeps its own animal when the form comes back.
        if data is not None:
            self.data = {name: field.initial for name, field in self.fields.items()} | data.dict()

    def clean(self) -> None:
        self.entrants: dict[int, Entrant] = {}
        if self.errors:
            return
        too_few = sum(bool(self.cleaned_data[f"player{row}"]) for row in ROWS) < 2
        for row, usual in ROWS.items():
            others = self.entrants.values()
            animal = self.cleaned_data[f"animal{row}"] or usual
            picked = animal != self._given(row) and animal not in [other.animal for other in others]
            name = self.cleaned_data[f"player{row}"]
            if not name and row <= 2 and (too_few or picked):
                name = str(ANIMAL_NAMES[animal])
            if name_key(name) in [name_key(other.name) for other in others]:
                message = _("Two players are called %(name)s. Add an initial to one.")
                self.add_error(f"player{row}", message % {"name": name})
            elif name:
                self.entrants[row] = Entrant(name, animal, picked)

    def labels(self) -> dict[int, str]:
        return {
            row: str(self[f"player{row}"].value() or self[f"player{row}"].label) for row in ROWS
        }

    def rows(self) -> Iterator[dict[str, Any]]:
        for row, colour in zip(ROWS, COLOURS, strict=True):
            yield {
                "number": row,
                "name": self[f"player{row}"],
                "animal": self[f"animal{row}"],
                "given": self._given(row),
                "colour": colour,
            }

    def filled_rows(self) -> list[int]:
        return [row for row in ROWS if self[f"player{row}"].value()]

    def rows_needed(self) -> int:
        """Those that are filled in, and one more."""
        return 1 + max([2, *self.filled_rows()])

    def _given(self, row: int) -> str:
        """The animal that the page dealt to a row. Any other was picked by a person."""
        return str(self.data.get(f"given{row}", ROWS[row]))
