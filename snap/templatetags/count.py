"""The card count that the play page carries."""

from django import template

from snap.play.count.forms import CountForm, numbered_sides
from snap.rules.house import HouseRules

register = template.Library()


@register.simple_tag
def blank_count() -> CountForm:
    return CountForm(None, sides=numbered_sides(1), pack=HouseRules.pack, has_pool=True)
