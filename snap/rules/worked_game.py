"""The game that the rules page walks through. Every number in it comes from these moves."""

from dataclasses import dataclass
from functools import reduce
from types import SimpleNamespace

from django.utils.translation import gettext as _

from snap.rules import files, pages
from snap.rules.files import cache_per_language
from snap.rules.piles import PACK, Call, Cards, Flip, Hand, Move, Position, cards_from

ALICE, BEN, CARA = SEATS = range(3)

# The top of the pack, which is also the order in which its cards are turned.
TOP = cards_from("3c Jd 9s Qh 2s 5d 8d Ac 10h 4s 7h 2d 7c 6s 8c 5h 3d Ah 9d Kc Qs Kh")

# One entry for each step of the story in `worked-game.md`.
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
class HandAtStep:
    """A player's cards after a step."""

    name: str
    hand: Hand
    change: int
    matches: bool

    def __str__(self) -> str:
        pile, stack = self.hand.pile, self.hand.stack
        facts = {"name": self.name, "down": len(pile), "up": len(stack), "total": self.hand.total}
        if not stack:
            return _("%(name)s: %(down)s face down, %(up)s face up, %(total)s in all.") % facts
        return _(
            "%(name)s: %(down)s face down, %(up)s face up showing the %(card)s, %(total)s in all."
        ) % (facts | {"card": stack[0]})


@dataclass(frozen=True)
class Step:
    html: str
    hands: list[HandAtStep]
    position: Position

    @property
    def description(self) -> str:
        """The picture, for those who cannot see it."""
        if cards := self.position.pool:
            facts = {"cards": len(cards), "card": cards[0]}
            pool = _("Pool: %(cards)s, showing the %(card)s.") % facts
        else:
            pool = _("The pool is empty.")
        return " ".join([*map(str, self.hands), pool])


def deal() -> Position:
    return Position.dealt([*TOP, *(card for card in PACK if card not in TOP)], len(SEATS))


@cache_per_language
def steps() -> list[Step]:
    players, *story = (
        line.split(maxsplit=1)[1] for line in files.lines("worked-game") if line.strip()
    )
    names = [name.strip() for name in players.split(",")]
    told, before = [], deal()
    for line, moves in zip(story, MOVES, strict=True):
        now = reduce(Position.after, moves, before)
        matched = now.matching + now.matching_pool
        hands = [
            HandAtStep(name, hand, hand.total - before.hands[seat].total, seat in matched)
            for seat, (name, hand) in enumerate(zip(names, now.hands, strict=True))
        ]
        words = line.format(
            turns=len(moves),
            pool=SimpleNamespace(showing=_showing(now.pool)),
            **{shown.name: _facts(shown) for shown in hands},
        )
        told.append(Step(pages.MARKDOWN.render(words), hands, now))
        before = now
    return told


def _facts(shown: HandAtStep) -> SimpleNamespace:
    """What the story may say of a player, as in `{Alice.pile}`."""
    return SimpleNamespace(
        pile=len(shown.hand.pile),
        stack=len(shown.hand.stack),
        total=shown.hand.total,
        showing=_showing(shown.hand.stack),
        won=shown.change,
        lost=-shown.change,
    )


def _showing(cards: Cards) -> str:
    return cards[0].rank_name if cards else ""
