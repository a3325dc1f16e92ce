"""The animals to choose from."""

from django import template

from snap.text.looks import ANIMAL_NAMES, ANIMALS

register = template.Library()


@register.simple_tag
def animals() -> list[tuple[str, str, str]]:
    """Each one's stored name, its picture, and what it is called in the active language."""
    return [(animal, emoji, str(ANIMAL_NAMES[animal])) for animal, emoji in ANIMALS.items()]
