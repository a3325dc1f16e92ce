"""The game that the rules page walks through. Every number in it comes from these moves."""

from dataclasses import dataclass
from functools import cache, reduce
from types import SimpleNamespace

from snap.rules import pages
from snap.rules.piles import PACK, SUITS, Call, Card, Cards, Flip, Hand, Move, Position

PLAYERS = ("Alice", "Ben", "Cara")
ALICE, BEN, CARA = range(3)

# The top of the pack, which is also the order in which its cards are turned.
TOP = "3c Jd 9s Qh 2s 5d 8d Ac 10h 4s 7h 2d 7c 6s 8c 5h 3d Ah 9d Kc Qs Kh"

# One entry for each line of `text/worked-game.md`.
MOVES: tuple[list[Move], ...] = (
    [],
    [Flip()] * 12,
    [Flip()],
    [Call(CARA)],
    [Flip()] * 8,
    [Call(BEN)],
    [Flip()],
    [Call(ALICE, pool=True)],
)


@dataclass(frozen=True)
class Place:
    """A player's cards after a step."""

    name: str
    hand: Hand
    change: int
    matches: bool


@dataclass(frozen=True)
class Step:
    html: str
    places: list[Place]
    position: Position


def deal() -> Position:
    suits = {suit[0]: suit for suit in SUITS}
    top = [Card(card[:-1], suits[card[-1]]) for card in TOP.split()]
    return Position.dealt([*top, *(card for card in PACK if card not in top)], len(PLAYERS))


@cache
def steps() -> list[Step]:
    story = [line.split(maxsplit=1)[1] for line in pages.source("worked-game") if line.strip()]
    told, before = [], deal()
    for line, moves in zip(story, MOVES, strict=True):
        now = reduce(Position.after, moves, before)
        matched = now.matching + now.matching_pool
        places = [
            Place(name, hand, hand.total - before.hands[seat].total, seat in matched)
            for seat, (name, hand) in enumerate(zip(PLAYERS, now.hands, strict=True))
        ]
        words = line.format(
            turns=len(moves),
            pool=SimpleNamespace(showing=_showing(now.pool)),
            **{place.name: _facts(place) for place in places},
        )
        told.append(Step(pages.MARKDOWN.render(words), places, now))
        before = now
    return told


def _facts(place: Place) -> SimpleNamespace:
    """What the story may say of a player, as in `{Alice.pile}`."""
    return SimpleNamespace(
        pile=len(place.hand.pile),
        stack=len(place.hand.stack),
        total=place.hand.total,
        showing=_showing(place.hand.stack),
        won=place.change,
        lost=-place.change,
    )


def _showing(cards: Cards) -> str:
    return cards[0].rank_name if cards else "nothing"
