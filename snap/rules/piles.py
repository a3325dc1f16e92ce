"""Where the cards are in a game of Snap with a pool, and how each move shifts them.

Every run of cards is a tuple with its top card first.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.translation import pgettext, pgettext_lazy

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_NAMES = {
    "A": pgettext_lazy("card", "ace"),
    "J": pgettext_lazy("card", "jack"),
    "Q": pgettext_lazy("card", "queen"),
    "K": pgettext_lazy("card", "king"),
}
CORNERS = {
    "J": pgettext_lazy("the letter printed on a jack", "J"),
    "Q": pgettext_lazy("the letter printed on a queen", "Q"),
    "K": pgettext_lazy("the letter printed on a king", "K"),
}
SUITS = {
    "clubs": pgettext_lazy("suit", "clubs"),
    "diamonds": pgettext_lazy("suit", "diamonds"),
    "hearts": pgettext_lazy("suit", "hearts"),
    "spades": pgettext_lazy("suit", "spades"),
}


class PlayingCard(NamedTuple):
    """In a picture pack, a card's rank is its picture and it has no suit."""

    rank: str
    suit: str

    def __str__(self) -> str:
        if not self.suit:
            return self.rank
        names = {"rank": self.rank_name, "suit": SUITS[self.suit]}
        return pgettext("card", "%(rank)s of %(suit)s") % names

    @property
    def rank_name(self) -> str:
        return str(RANK_NAMES.get(self.rank, self.rank))


Cards = tuple[PlayingCard, ...]
PACK = tuple(PlayingCard(rank, suit) for suit in SUITS for rank in RANKS)


def cards_from(shorthand: str) -> Cards:
    """`7h Kc` is the 7 of hearts and the king of clubs."""
    suits = {suit[0]: suit for suit in SUITS}
    return tuple(PlayingCard(card[:-1], suits[card[-1]]) for card in shorthand.split())


@dataclass(frozen=True)
class Hand:
    """One player's face-down pile and face-up stack."""

    pile: Cards
    stack: Cards = ()

    @property
    def total(self) -> int:
        return len(self.pile) + len(self.stack)


@dataclass(frozen=True)
class Flip:
    """Whoever is next turns a card."""


@dataclass(frozen=True)
class Call:
    """The first voice: a seat shouts "Snap!", or "Snap pool!"."""

    seat: int
    pool: bool = False


Move = Flip | Call


@dataclass(frozen=True)
class Position:
    hands: tuple[Hand, ...]
    pool: Cards = ()
    last_turner: int = -1

    @classmethod
    def dealt(cls, pack: Sequence[PlayingCard], players: int) -> "Position":
        return cls(tuple(Hand(tuple(pack[seat::players])) for seat in range(players)))

    @property
    def matching(self) -> list[int]:
        """The seats of the first two stacks that show one rank, if any do."""
        for hand in self.hands:
            if len(seats := self._showing(hand.stack)) > 1:
                return seats[:2]
        return []

    @property
    def matching_pool(self) -> list[int]:
        return self._showing(self.pool)

    def after(self, move: Move) -> "Position":
        if isinstance(move, Flip):
            return self._flip()
        if not self.hands[move.seat].total:
            return self  # A player who is out has no say.
        if move.pool and self.matching_pool:
            return replace(self, pool=())._win(move.seat, self.pool)
        if not move.pool and self.matching:
            position = self
            for seat in self.matching:
                position = position._with(seat, stack=())._win(move.seat, self.hands[seat].stack)
            return position
        pool = self.hands[move.seat].stack + self.pool
        return replace(self._with(move.seat, stack=()), pool=pool)

    def _flip(self) -> "Position":
        for step in range(1, len(self.hands) + 1):
            seat = (self.last_turner + step) % len(self.hands)
            hand = self.hands[seat]
            if hand.total:
                pile, stack = (hand.pile, hand.stack) if hand.pile else (hand.stack[::-1], ())
                turned = self._with(seat, pile=pile[1:], stack=pile[:1] + stack)
                return replace(turned, last_turner=seat)
        return self

    def _showing(self, cards: Cards) -> list[int]:
        """The seats whose stacks show the same rank as the top of these cards."""
        return [
            seat
            for seat, hand in enumerate(self.hands)
            if cards and hand.stack and hand.stack[0].rank == cards[0].rank
        ]

    def _win(self, seat: int, cards: Cards) -> "Position":
        return self._with(seat, pile=self.hands[seat].pile + cards[::-1])

    def _with(self, seat: int, **cards: Cards) -> "Position":
        hands = list(self.hands)
        hands[seat] = replace(hands[seat], **cards)
        return replace(self, hands=tuple(hands))
