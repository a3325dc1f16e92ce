"""The animals and colours by which a child who cannot read finds their own card."""

from collections.abc import Collection, Iterable

from django.utils.translation import gettext_lazy as _

# Both lists are stored by name in databases and exports: add to them, never rename one.
ANIMALS = {
    "fox": "🦊",
    "whale": "🐳",
    "frog": "🐸",
    "owl": "🦉",
    "panda": "🐼",
    "lion": "🦁",
    "penguin": "🐧",
    "rabbit": "🐰",
    "octopus": "🐙",
    "koala": "🐨",
    "pig": "🐷",
    "tiger": "🐯",
    "unicorn": "🦄",
    "dinosaur": "🦖",
    "cat": "🐱",
    "dog": "🐶",
    "monkey": "🐵",
    "bear": "🐻",
    "turtle": "🐢",
    "bee": "🐝",
}

# Look-alike hues differ in lightness, for colour-blind players. `base.css` has the values.
COLOURS = (
    "red",
    "blue",
    "green",
    "purple",
    "yellow",
    "teal",
    "pink",
    "brown",
    "sky",
    "plum",
    "orange",
    "slate",
)

ANIMAL_NAMES = {
    "fox": _("Fox"),
    "whale": _("Whale"),
    "frog": _("Frog"),
    "owl": _("Owl"),
    "panda": _("Panda"),
    "lion": _("Lion"),
    "penguin": _("Penguin"),
    "rabbit": _("Rabbit"),
    "octopus": _("Octopus"),
    "koala": _("Koala"),
    "pig": _("Pig"),
    "tiger": _("Tiger"),
    "unicorn": _("Unicorn"),
    "dinosaur": _("Dinosaur"),
    "cat": _("Cat"),
    "dog": _("Dog"),
    "monkey": _("Monkey"),
    "bear": _("Bear"),
    "turtle": _("Turtle"),
    "bee": _("Bee"),
}
COLOUR_NAMES = {
    "red": _("Red"),
    "blue": _("Blue"),
    "green": _("Green"),
    "purple": _("Purple"),
    "yellow": _("Yellow"),
    "teal": _("Teal"),
    "pink": _("Pink"),
    "brown": _("Brown"),
    "sky": _("Sky"),
    "plum": _("Plum"),
    "orange": _("Orange"),
    "slate": _("Slate"),
}


def least_used(choices: Iterable[str], taken: Collection[str]) -> str:
    """The first choice that nobody has, or else the one that fewest have."""
    return min(choices, key=list(taken).count)
