"""What `Add earlier games` and `Move to another day` send."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from snap.history.earlier_games.reads import Batch
from snap.history.earlier_games.writes import EarlierGame
from snap.models import LONGEST_TITLE, new_key
from snap.rules.house import SNAP
from snap.web.fields import NameField
from snap.web.forms import Form
from snap.web.sent import NUMBER, ActionForm, KeyField, NumberField, PatternField, SentForm

EARLIEST = date(1900, 1, 1)
BATCH_KEY = "[A-Za-z0-9_-]{22}"
# Short enough to follow a batch's key in a game's.
PRESS_KEY = "[A-Za-z0-9_.-]{1,41}"


class DayForm(Form):
    """Today or an earlier day, in the table's zone."""

    day = forms.DateField(
        label=gettext_lazy("Which day?"),
        widget=forms.DateInput({"type": "date", "min": str(EARLIEST)}, format="%Y-%m-%d"),
        error_messages=dict.fromkeys(
            ("required", "invalid"), gettext_lazy("That isn’t a date. Type one like 2024-12-31.")
        ),
    )

    def __init__(self, data: Any, *, today: date, initial: date | None = None) -> None:
        super().__init__(data, initial={"day": initial})
        self.today = today
        self.fields["day"].widget.attrs["max"] = str(today)

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if day < EARLIEST:
            raise forms.ValidationError(self.fields["day"].error_messages["invalid"])
        if day > self.today:
            raise forms.ValidationError(
                _("That day is in the future. Choose today or an earlier day.")
            )
        return day


class SidesField(PatternField):
    """Players' ids, with a comma between sides and a dash between partners: `4-5,6-7`."""

    pattern = f"({NUMBER}([-,]{NUMBER}){{0,99}})?"

    def parse(self, text: str) -> tuple[tuple[int, ...], ...]:
        sides = tuple(tuple(map(int, side.split("-"))) for side in text.split(",") if side)
        players = sum(sides, ())
        if len(set(players)) < len(players):
            raise forms.ValidationError("unusable")
        return sides


class AddressForm(SentForm):
    """A batch as the page's address gives it. The day may be typed, so `DayForm` reads that."""

    batch = PatternField(BATCH_KEY, required=False)
    kind = NameField(label="", longest=LONGEST_TITLE)
    sides = SidesField(required=False)
    session = NumberField(required=False)

    @classmethod
    def asked_for(cls, sent: Mapping[str, Any], day: date) -> Batch:
        given = cls.read(sent)
        key = given.get("batch") or new_key()
        return Batch(key, day, given["kind"], given.get("sides", ()), given.get("session"))


class PreviousBatchForm(SentForm):
    previous = PatternField(BATCH_KEY, required=False)


class BatchForm(AddressForm):
    """A batch as a press gives it, whole."""

    batch = PatternField(BATCH_KEY)
    day = forms.DateField(input_formats=["%Y-%m-%d"])
    sides = SidesField()

    def clean(self) -> None:
        if self.cleaned_data.get("day", EARLIEST) < EARLIEST:
            self.add_error("day", "unusable")
        if len(self.cleaned_data.get("sides", ())) < 2:
            self.add_error("sides", "unusable")

    @classmethod
    def pressed_in(cls, sent: Mapping[str, Any]) -> Batch:
        given = cls.read(sent)
        kind = given["kind"] or SNAP
        return Batch(given["batch"], given["day"], kind, given["sides"], given.get("session"))


class AddGameForm(ActionForm):
    key = KeyField(PRESS_KEY, required=False)
    nonce = PatternField(BATCH_KEY, required=False)
    winner = PatternField(f"{NUMBER}|draw")

    def pressed(self) -> str:
        return str(self.cleaned_data["winner"])

    @classmethod
    def game(cls, sent: Mapping[str, Any]) -> EarlierGame:
        given = cls.read(sent)
        winner = None if given["winner"] == "draw" else int(given["winner"])
        return EarlierGame(given["key"], winner, may_bounce="key" not in sent)


class UndoAddedForm(ActionForm):
    """`game` is the key of the press that added it."""

    button = "undo"

    game = PatternField(PRESS_KEY)
