"""The card count, as it is typed."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import cycle
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from snap.play.count.fields import CountField, PackField
from snap.play.count.verdict import Verdict, verdict_on
from snap.rules.count import SENTENCES, Count
from snap.rules.house import HouseRules
from snap.score.game import PlayerResult
from snap.sheets.game import GameResult
from snap.sheets.sides import Seated, Side, sides_of
from snap.text import words
from snap.text.looks import ANIMALS, COLOURS
from snap.text.names import isolated
from snap.web.forms import Form

MOST_HANDS = 99
PLAYER = gettext_lazy("Player %(place)s")


class CountRow(NamedTuple):
    """One row of the count. `note` is a sum's total, or says "the rest". `names` is JSON."""

    side: Side | None
    field: forms.BoundField
    note: str
    names: str


class CountForm(Form):
    """The same check on first entry, on a correction and without a table.

    A blank side was not counted. The form names winners only once no blank could change them.

    A button named `check` records nothing, and as `rest:<id>` or `none:<id>` it fills in that
    side. The hidden `rest` is `<id>:<cards>`: the side follows the other numbers for as long as
    its field still reads `<cards>`.
    """

    pack = PackField()

    def __init__(
        self, data: Any, *, sides: Sequence[Side], pack: int, has_pool: bool, **options: Any
    ) -> None:
        super().__init__(None if data is None else data.copy(), **options)
        self.sides, self.usual_pack = sides, pack
        self.initial.setdefault("pack", pack)
        for side in sides:
            self.fields[f"cards{side.id}"] = CountField(label=side.name)
        if has_pool:
            self.fields["pool"] = CountField(label=_("Pool"))
        self.order_fields([name for name in self.fields if name != "pack"])
        self.rest_seat = next((n for n, side in enumerate(sides) if self._has_the_rest(side)), None)
        for side in sides:
            if self.data.get("check") == f"none:{side.id}":
                self.data[f"cards{side.id}"] = "0"  # type: ignore[index]

    def _has_the_rest(self, side: Side) -> bool:
        unchanged = self.data.get("rest") == f"{side.id}:{self.data.get(f'cards{side.id}')}"
        return unchanged or self.data.get("check") == f"rest:{side.id}"

    def clean(self) -> None:
        """Work out the rest, and show it in its side's field."""
        if self.rest_seat is not None and not self.errors:
            name = f"cards{self.sides[self.rest_seat].id}"
            cards = self._read(self.cleaned_data).cards[self.rest_seat]
            self.data[name] = "" if cards is None else str(cards)  # type: ignore[index]

    def _read(self, numbers: Mapping[str, Any]) -> Count:
        typed = [numbers.get(f"cards{side.id}") for side in self.sides]
        if self.rest_seat is not None:
            typed[self.rest_seat] = None
        pool = numbers.get("pool") or 0 if "pool" in self.fields else None
        return Count(typed, pool, numbers["pack"] or self.usual_pack, self.rest_seat)

    @cached_property
    def count(self) -> Count | None:
        """None if a number is mistyped."""
        if self.errors:
            return None
        return self._read(self.cleaned_data if self.is_bound else self.initial)

    @cached_property
    def winners(self) -> list[Side]:
        return [self.sides[seat] for seat in self.count.winners] if self.count else []

    @property
    def problem(self) -> str:
        """Why there are no winners."""
        if self.is_blank:
            return str(SENTENCES["nothing_typed"])
        if self.count and self.count.wanted:
            return _("The cards still to count could change who wins. Count them, or type 0.")
        return self.verdict.remark

    @property
    def blank(self) -> list[Side]:
        return [side for side in self.sides if self[f"cards{side.id}"].value() in (None, "")]

    @property
    def is_blank(self) -> bool:
        return len(self.blank) == len(self.sides)

    @property
    def is_level(self) -> bool:
        return len(self.winners) > 1

    @property
    def is_settled(self) -> bool:
        """It names one winner, or the table has agreed to share the win."""
        return len(self.winners) == 1 or (self.is_level and "share" in self.data)

    @cached_property
    def hands(self) -> list[CountRow]:
        """Each side's row, then the pool's."""
        hands = [self._hand(f"cards{side.id}", side) for side in self.sides]
        if self.rest_seat is not None:
            hands[self.rest_seat] = hands[self.rest_seat]._replace(note=SENTENCES["the_rest"])
        return [*hands, self._hand("pool", None)] if "pool" in self.fields else hands

    def _hand(self, name: str, side: Side | None) -> CountRow:
        field = self[name]
        is_sum = not field.errors and "+" in (field.data or "")
        names = [isolated(seat.name) for seat in side.members] if side else []
        note = f"= {self.cleaned_data[name]}" if is_sum else ""
        return CountRow(side, field, note, json.dumps(names))

    @property
    def rest(self) -> str:
        """The value of the hidden field."""
        if self.rest_seat is None:
            return ""
        row = self.hands[self.rest_seat]
        return f"{self.sides[self.rest_seat].id}:{row.field.value()}"

    @cached_property
    def verdict(self) -> Verdict:
        return verdict_on(self.count, self.sides)

    @property
    def result(self) -> GameResult:
        """The game that this count settles. Each member of a team holds the team's cards."""
        assert self.count
        results = [
            PlayerResult(member.id, side in self.winners, cards, member.side)
            for side, cards in zip(self.sides, self.count.cards, strict=True)
            for member in side.members
        ]
        return GameResult(results, self.count.pack, self.cleaned_data.get("pool"))

    @property
    def words(self) -> dict[str, Any]:
        """What count.js may have to say."""
        no_pack = self.fields["pack"].error_messages["invalid"]
        return words.for_script(SENTENCES | words.LISTING | {"player": PLAYER, "no_pack": no_pack})

    def focus(self) -> None:
        """Unless there is a mistake to open on, open on the next number that is wanted."""
        if not self.errors and self.blank:
            self.fields[f"cards{self.blank[0].id}"].widget.attrs["autofocus"] = True


class CountAloneForm(CountForm):
    """With no table nobody knows how many played, so there is always a field for one more."""

    def __init__(self, data: Any) -> None:
        sent = data or {}
        places = range(1, MOST_HANDS + 1)
        offered = sent.get("check", "").partition(":")[2]
        self.players = max([2, *(n for n in places if sent.get(f"cards{n}") or offered == str(n))])
        sides = numbered_sides(self.players + 1)
        super().__init__(data, sides=sides, pack=HouseRules.pack, has_pool=True)

    def _read(self, numbers: Mapping[str, Any]) -> Count:
        """The spare field is asked for only if it is the last blank, and could change who wins."""
        with_spare = super()._read(numbers)
        without = replace(with_spare, typed=with_spare.typed[: self.players])
        # A last player who has none is also the answer that there is nobody else.
        in_doubt = without.typed[-1] and None not in without.typed and without.could_be_caught
        return with_spare if in_doubt else without


def numbered_sides(how_many: int) -> list[Side]:
    """`Player 1`, `Player 2` and so on, for a count with no table."""
    places = range(1, min(how_many, MOST_HANDS) + 1)
    return sides_of(
        Seated(place, PLAYER % {"place": place}, animal, colour)
        for place, animal, colour in zip(places, cycle(ANIMALS), cycle(COLOURS))
    )
