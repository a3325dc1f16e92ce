"""Every feature, tried with all the others through the served pages. `--steps` walks further."""

import random
from collections import Counter
from datetime import UTC, datetime

import pytest
from django.test.utils import setup_test_environment, teardown_test_environment
from django.urls import reverse

from snap import urls
from tests.walk.clock import Clock
from tests.walk.walker import Walk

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


@pytest.fixture
def routes_that_change_something(client, family):
    """Those that take a POST, whatever they then make of an empty one."""
    addresses = {route.name: reverse(route.name) for route in urls.public if route.name}
    for route in urls.at_a_table:
        ids = dict.fromkeys(route.pattern.converters, 0)
        addresses[route.name] = reverse(route.name, kwargs={"link": family.scorer[1:-1], **ids})
    return {name for name, address in addresses.items() if client.post(address).status_code != 405}


def test_whatever_a_family_presses_the_pages_agree_with_its_notebook(
    routes_that_change_something, monkeypatch, seed, steps
):
    rng, pressed, taken = random.Random(seed), Counter(), 0
    wanted = routes_that_change_something - set(NEVER_PRESSED)
    while taken < steps or wanted - set(pressed):
        assert taken < 4 * STEPS_OF_A_SEED, f"Never pressed: {wanted - set(pressed)}"
        walk = Walk(rng, Clock(monkeypatch, START), pressed)
        with walk.reporting(f"{seed}, after {taken} steps at other tables"):
            walk.sit_down()
            while walk.taken < STEPS_AT_A_TABLE:
                walk.step()
                if walk.taken == STEPS_AT_A_TABLE // 2:
                    walk.checks.history()
                    walk.checks.records()
            walk.leave()
        taken += walk.taken
