"""The card count that settles a game which ends early."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from snap.rules.house import LARGEST_PACK


def read_count(text: str) -> int:
    """A number, or a sum such as `22+4` for pile plus stack. Raises ValueError with the cause."""
    text = unicodedata.normalize("NFKC", text).strip()
    if re.match(r"[-−–]\s*\d", text):
        raise ValueError(_("A count can’t be less than 0."))
    # A plus at the end is a sum still being typed.
    terms = [term.strip() for term in text.removesuffix("+").split("+")]
    if not all(term.isdecimal() for term in terms):
        raise ValueError(_("Type a whole number, or a sum such as 22+4."))
    if any(len(term) > 9 for term in terms) or sum(map(int, terms)) > LARGEST_PACK:
        raise ValueError(_("A count can’t be more than %(most)s.") % {"most": LARGEST_PACK})
    return sum(map(int, terms))


@dataclass(frozen=True)
class Count:
    """Each player's pile plus stack, in seat order. The pool's cards are nobody's."""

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
    def problem(self) -> str:
        """Why this count cannot settle a game, if it cannot."""
        if self.total > self.pack:
            return _(
                "That makes %(total)s cards, but the pack has %(pack)s."
                " Which is wrong: a count, or the size of the pack?"
            ) % {"total": self.total, "pack": self.pack}
        return "" if self.winners else _("Type how many cards each player holds.")

    @property
    def remark(self) -> str:
        """Whether the cards add up. Packs lose cards, so missing ones change nothing."""
        missing = self.pack - self.total
        if missing == 0:
            return _("All %(pack)s cards are accounted for.") % {"pack": self.pack}
        return ngettext(
            "%(missing)s of the %(pack)s cards is missing.",
            "%(missing)s of the %(pack)s cards are missing.",
            missing,
        ) % {"missing": missing, "pack": self.pack}
