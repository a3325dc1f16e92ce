"""The real settings, plus an empty view to measure taps against."""

from squarescores.settings import *  # noqa: F403

ROOT_URLCONF = "bench.urls"
