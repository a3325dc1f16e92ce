import socket

import pytest
from django.core.exceptions import ImproperlyConfigured

from squarescores import environment
from squarescores.server import addresses
from tests.server.clients import Client

HTTPS = {"SQUARESCORES_URL": "https://scores.example.org"}


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        (" HTTPS://Scores.Example.org:443/ ", "https://scores.example.org"),
        ("http://192.168.1.20:8000", "http://192.168.1.20:8000"),
        ("http://[fd00::1]:443", "http://[fd00::1]:443"),
        ("", ""),
    ],
)
def test_the_public_address_is_spelt_as_a_browser_spells_it(monkeypatch, given, meant):
    monkeypatch.setenv("SQUARESCORES_URL", given)
    assert environment.public_url() == meant


@pytest.mark.parametrize(
    "given", ["example.org", "ftp://example.org", "https://example.org/snap", "http://a:99999"]
)
def test_a_bad_public_address_says_what_to_write(monkeypatch, given):
    monkeypatch.setenv("SQUARESCORES_URL", given)
    with pytest.raises(ImproperlyConfigured, match="such as https://"):
        environment.public_url()


@pytest.mark.parametrize(
    "given",
    [
        "nonsense",
        "mysql://a:hush@h/d",
        "postgres://a:hush@h",
        "postgres://a:hush@h:x/d",
        "sqlite://",
    ],
)
def test_a_bad_database_address_says_what_to_write_and_keeps_its_password(
    monkeypatch, tmp_path, given
):
    monkeypatch.setenv("DATABASE_URL", given)
    with pytest.raises(ImproperlyConfigured, match="Write it as postgres://") as refusal:
        environment.database(tmp_path)
    assert "hush" not in str(refusal.value)


def test_the_secret_key_is_private_lasting_and_not_shared(home, tmp_path):
    key = environment.secret_key(tmp_path)
    assert environment.secret_key(tmp_path) == key != environment.secret_key(home.folder)
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "host",
    [
        *("localhost:8000", "192.168.1.20:8000", "203.0.113.7", "[fd00::1]:8000"),
        *("Kitchen-Laptop.local:8000", socket.gethostname().replace("_", "-")),
        *("squarescores:8000", "nas.lan", "nas.lan.", "snap.home.arpa", "nas.internal"),
        *("scores.example.org", "nas.fritz.box", "snap.example.net:8000"),
    ],
)
def test_it_answers_at_any_of_its_addresses_and_names(client, settings, monkeypatch, host):
    monkeypatch.setenv("SQUARESCORES_HOSTS", "NAS.fritz.box, .example.net")
    settings.HOST_NAMES = [*settings.HOST_NAMES, *environment.host_names()]
    settings.PUBLIC_URL = HTTPS["SQUARESCORES_URL"]
    assert client.get("/robots.txt", headers={"host": host}).status_code == 200


@pytest.mark.parametrize(
    "host", ["other.example", "127.0.0.1.example", "a.local.example", "a.plan", "a.arpa"]
)
def test_another_name_is_refused_with_the_fix(client, host):
    response = client.get("/robots.txt", headers={"host": host})
    assert response.status_code == 400
    assert "SQUARESCORES_HOSTS" in response.text


def test_a_name_with_an_underscore_is_refused_in_the_phones_language(client, caplog):
    response = client.get("/", headers={"host": "my_nas.lan", "accept-language": "de"})
    assert response.status_code == 400
    assert "Bindestriche" in response.text
    assert not any(record.exc_info for record in caplog.records)


@pytest.mark.parametrize("host", ["other.example", "square_scores_1:8000"])
def test_the_health_check_answers_under_any_name(db, client, host):
    assert client.get("/healthz", headers={"host": host}).json() == {"database": "ok"}


@pytest.mark.parametrize("given", ["*", "*.example.org", "http://nas.example", "a.example:80", "."])
def test_a_bad_list_of_names_says_what_to_write(monkeypatch, given):
    monkeypatch.setenv("SQUARESCORES_HOSTS", f"nas.example,{given}")
    with pytest.raises(ImproperlyConfigured, match="List names with no"):
        environment.host_names()


def test_printed_links_use_the_address_last_served(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(addresses, "lan_addresses", lambda: ["192.168.1.20", "172.17.0.1"])
    assert addresses.public_url("/w/x/") == "http://192.168.1.20:8000/w/x/"
    addresses.remember("0.0.0.0", 81)
    assert addresses.public_url("/") == "http://192.168.1.20:81/"
    addresses.remember("::1", 82)
    assert addresses.public_url("/") == "http://[::1]:82/"
    settings.PUBLIC_URL = "https://scores.example.org"
    assert addresses.public_url("/w/x/") == "https://scores.example.org/w/x/"


def test_an_https_address_passes_the_deployment_checks(new_home):
    assert "no issues" in new_home.manage("check", "--deploy", "--fail-level=WARNING", **HTTPS)


def test_plain_http_is_sent_to_https_and_an_unknown_proxy_is_explained(new_home):
    with new_home.server(SQUARESCORES_PROXIES="198.51.100.1", **HTTPS) as server:
        assert Client(server.port).get("/healthz").status == 200
        moved = Client(server.port).get("/count/")
        assert moved.headers["Location"] == "https://scores.example.org/count/"
        stranger = Client(server.port, X_Forwarded_Proto="https").get("/count/")
        assert stranger.delayed == "Add its address, 127.0.0.1, to SQUARESCORES_PROXIES."
