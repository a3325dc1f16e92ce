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
    "blank": _("Nothing is typed for %(names)s."),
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
