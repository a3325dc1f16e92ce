"""The board's parts, from `templates/board/`.

Every tap renders them, so they alone are in Jinja, which is much quicker than Django's templates.
"""

from functools import lru_cache
from typing import Any

from django.template.loader import get_template
from django.utils.safestring import SafeString

from snap.reads.board import Row


def render_parts(*names: str, **context: Any) -> dict[str, SafeString]:
    return {name: _render(name, render_row=_render_row, **context) for name in names}


@lru_cache(maxsize=4096)
def _render_row(row: Row, url: str, can_score: bool) -> SafeString:
    """A tap adds one row, and leaves nineteen as they were."""
    return _render("row", row=row, url=url, can_score=can_score)


def _render(name: str, **context: Any) -> SafeString:
    return SafeString(get_template(f"{name}.jinja", using="jinja2").render(context))
