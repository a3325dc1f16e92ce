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
    """A running server with short time-outs, on the tests' database."""
    return hurried_server
