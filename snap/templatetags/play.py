"""Tags for the play page and its scripts."""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.html import format_html_join, json_script
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from snap.text import words

register = template.Library()


@register.simple_tag
def include_cached(name: str, /, **values: Hashable) -> SafeString:
    """Like `{% include … only %}`, but the same values are rendered only once in a language.

    Every tap is answered with the whole board, of which it changes very little.
    """
    return _render(name, get_language(), **values)


@register.simple_tag
def include_each(name: str, each: Iterable[Hashable], /, **values: Hashable) -> SafeString:
    """`include_cached` for each of several, which the template knows as `this`."""
    language = get_language()
    return SafeString("".join(_render(name, language, this=this, **values) for this in each))


@register.simple_tag
def hidden_fields(form: str, fields: Iterable[tuple[str, str]]) -> SafeString:
    field = '<input type="hidden" form="{}" name="{}" value="{}">'
    return format_html_join("", field, ((form, name, value) for name, value in fields))


@register.simple_tag
def saving_words() -> str:
    return json_script(words.for_script(words.SAVING), "words-saving")


@register.simple_tag
def scoring_words() -> str:
    return json_script(words.for_script(words.SCORING), "words-scoring")


# Under `runserver` a template may have been edited.
@lru_cache(maxsize=0 if settings.DEBUG else 8192)
def _render(name: str, language: str, /, **values: Hashable) -> SafeString:
    return SafeString(render_to_string(name, values).strip())
