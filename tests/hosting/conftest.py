import pytest

from tests.postgres import Postgres


@pytest.fixture(scope="package")
def postgres():
    with Postgres() as postgres:
        yield postgres
