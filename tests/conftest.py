import gc
import shutil

import pytest
from django.db.backends.signals import connection_created
from django.dispatch import receiver
from django.utils import timezone, translation
from hypothesis import HealthCheck, settings

from tests.clock import Clock, zone_where_it_is_noon
from tests.family import Family
from tests.homes import Home
from tests.languages import catalogues
from tests.scorer import Scorer

# At the usual threshold, collecting garbage takes a tenth of the time.
gc.set_threshold(50_000)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")

# A test that uses any of these fixtures gets the marker. pyproject.toml says what each is for.
MARKERS = {
    "browser": {"browser", "webkit"},
    "database": {"db", "transactional_db", "client"},
    "process": {"home", "new_home"},
    "slow": {"browser", "server", "impatient_server", "seeded_folder", "new_home", "marked"},
}


@receiver(connection_created)
def reverse_unordered_rows(connection, **_):
    """Fail on SQLite whatever counts on an order that PostgreSQL keeps only most of the time."""
    if connection.vendor == "sqlite":
        connection.connection.execute("PRAGMA reverse_unordered_selects = ON")


def pytest_configure(config):
    """Without `-m`, leave out what needs more software, and what is slow unless it is asked for."""
    left_out = ["hosting", "installing", "webkit", "container"]
    if not (config.option.slow or config.option.file_or_dir):
        left_out.append("slow")
    config.option.markexpr = config.option.markexpr or f"not ({' or '.join(left_out)})"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        used = {*item.fixturenames, "db" if item.get_closest_marker("django_db") else ""}
        for marker, fixtures in MARKERS.items():
            if used & fixtures:
                item.add_marker(marker)


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="run the slow tests too, as a path does")
    parser.addoption("--evenings", type=int, default=200, help="how many the simulation plays")
    parser.addoption("--steps", type=int, default=500, help="how far the walk goes, at least")
    parser.addoption("--browser-steps", type=int, default=100, help="how far it goes in Chromium")


@pytest.fixture
def family(db):
    """Alice and Ben at a new table, with a session and no games."""
    return Family("Alice", "Ben")


@pytest.fixture
def at_noon(family):
    """The family's table is in a zone where its whole session is today."""
    family.table.zone = zone_where_it_is_noon()
    family.table.save(update_fields=["zone"])


@pytest.fixture
def stopped_clock(request, monkeypatch):
    """A tap made `ago` seconds back stays that old, however slow the machine.

    A server has a clock of its own, which only `still_clock` stops.
    """
    if "server" not in request.fixturenames:
        Clock(monkeypatch, timezone.now())


@pytest.fixture
def mum(family, stopped_clock):
    return Scorer(family)


@pytest.fixture
def dad(family, stopped_clock):
    return Scorer(family)


@pytest.fixture(scope="session")
def seeded_folder(tmp_path_factory):
    return Home(tmp_path_factory.mktemp("seeded")).seed().folder


@pytest.fixture
def home(seeded_folder, tmp_path):
    """A data folder of its own, with two tables in SQLite."""
    return Home(shutil.copytree(seeded_folder, tmp_path / "home"))


@pytest.fixture
def new_home(tmp_path):
    return Home(tmp_path / "new")


@pytest.fixture(scope="session")
def marked(tmp_path_factory):
    """Every string that the code marks for translation."""
    return catalogues.extract(tmp_path_factory.mktemp("marked"))


@pytest.fixture
def made_up_language(marked, settings, tmp_path):
    catalogues.compile_made_up(marked, tmp_path)
    settings.LOCALE_PATHS = [tmp_path]
    settings.LANGUAGES = [*settings.LANGUAGES, (catalogues.MADE_UP, "Ǫǫ")]
    with translation.override(catalogues.MADE_UP):
        yield


@pytest.fixture
def ended(family):
    """The family, with its session at the ending."""
    family.sit("Alice", "Ben", target=1)
    family.won("Alice")
    return family
