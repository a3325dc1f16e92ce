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
    # Translators: for four or more, who are too many to name.
    "many_level": ngettext_lazy(
        "%(count)s player is level on %(cards)s",
        "%(count)s players are level on %(cards)s",
        "number",
    ),
    "fewest_first": _("Start with the smallest"),
    "how_to_count": _("Pile plus stack. A sum like 22+4 is fine."),
    # Translators: the plural is for a team.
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
    """A count as far as it has gone: what is certain already, and what is still wanted.

    `typed` has each side's pile plus stack, in seat order, or None for a side with no number. The
    seat `rest` has None too, and is said to hold every card that is nowhere else. The `pool` is
    nobody's, and is None in a game that has no pool.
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
    def cards(self) -> list[int | None]:
        """What each side is known to hold. The rest is known once every other side is."""
        cards = list(self.typed)
        if self.rest is not None and cards.count(None) == 1:
            cards[self.rest] = max(self.left, 0)
        return cards

    @property
    def most(self) -> int:
        return max(filter(None, self.cards), default=0)

    @property
    def margin(self) -> int:
        first, second = [*sorted(filter(None, self.cards), reverse=True), 0, 0][:2]
        return first - second

    @property
    def wanted(self) -> list[int]:
        """The seats that have no number, while there are cards left for them to hold."""
        blank = (seat for seat, number in enumerate(self.typed) if number is None)
        return [seat for seat in blank if seat != self.rest and self.left > 0]

    @property
    def could_be_caught(self) -> bool:
        """Whether the cards left are enough to equal the highest number."""
        return self.left >= self.most

    @property
    def winners(self) -> list[int]:
        """The seats with the most cards, once no number that is still wanted could change that.

        Packs lose cards, so missing ones change nothing. Several winners share, or play on.
        """
        if self.left < 0 or (self.wanted and self.could_be_caught):
            return []
        return [seat for seat, cards in enumerate(self.cards) if cards and cards == self.most]

    @property
    def last_side(self) -> int | None:
        """The one seat that is still wanted, which may be given the rest or none."""
        return self.wanted[0] if len(self.wanted) == 1 and self.rest is None else None

    @property
    def sentences(self) -> tuple[str, str]:
        """The headline, if there is one, and the remark under it, as keys of `SENTENCES`."""
        if self.left < 0:
            return "", "over_the_pack"
        if self.rest is None and all(number is None for number in self.typed):
            return "fewest_first", "how_to_count"
        if not self.winners:
            return ("count_next", "still_to_count") if self.wanted else ("", "nothing_typed")
        level = len(self.winners) > 1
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
