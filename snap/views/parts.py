"""The board's parts, from `templates/board/`.

Every tap renders them, so they alone are in Jinja, which is much quicker than Django's templates.
"""

from typing import Any

from django.template.loader import get_template
from django.utils.safestring import SafeString


def render_parts(*names: str, **context: Any) -> dict[str, SafeString]:
    return {
        name: SafeString(get_template(f"{name}.jinja", using="jinja2").render(context))
        for name in names
    }
