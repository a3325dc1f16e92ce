from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from django.conf.urls.i18n import i18n_patterns
from django.urls import path

from snap.web.policy import Policy
from squarescores.server import limits
from squarescores.server.limits import MEGABYTE, HttpError, Limits
from squarescores.server.routes import Route, route_of
from tests.servers import ROOT

SCHOOL, HOME = "192.0.2.1", "192.0.2.2"
LINK = f"/t/{'a' * 22}/"


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(limits, "time", clock)
    return clock


@pytest.fixture
def post(clock):
    """Posts some times, and says how many of them were let through."""
    shared = Limits()

    def post(path, times=1, *, status=200, size=100, address=SCHOOL):
        route = route_of(path)
        for done in range(times):
            try:
                shared.before_post(address, route, size)
                shared.after(address, "POST", route, status)
            except HttpError:
                return done
        return times

    return post


@pytest.mark.parametrize(
    ("path", "status", "most", "seconds"),
    [
        ("/", 302, 600, 3600),
        ("/example/", 302, 120, 3600),
        ("/import/", 200, 600, 3600),
        (f"{LINK}import/", 200, 600, 3600),
        (f"{LINK}tap/", 200, 10_000, 60),
        ("/tv", 422, 30, 300),
        ("/passphrase/", 422, 30, 300),
        ("/passphrase/", 500, 30, 300),
    ],
)
def test_a_limit_holds_for_one_address_until_its_time_is_up(
    post, clock, path, status, most, seconds
):
    assert post(path, most + 1, status=status) == most
    assert post(path, status=status, address=HOME) == 1
    clock.now = seconds - 1
    assert post(path, status=status) == 0
    clock.now = seconds
    assert post(path, status=status) == 1


def test_a_large_import_counts_for_more(post):
    assert post(f"{LINK}import/", 100, size=9 * MEGABYTE) == 60


def test_a_class_of_thirty_meets_no_limit(post):
    for child in range(30):
        link = f"/t/{child:022}/"
        assert post("/", 3) + post("/example/", 2) + post("/import/", 6) == 11
        assert post(f"{link}import/", 6) == 6
        assert post(f"{link}tap/", 200) + post(f"{LINK}tap/", 200) == 400
        assert post("/tv", 2, status=302) + post("/tv", status=422) == 3
        assert post(f"/t/{'reset':x<22}/tap/", 400, status=404) == 400


@pytest.mark.parametrize(("path", "right"), [("/tv", 302), ("/passphrase/", 307)])
def test_right_secrets_are_free_but_do_not_get_past_the_limit_on_wrong_ones(post, path, right):
    assert post(path, 100, status=right) == 100
    post(path, 30, status=422)
    assert post(path, status=right) == 0


def test_streams_are_limited_while_they_are_open():
    shared = Limits()
    with ExitStack() as stack:
        for address in range(4):
            for _ in range(2500):
                stack.enter_context(shared.stream(str(address)))
            with pytest.raises(HttpError):
                stack.enter_context(shared.stream(str(address)))
        with pytest.raises(HttpError):
            stack.enter_context(shared.stream(HOME))
    with shared.stream("0"):
        pass


def test_a_home_with_ipv6_counts_as_one_address():
    one, same, other = "2001:db8:0:1::5", "2001:db8:0:1:ffff::9", "2001:db8:0:2::5"
    assert limits.network_of(one) == limits.network_of(same) != limits.network_of(other)
    assert limits.network_of("::ffff:192.0.2.1") == "192.0.2.1"


def test_the_manual_states_every_allowance():
    manual = (ROOT / "docs/settings.md").read_text(encoding="utf-8").lower()
    counted = vars(Limits()).items()
    allowances = {name: each for name, each in counted if isinstance(each, limits.Allowance)}
    assert len(allowances) == 7
    for name, each in allowances.items():
        period = {60: "a minute", 3600: "an hour"}.get(each.seconds, f"in {each.seconds // 60} min")
        assert f"| {name.replace('_', ' ')} | {each.most:,} {period}" in manual


@pytest.mark.parametrize(
    ("method", "path", "long"),
    [
        *(("POST", path, True) for path in ("/example/", "/import/")),
        *(("POST", LINK + path, True) for path in ("import/", "import/1/take-back/", "delete/")),
        ("GET", f"{LINK}export.json", True),
        ("HEAD", f"{LINK}export.csv", True),
        ("GET", f"{LINK}import/", False),
        ("POST", f"{LINK}export.csv", False),
        ("POST", f"{LINK}tap/", False),
        ("POST", "/", False),
    ],
)
def test_only_work_that_grows_with_a_file_or_a_table_is_a_long_job(method, path, long):
    assert route_of(path).is_long_job(method) == long


def test_two_routes_to_one_view_each_keep_their_policy():
    assert Policy.MAKES_TABLE in route_of("/import/").policy
    assert Policy.MAKES_TABLE not in route_of(f"{LINK}import/").policy


def test_a_route_is_known_under_a_languages_prefix(settings):
    page = path("tv", lambda request: None, name="tv")
    settings.ROOT_URLCONF = tuple(i18n_patterns(page, prefix_default_language=False))
    assert route_of("/fr/tv") == route_of("/tv") == Route("tv")
    assert route_of("/fr/radio") == Route()
