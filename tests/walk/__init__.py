"""The walk: a family that presses whatever the pages offer, and keeps its own score on paper.

`walker` takes the steps, on the `phones`, which read each `page`. `scoring` and `housekeeping` say
how each form is filled in and what that means for the `notebook`. `checks` compares the two.
"""

import pytest

pytest.register_assert_rewrite("tests.walk.checks", "tests.walk.chromium", "tests.walk.walker")
