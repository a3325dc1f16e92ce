"""Settings for a server that pings often, has routes that make trouble, and waits as it is told."""

from squarescores.settings import *  # noqa: F403

ROOT_URLCONF = "tests.server.hurried.urls"
