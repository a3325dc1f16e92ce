"""The walk: a family that presses whatever the pages offer, and keeps its own score on paper.

`walker` takes the steps, on the `phones`, which read each `page`. `scoring`, `earlier` and
`housekeeping` say how each form is filled in and what that means for the `notebook`, and `outbox`
sends presses late, as the script does. `checks` visits the pages, which `boards`, `history`,
`records` and `exports` compare with the notebook and its `recount`.

None of it imports the product: it knows only the routes' names and what they serve.
"""

import pytest

ASSERTING = ("boards", "checks", "chromium", "earlier", "exports", "history", "outbox", "records")
pytest.register_assert_rewrite(
    *(f"tests.walk.{name}" for name in (*ASSERTING, "scoring", "walker"))
)
