import pytest
from hypothesis import HealthCheck, settings

from tests.family import Family

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


@pytest.fixture
def family(db):
    """Alice and Ben at a new table, with a session and no games."""
    return Family("Alice", "Ben")
