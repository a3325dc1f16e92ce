"""The card count, as it is typed."""

import json
from collections.abc import Sequence
from functools import cached_property
from itertools import cycle
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from snap import words
from snap.forms.base import Form
from snap.forms.fields import CountField, PackField
from snap.looks import ANIMALS, COLOURS
from snap.names import isolated
from snap.reads.game import GameResult
from snap.reads.score_sheet import PlayerResult
from snap.reads.sides import Seated, Side, members_of, names_of, sides_of
from snap.rules.count import SENTENCES, Count

MOST_HANDS = 99
PLAYER = gettext_lazy("Player %(place)s")


class CountRow(NamedTuple):
    """One row of the count. `total` is what a sum such as `22+4` comes to; `names` is JSON."""

    side: Side | None
    field: forms.BoundField
    total: int | None
    names: str


class CountForm(Form):
    """The same check on first entry, on a correction and without a table. A blank is none."""

    pack = PackField()

    def __init__(
        self, data: Any, *, sides: Sequence[Side], pack: int, has_pool: bool, **options: Any
    ) -> None:
        super().__init__(data, **options)
        self.sides, self.usual_pack = sides, pack
        self.initial.setdefault("pack", pack)
        for side in sides:
            self.fields[f"cards{side.id}"] = CountField(label=side.name)
        if has_pool:
            self.fields["pool"] = CountField(label=_("Pool"))
        self.order_fields([name for name in self.fields if name != "pack"])

    @property
    def hands(self) -> list[CountRow]:
        """Each side's row, then the pool's."""
        hands = [self._hand(f"cards{side.id}", side) for side in self.sides]
        return [*hands, self._hand("pool", None)] if "pool" in self.fields else hands

    def _hand(self, name: str, side: Side | None) -> CountRow:
        field = self[name]
        is_sum = "+" in (field.data or "") and not field.errors
        names = [isolated(seat.name) for seat in side.members] if side else []
        return CountRow(side, field, self.cleaned_data[name] if is_sum else None, json.dumps(names))

    @cached_property
    def count(self) -> Count | None:
        if not self.is_valid():
            return None
        typed = self.cleaned_data
        cards = [typed[f"cards{side.id}"] or 0 for side in self.sides]
        return Count(cards, typed.get("pool") or 0, typed["pack"] or self.usual_pack)

    @cached_property
    def winners(self) -> list[Side]:
        count = self.count
        return [self.sides[seat] for seat in count.winners] if count and not count.problem else []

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
        return bool(self.winners) and (not self.is_level or "share" in self.data)

    @property
    def verdict(self) -> str:
        if not (self.count and self.winners):
            return ""
        facts = {"names": names_of(self.winners), "number": len(members_of(self.winners))}
        if self.is_level:
            return str(SENTENCES["level_on"] % {**facts, "cards": max(self.count.cards)})
        return str(SENTENCES["wins_by"] % {**facts, "margin": self.count.margin})

    @property
    def remark(self) -> str:
        """What stands under the verdict, or in its place."""
        if not self.count:
            return str(SENTENCES["mistyped" if self.errors else "nothing_typed"])
        return self.count.problem or self.count.remark

    @property
    def forgotten(self) -> str:
        """Who has no count while cards are missing, in case they are not out."""
        if not (self.blank and self.winners and self.count and self.count.missing):
            return ""
        return str(SENTENCES["blank"] % {"names": names_of(self.blank)})

    @property
    def result(self) -> GameResult:
        """The game that this count settles. Each member of a team holds the team's cards."""
        assert self.count
        results = [
            PlayerResult(member.id, side in self.winners, cards, member.side)
            for side, cards in zip(self.sides, self.count.cards, strict=True)
            for member in side.members
        ]
        pool = self.count.pool if "pool" in self.fields else None
        return GameResult(results, self.count.pack, pool)

    @property
    def words(self) -> dict[str, Any]:
        """What count.js may have to say."""
        no_pack = self.fields["pack"].error_messages["invalid"]
        return words.for_script(SENTENCES | words.LISTING | {"player": PLAYER, "no_pack": no_pack})

    def focus(self) -> None:
        """Unless there is a mistake to open on, open on the next number that is wanted."""
        if self.blank and not self.errors:
            self.fields[f"cards{self.blank[0].id}"].widget.attrs["autofocus"] = True


def numbered_sides(how_many: int) -> list[Side]:
    """`Player 1`, `Player 2` and so on, for a count with no table."""
    places = range(1, min(how_many, MOST_HANDS) + 1)
    return sides_of(
        Seated(place, PLAYER % {"place": place}, animal, colour)
        for place, animal, colour in zip(places, cycle(ANIMALS), cycle(COLOURS))
    )
