"""Settings for a server that waits for seconds less, and has routes that make trouble."""

from squarescores.settings import *  # noqa: F403

ROOT_URLCONF = "tests.server.hurried.urls"
