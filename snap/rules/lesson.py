"""Show me: Snap in four pictures, for a child who cannot read.

Each scene is drawn once and links to the next, so the lesson needs no script and no network. The
third picture is a short game, with a scene for each turn and one for a shout at that turn.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from django.utils.translation import gettext as _

from snap.rules.house import HouseRules
from snap.rules.piles import Cards, PlayingCard, cards_from

# The learner's card, then the other player's. It opens on a match, so that a first press succeeds.
# No card matches the one that it meets while the other player has yet to turn.
TURNS = [cards_from(turn) for turn in ("7h 7c", "2s 5d", "8h 3h", "4c 4d", "6d 3s", "5s 5h")]
FLIPS = cards_from("3c 8d 5h 2s")

PICTURE_PACKS = (36, 40)
PICTURES = {"2": "🚂", "3": "🍌", "4": "🚀", "5": "🌻", "6": "🎈", "7": "🍓", "8": "🌈"}

STEPS = ("deal", "flip", "shout", "win")


@dataclass(frozen=True)
class Drawing:
    """A template in `templates/rules/lesson/`, and what it shows."""

    name: str
    cards: Cards = ()
    beneath: Cards = ()
    stars: int = 0
    together: bool = False

    @property
    def same(self) -> bool:
        return len({card.rank for card in self.cards}) == 1


@dataclass(frozen=True)
class Scene:
    anchor: str  # It begins with its step.
    title: str
    words: str
    description: str  # Of the picture, for those who cannot see it.
    picture: Drawing
    on_flip: str = ""  # The scenes that the cards and the big button lead to.
    on_shout: str = ""

    @property
    def number(self) -> int:
        return STEPS.index(self.anchor.partition("-")[0]) + 1

    @property
    def back(self) -> str:
        return ("", *STEPS)[self.number - 1]

    @property
    def next(self) -> str:
        return (*STEPS, "")[self.number]


@dataclass(frozen=True)
class Lesson:
    learner: str
    other: str
    rules: HouseRules

    def scenes(self) -> list[Scene]:
        return [self._deal(), self._flip(), *self._try_it(), self._win()]

    def _deal(self) -> Scene:
        seen = _("The cards fly from the pack into two piles, for %(learner)s and %(other)s.")
        # Translators: the lesson is read aloud to a child of three. Keep it short and informal.
        words = _("One pile each, face down. No peeking!")
        return Scene("deal", _("Deal the cards"), words, self._named(seen), Drawing("deal"))

    def _flip(self) -> Scene:
        if self.rules.speed:
            title, words = _("Flip together"), _("One, two, three: everybody flips a card.")
        else:
            title, words = _("Take turns to flip"), _("One card at a time, onto your own stack.")
        seen = _("%(learner)s and %(other)s each move cards from their pile to a face-up stack.")
        picture = Drawing("flip", self._faces(FLIPS), together=self.rules.speed)
        return Scene("flip", title, words, self._named(seen), picture)

    def _try_it(self) -> Iterator[Scene]:
        anchors = ["shout", *(f"shout-{number}" for number in range(2, len(TURNS) + 1)), "win"]
        picture = Drawing("turn", self._faces(FLIPS[-2:]), together=self.rules.speed)
        for cards, (anchor, onward) in zip(TURNS, pairwise(anchors), strict=True):
            beneath = () if picture.same else picture.cards
            picture = replace(picture, cards=self._faces(cards), beneath=beneath)
            yield self._turn(anchor, picture, onward)
            picture = replace(picture, stars=picture.stars + picture.same)
            shouted = self._right if picture.same else self._wrong
            yield shouted(f"{anchor}-snap", picture, onward)

    def _turn(self, anchor: str, picture: Drawing, onward: str) -> Scene:
        mine, theirs = picture.cards
        if not picture.same:
            words = _("Not the same? Tap the cards to flip again.")
        elif self.rules.anyone_may_call:
            words = _("The first to shout takes both stacks.")
        else:
            words = _("Shout to take both stacks, unless your own flip made the match.")
        # Translators: "mine" and "theirs" are cards, such as "7 of hearts".
        seen = _("%(learner)s shows: %(mine)s. %(other)s shows: %(theirs)s.")
        scene = Scene(
            anchor,
            _("The same? Shout!"),
            words,
            self._named(seen, mine=mine, theirs=theirs),
            picture,
        )
        # A match waits for its shout, so that nobody can tap their way past the lesson.
        return replace(scene, on_flip="" if picture.same else onward, on_shout=f"{anchor}-snap")

    def _right(self, anchor: str, picture: Drawing, onward: str) -> Scene:
        title, words = _("Snap! Well done!"), _("They are yours. Tap the cards to go on.")
        seen = self._named(
            _("Both stacks go to %(learner)s. Stars: %(stars)s."), stars=picture.stars
        )
        return Scene(anchor, title, words, seen, replace(picture, name="right"), on_flip=onward)

    def _wrong(self, anchor: str, picture: Drawing, onward: str) -> Scene:
        words = {
            "pool": _("Your stack goes to the middle, where you can win it back."),
            "pay": _("Give everyone else one card, and play on."),
            "free": _("Never mind! Tap the cards and play on."),
        }[self.rules.wrong_call]
        title, seen = _("Oops, not the same"), _("The two cards shake their heads.")
        return Scene(anchor, title, words, seen, replace(picture, name="wrong"), on_flip=onward)

    def _win(self) -> Scene:
        seen = _("%(learner)s has every card and wears a crown. %(other)s claps.")
        title, words = _("Win all the cards"), _("The last player with cards is the winner.")
        return Scene("win", title, words, self._named(seen), Drawing("win"))

    def _named(self, sentence: str, **more: object) -> str:
        return sentence % {"learner": self.learner, "other": self.other, **more}

    def _faces(self, cards: Cards) -> Cards:
        """The cards as they look in the table's own pack."""
        if self.rules.pack in PICTURE_PACKS:
            return tuple(PlayingCard(PICTURES[card.rank], "") for card in cards)
        return cards
