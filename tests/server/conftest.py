import pytest

from tests.homes import HURRIED
from tests.servers import Server


@pytest.fixture(scope="package")
def hurried_server(django_db_setup, tmp_path_factory):
    folder = tmp_path_factory.mktemp("hurried")
    with Server.on_test_database(folder, **HURRIED) as server:
        yield server


@pytest.fixture
def server(hurried_server, transactional_db):
    """A running server that never tires of a slow client, on the tests' database."""
    return hurried_server


@pytest.fixture(scope="package")
def impatient_server(django_db_setup, tmp_path_factory):
    """One that gives a client half a second to send its request."""
    folder = tmp_path_factory.mktemp("impatient")
    with Server.on_test_database(folder, SECONDS_TO_SEND="0.5", **HURRIED) as server:
        yield server
