"""The animals and colours by which a child who cannot read finds their own card."""

from collections.abc import Collection, Iterable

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


def least_used(choices: Iterable[str], taken: Collection[str]) -> str:
    """The first choice that nobody has, or else the one that fewest have."""
    return min(choices, key=list(taken).count)
