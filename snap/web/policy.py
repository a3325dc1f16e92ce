"""What a route declares in `snap/urls.py` about its cost. `squarescores.server` enforces it."""

from collections.abc import Callable
from enum import Flag, auto
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase

View = Callable[..., HttpResponseBase]


class Policy(Flag):
    """Join these with `|`. docs/settings.md gives the sizes and the rates."""

    # A small request, answered quickly. A POST counts against the allowance of changes.
    ORDINARY = 0
    # A POST also counts against the allowance of new tables, or of examples.
    MAKES_TABLE = auto()
    MAKES_EXAMPLE = auto()
    # A POST may be as large as an import, and counts by its size against the allowance of imports.
    TAKES_FILE = auto()
    # A POST that fails counts against the allowance of wrong codes, or of wrong passphrases.
    TAKES_CODE = auto()
    TAKES_PASSPHRASE = auto()
    # The work grows with a file or a whole table, so it waits for the thread for long jobs.
    LONG_GET = auto()
    LONG_POST = auto()


def with_policy(view: View, policy: Policy) -> View:
    """A marked copy of the view, which leaves other routes to the same view as they are."""

    @wraps(view)
    def marked(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        return view(request, **kwargs)

    marked.policy = policy  # type: ignore[attr-defined]
    return marked


def policy_of(view: View) -> Policy:
    return getattr(view, "policy", Policy.ORDINARY)
