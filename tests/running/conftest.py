import shutil

import pytest

from tests.running.homes import HURRIED, Home
from tests.servers import Server


@pytest.fixture(scope="package")
def seeded_folder(tmp_path_factory):
    return Home(tmp_path_factory.mktemp("seeded")).seed().folder


@pytest.fixture
def home(seeded_folder, tmp_path):
    """A data folder of its own, with two tables in SQLite."""
    return Home(shutil.copytree(seeded_folder, tmp_path / "home"))


@pytest.fixture
def new_home(tmp_path):
    return Home(tmp_path / "new")


@pytest.fixture(scope="package")
def hurried_server(django_db_setup, tmp_path_factory):
    folder = tmp_path_factory.mktemp("hurried")
    with Server.on_test_database(folder, **HURRIED) as server:
        yield server


@pytest.fixture
def server(hurried_server, transactional_db):
    """A running server with short time-outs, on the tests' database."""
    return hurried_server
