"""Every feature, tried with all the others through the served pages. `--steps` walks further."""

import random
from collections import Counter
from datetime import UTC, datetime

import pytest
from django.test.utils import setup_test_environment, teardown_test_environment
from django.urls import URLResolver, get_resolver, reverse

from tests.clock import Clock
from tests.walk.walker import WITHOUT_A_PARTNER, Walk

pytestmark = pytest.mark.slow

STEPS_OF_A_SEED, STEPS_AT_A_TABLE = 2500, 250
START = datetime(2026, 12, 20, 17, tzinfo=UTC)
NEVER_PRESSED = {
    **dict.fromkeys(
        ["removed-sessions", "offline", "service-worker"], "It answers a POST as a GET."
    ),
}


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        steps = metafunc.config.getoption("steps")
        seeds = enumerate(range(steps, 0, -STEPS_OF_A_SEED))
        metafunc.parametrize("seed, steps", [(n, min(left, STEPS_OF_A_SEED)) for n, left in seeds])


@pytest.fixture(autouse=True)
def templates_as_served():
    """Django's tests copy the context of every template rendered, which the walk never reads."""
    teardown_test_environment()
    yield
    setup_test_environment(debug=False)


def addresses(patterns, link, above=()):
    """The name and an address of each route, with 0 for any id."""
    for route in patterns:
        parts = [*above, *route.pattern.converters]
        if isinstance(route, URLResolver):
            yield from addresses(route.url_patterns, link, parts)
        elif route.name:
            values = {part: link if part == "link" else 0 for part in parts}
            yield route.name, reverse(route.name, kwargs=values)


@pytest.fixture(autouse=True)
def private_server(settings):
    settings.PASSPHRASE = "otters deal on tuesdays"


@pytest.fixture
def routes_that_change_something(client, monkeypatch, db):
    """Those that take a POST, whatever they then make of an empty one."""
    walk = Walk(random.Random(0), Clock(monkeypatch, START), Counter())
    walk.sit_down()
    routes = addresses(get_resolver().url_patterns, walk.link.strip("/"))
    return {name for name, address in routes if client.post(address).status_code != 405}


def test_whatever_a_family_presses_the_pages_agree_with_its_notebook(
    routes_that_change_something, monkeypatch, seed, steps
):
    rng, pressed, taken = random.Random(seed), Counter(), 0
    wanted = routes_that_change_something - set(NEVER_PRESSED) | {WITHOUT_A_PARTNER}

    def is_done(at_this_table=0):
        return taken + at_this_table >= steps and wanted <= set(+pressed)

    while not is_done():
        assert taken < 2 * STEPS_OF_A_SEED, f"Never pressed: {wanted - set(+pressed)}"
        walk = Walk(rng, Clock(monkeypatch, START), pressed)
        # A long walk spends its time on more steps, and looks around at fewer of its tables.
        thorough = taken < 2 * STEPS_AT_A_TABLE
        with walk.reporting(f"{seed}, after {taken} steps at other tables"):
            walk.sit_down()
            while walk.taken < STEPS_AT_A_TABLE and not is_done(walk.taken):
                walk.step()
                if walk.taken == STEPS_AT_A_TABLE // 2 and thorough:
                    walk.checks.everything()
            if thorough:
                walk.tour()
            walk.leave()
        taken += walk.taken
