"""The card count that settles a game which ends early."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from snap.rules.house import LARGEST_PACK


def read_count(text: str) -> int:
    """A number, or a sum such as `22+4` for pile plus stack. Raises ValueError with the cause."""
    text = unicodedata.normalize("NFKC", text).strip()
    if re.match(r"[-−–]\s*\d", text):
        raise ValueError("A count can’t be less than 0.")
    # A plus at the end is a sum still being typed.
    terms = [term.strip() for term in text.removesuffix("+").split("+")]
    if not all(term.isdecimal() for term in terms):
        raise ValueError("Type a whole number, or a sum such as 22+4.")
    if any(len(term) > 9 for term in terms) or sum(map(int, terms)) > LARGEST_PACK:
        raise ValueError(f"A count can’t be more than {LARGEST_PACK}.")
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
        first, second, *_ = [*sorted(self.cards, reverse=True), 0, 0]
        return first - second

    @property
    def total(self) -> int:
        return sum(self.cards) + self.pool

    @property
    def problem(self) -> str:
        """Why this count cannot settle a game, if it cannot."""
        if self.total > self.pack:
            return (
                f"That makes {self.total} cards, but the pack has {self.pack}."
                " Which is wrong: a count, or the size of the pack?"
            )
        return "" if self.winners else "Type how many cards each player holds."

    @property
    def remark(self) -> str:
        """Whether the cards add up. Packs lose cards, so missing ones change nothing."""
        missing = self.pack - self.total
        if missing == 0:
            return f"All {self.pack} cards are accounted for."
        verb = "is" if missing == 1 else "are"
        return f"{missing} of the {self.pack} cards {verb} missing."
