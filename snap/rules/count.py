"""The card count that settles a game which ends early. count-rules.js repeats it for phones."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from snap.rules.house import LARGEST_PACK

LONGEST_SUM = 100

# The script is sent these with the page.
SENTENCES: dict[str, Any] = {
    "negative": _("A count can’t be less than 0."),
    "not_a_number": _("Type a whole number, or a sum such as 22+4."),
    "too_large": _("A count can’t be more than %(most)s."),
    "mistyped": _("One of the numbers needs another look."),
    "nothing_typed": _("Type how many cards each player holds."),
    "over_the_pack": _(
        "That makes %(total)s cards, but the pack has %(pack)s."
        " Which is wrong: a count, or the size of the pack?"
    ),
    # Translators: the plural is for a team. The margin is a number of cards.
    "wins_by": ngettext_lazy(
        "%(names)s wins by %(margin)s", "%(names)s win by %(margin)s", "number"
    ),
    "level_on": _("%(names)s are level on %(cards)s"),
    "all_there": _("All %(pack)s cards are accounted for."),
    "missing": ngettext_lazy(
        "%(missing)s of the %(pack)s cards is missing.",
        "%(missing)s of the %(pack)s cards are missing.",
        "number",
    ),
    "blank": _("A blank counts as no cards."),
    "fewest_first": _("Start with the smallest"),
    "how_to_count": _("Pile plus stack. A sum like 22+4 is fine."),
    # Translators: the plural is for several people.
    "count_next": ngettext_lazy(
        "Now count %(names)s’s cards", "Now count the cards of %(names)s", "number"
    ),
    "still_to_count": ngettext_lazy(
        "%(left)s of the %(pack)s is still to count.",
        "%(left)s of the %(pack)s are still to count.",
        "number",
    ),
    "wins_anyway": ngettext_lazy("%(names)s wins", "%(names)s win", "number"),
    "out_of_reach": ngettext_lazy(
        "The %(left)s card left can’t change that.",
        "The %(left)s cards left can’t change that.",
        "number",
    ),
    "has_the_rest": ngettext_lazy(
        "%(names)s has the rest: %(left)s", "%(names)s have the rest: %(left)s", "number"
    ),
    # Translators: no cards.
    "has_none": ngettext_lazy("%(names)s has none", "%(names)s have none", "number"),
    # Translators: beside a number of cards that was worked out, not counted. Short.
    "the_rest": _("the rest"),
    "full_pack": _("That assumes a full pack of %(pack)s."),
    "full_pack_empty_pool": _("That assumes a full pack of %(pack)s, with none in the pool."),
    "full_pack_and_pool": _("That assumes a full pack of %(pack)s, with %(pool)s in the pool."),
}


def read_count(text: str) -> int:
    """A number, or a sum such as `22+4` for pile plus stack. Raises ValueError with the cause."""
    plain = unicodedata.normalize("NFKC", text[:LONGEST_SUM]).strip()
    if re.match(r"[-−–]\s*\d", plain):
        raise ValueError(SENTENCES["negative"])
    # A plus at the end is a sum still being typed.
    terms = [term.strip() for term in plain.removesuffix("+").split("+")]
    if not all(term.isdecimal() for term in terms):
        raise ValueError(SENTENCES["not_a_number"])
    cards = sum(map(int, terms))
    if cards > LARGEST_PACK or len(text) > LONGEST_SUM:
        raise ValueError(SENTENCES["too_large"] % {"most": LARGEST_PACK})
    return cards


@dataclass(frozen=True)
class Count:
    """Each side's pile plus stack, in seat order. The pool's cards are nobody's."""

    cards: Sequence[int]
    pool: int
    pack: int

    @property
    def winners(self) -> list[int]:
        """The seats with the highest count. Several share the win, or play on."""
        return [seat for seat, count in enumerate(self.cards) if count == max(self.cards) > 0]

    @property
    def margin(self) -> int:
        first, second = [*sorted(self.cards, reverse=True), 0, 0][:2]
        return first - second

    @property
    def total(self) -> int:
        return sum(self.cards) + self.pool

    @property
    def missing(self) -> int:
        return self.pack - self.total

    @property
    def problem(self) -> str:
        """Why this count cannot settle a game, if it cannot."""
        if self.missing < 0:
            return str(SENTENCES["over_the_pack"] % {"total": self.total, "pack": self.pack})
        return "" if self.winners else str(SENTENCES["nothing_typed"])

    @property
    def remark(self) -> str:
        """Whether the cards add up. Packs lose cards, so missing ones change nothing."""
        facts = {"missing": self.missing, "number": self.missing, "pack": self.pack}
        return str(SENTENCES["missing" if self.missing else "all_there"] % facts)


@dataclass(frozen=True)
class CountSoFar:
    """A count while it is being typed: what is certain already, and what is still wanted.

    `typed` has None for a side with no number, as has the seat `rest`, which is said to hold
    every card that is nowhere else. `pool` is None in a game that has no pool.
    """

    typed: Sequence[int | None]
    pool: int | None
    pack: int
    rest: int | None = None

    @property
    def left(self) -> int:
        """How many cards nobody has counted."""
        return self.pack - sum(filter(None, [*self.typed, self.pool]))

    @property
    def count(self) -> Count:
        """What would be recorded now, when a blank means none."""
        cards = [number or 0 for number in self.typed]
        if self.rest is not None:
            cards[self.rest] = max(self.left, 0)
        return Count(cards, self.pool or 0, self.pack)

    @property
    def wanted(self) -> list[int]:
        """The seats that have no number, while there are cards left for them to hold."""
        blank = (seat for seat, number in enumerate(self.typed) if number is None)
        return [seat for seat in blank if seat != self.rest and self.left > 0]

    @property
    def could_be_caught(self) -> bool:
        """Whether the cards left are enough to equal the highest number typed."""
        return self.left >= max(number or 0 for number in self.typed)

    @property
    def is_certain(self) -> bool:
        """Whether no number that is still wanted could change who wins."""
        return not (self.count.problem or (self.wanted and self.could_be_caught))

    @property
    def last_side(self) -> int | None:
        """The one seat that is still wanted, which may be given the rest or none."""
        return self.wanted[0] if len(self.wanted) == 1 and self.rest is None else None

    @property
    def sentences(self) -> tuple[str, str]:
        """The headline, if there is one, and the remark under it, as keys of `SENTENCES`."""
        count = self.count
        if count.missing < 0:
            return "", "over_the_pack"
        if self.rest is None and all(number is None for number in self.typed):
            return "fewest_first", "how_to_count"
        if self.wanted and self.could_be_caught:
            return "count_next", "still_to_count"
        if not count.winners:
            return "", "nothing_typed"
        level = len(count.winners) > 1
        if self.wanted:
            return "level_on" if level else "wins_anyway", "out_of_reach"
        return "level_on" if level else "wins_by", self._how_it_adds_up

    @property
    def _how_it_adds_up(self) -> str:
        if self.rest is None:
            return "missing" if self.left else "all_there"
        if self.pool is None:
            return "full_pack"
        return "full_pack_and_pool" if self.pool else "full_pack_empty_pool"
